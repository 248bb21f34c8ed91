package export

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// chromaColumns are the parallel arrays of a result.
var chromaColumns = []string{"ids", "documents", "metadatas", "uris", "embeddings"}

// chroma is the result of a collection's get. Its arrays are turned into rows,
// which keep the arrays' names as their keys.
var chroma = &Format{
	Name:      "chroma",
	Expresses: ID | Content | Subject | CreatedAt | Vector,
	Derived:   Subject | CreatedAt,
	recognises: func(v jsontree.Value) bool {
		// In a long file, the first array may be all that is in sight.
		ids, known := v.Get("ids"), 0
		for _, key := range chromaColumns {
			if column := v.Get(key); column.Kind() == jsontree.Array || column.Kind() == jsontree.Null {
				known++
			}
		}
		return ids.Kind() == jsontree.Array && known > 1 || known > 0 && len(v.Raw()) > 1<<20 && (ids.Exists() || !isObject(v.Get("documents").First()))
	},
	decode: func(d *decoder, row jsontree.Value) {
		r, metadata := d.start(row), row.Get("metadatas")
		r.ID, r.Content = r.scalar(ID, row.Get("ids")), r.text(Content, row.Get("documents"))
		// Chroma gives metadata no meaning; these keys are the custom, and mem0's.
		if !r.Has.Has(Content) && metadata.Has("data", "hash") {
			r.Content = r.text(Content, metadata.Get("data"))
		}
		r.setOwner(first(metadata, "user_id", "userId"), first(metadata, "agent_id", "agentId"))
		r.Tenant, r.Thread = metadata.Get("tenant_id").Scalar(), mem0Thread(metadata)
		r.CreatedAt = r.foreignTime(CreatedAt, first(metadata, "created_at", "createdAt"))
		r.UpdatedAt = foreignTime(first(metadata, "updated_at", "updatedAt"))
		r.Source.Ref = row.Get("uris").Str()
		r.setVector(row.Get("embeddings"))
		d.emit()
		d.beside(r, metadata)
	},
}

// columns turns parallel arrays into rows. No row is whole until the last array
// is read, so the arrays wait in spools.
type columns struct {
	in *input
	// An entry of a spool is an element of its array, and then its line in eight bytes.
	spools []evidence.Spool
	entry  []byte
	rows   *jsonstream.Batcher
	broken bool
}

func (in *input) readColumns(splitter *jsonstream.Splitter, l layout) error {
	l.lists, l.assembled = nil, true
	c := &columns{in: in, spools: make([]evidence.Spool, len(chromaColumns)), rows: in.batcher(l)}
	defer c.reset()
	if err := splitter.Split(chromaColumns, c.add); err != nil {
		return err
	}
	return c.join(0) // what came before a tear
}

func (c *columns) add(item jsonstream.Item) error {
	if column := slices.Index(chromaColumns, item.List); column >= 0 {
		c.entry = binary.LittleEndian.AppendUint64(append(c.entry[:0], item.Raw...), uint64(item.Line))
		if err := c.spools[column].Add(c.entry); err != nil {
			return fmt.Errorf("set its long arrays aside: %w; point TMPDIR at a folder with room for a copy", err)
		}
		return nil
	}
	v, fault := item.Parse(new(jsontree.Parser))
	switch {
	case fault != nil:
		c.broken = true
		return c.in.malformed(fault.Line, string(fault.Problem), fault.Detail)
	case !v.Has("ids"):
		c.reset()
		return c.in.malformed(item.Line, "not an item of the chroma format", "expected an object with the key ids")
	case item.Envelope:
		return c.join(item.Line)
	}
	// One of several results in an array.
	return jsonstream.New(strings.NewReader(item.Raw)).Split(chromaColumns, func(part jsonstream.Item) error {
		part.Line += item.Line - 1
		return c.add(part)
	})
}

// join sends on the rows of the result that starts at line. A row's own line is
// that of its document, or of its id if it has none.
func (c *columns) join(line int) error {
	defer c.reset()
	const ids, documents = 0, 1
	rows := 0
	for i := range c.spools {
		n, want := c.spools[i].Len(), c.spools[ids].Len()
		if rows = max(rows, n); n > 0 && n != want && !c.broken {
			detail := fmt.Sprintf("%s has %d entries and ids has %d, so they cannot be paired", chromaColumns[i], n, want)
			if err := c.in.malformed(line, "arrays of unequal length", detail); err != nil {
				return err
			}
		}
	}
	var row []byte
	for n := range rows {
		row = append(row[:0], '{')
		item := jsonstream.Item{}
		for i := range c.spools {
			if n >= c.spools[i].Len() {
				continue
			}
			row = append(append(append(row, '"'), chromaColumns[i]...), `":`...)
			entry, err := c.spools[i].Next(row)
			if err != nil {
				return err
			}
			end := len(entry) - 8
			if i == documents || item.Line == 0 {
				item.Line = int(binary.LittleEndian.Uint64(entry[end:]))
			}
			row = entry[:end]
			row = append(row, ',')
		}
		row[len(row)-1] = '}'
		item.Raw = string(row)
		if err := c.rows.Add(item); err != nil {
			return err
		}
	}
	return c.rows.Flush()
}

func (c *columns) reset() {
	for i := range c.spools {
		c.spools[i].Close()
	}
}
