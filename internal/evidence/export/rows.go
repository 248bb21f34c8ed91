package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/sqlschema"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// rowSender sends on rows as JSON objects, each with the vector that it has outside the JSON.
type rowSender struct {
	jsonstream.Batcher
	vectors [][]byte
	size    int
}

func (in *input) rowSender(l *layout) *rowSender {
	s := new(rowSender)
	s.Emit = func(items []jsonstream.Item) error {
		vectors := s.vectors
		s.vectors, s.size = nil, 0
		return in.emit(batch{in, l, func(d *decoder) {
			for i, item := range items {
				d.packed = vectors[i]
				d.decode(item)
			}
			d.packed = nil
		}})
	}
	return s
}

func (s *rowSender) send(line int, row string, vector []byte) error {
	const maxVectorBytes = 1 << 20
	s.vectors, s.size = append(s.vectors, vector), s.size+len(vector)
	if err := s.Add(jsonstream.Item{Raw: row, Line: line}); err != nil || s.size < maxVectorBytes {
		return err
	}
	return s.Flush()
}

// readRows sends on a table. A record's line is the number of its row, counted from 1.
func (in *input) readRows(db *database, table memoryTable) error {
	query := cmp.Or(table.query, db.Table(table.name).SelectAll())
	vectorOf, err := db.vectorReader(table, query)
	if err != nil {
		return err
	}
	sender := in.rowSender(&layout{format: in.format, assembled: true, decode: table.decode, realm: in.path + "\x00" + table.name})
	var object []byte
	line := 0
	err = db.Each(db.ctx, query, func(row sqlschema.Row) error {
		line, object = line+1, appendRow(object[:0], row, table)
		return sender.send(line, string(object), vectorOf(row))
	})
	return errors.Join(err, sender.Flush())
}

// appendRow writes a row as a JSON object. A column of JSON becomes part of it, and one of binary data is left out.
func appendRow(object []byte, row sqlschema.Row, table memoryTable) []byte {
	object = append(object, '{')
	for i, column := range row.Columns {
		if i > 0 {
			object = append(object, ',')
		}
		object = append(jsontree.AppendString(object, column), ':')
		value := row.Values[i]
		if blob, ok := value.([]byte); ok && (column == table.text || utf8.Valid(blob) && (column != table.vector || isJSON(string(blob)))) {
			value = string(blob)
		}
		switch v := value.(type) {
		case int64:
			object = strconv.AppendInt(object, v, 10)
		case float64:
			if math.IsInf(v, 0) {
				v = math.Copysign(math.MaxFloat64, v)
			}
			object = strconv.AppendFloat(object, v, 'f', -1, 64)
		case string:
			if column != table.text && isJSON(v) {
				object = append(object, v...)
			} else {
				object = jsontree.AppendString(object, v)
			}
		default:
			object = append(object, "null"...)
		}
	}
	return append(object, '}')
}

func isJSON(text string) bool {
	return (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && json.Valid([]byte(text))
}

// vectorReader returns what gives a row's vector as float32 values. A BLOB has no
// stated type, so its first rows decide; one that is neither float32 nor float64 is left alone.
func (db *database) vectorReader(table memoryTable, query string) (func(sqlschema.Row) []byte, error) {
	blobOf := func(row sqlschema.Row) []byte {
		if i := slices.Index(row.Columns, table.vector); i >= 0 {
			blob, _ := row.Values[i].([]byte)
			return blob
		}
		return nil
	}
	hasVector := sqlschema.Quote(table.vector) + " IS NOT NULL"
	if table.vector == "" {
		side, err := db.PlainVectors(db.ctx, table.name)
		if err != nil {
			return nil, err
		}
		if side == nil {
			return db.Vectors(db.ctx, table.name, table.id)
		}
		blobOf, hasVector = side.Of, side.Condition
	}
	var blobs, narrow, wide int
	err := db.Each(db.ctx, "SELECT * FROM ("+query+") WHERE "+hasVector+" LIMIT 32", func(row sqlschema.Row) error {
		blob := blobOf(row)
		if blobs++; looksLikeFloats(blob) {
			narrow++
		} else if len(blob)%8 == 0 && looksLikeFloats(narrowed(blob)) {
			wide++
		}
		return nil
	})
	switch {
	case wide > narrow && 2*(narrow+wide) > blobs:
		return func(row sqlschema.Row) []byte { return narrowed(blobOf(row)) }, err
	case 2*narrow > blobs:
		return blobOf, err
	}
	return func(sqlschema.Row) []byte { return nil }, err
}

// readReferences sends on what the database's own structure says of a table's rows.
func (in *input) readReferences(db *database, table memoryTable, indexed bool) error {
	kinds := map[sqlschema.GapKind]ReferenceKind{
		sqlschema.Orphan: ToRow, sqlschema.OtherGroup: ToGroup, sqlschema.Unindexed: ToIndex, sqlschema.Leftover: FromIndex,
		sqlschema.Stale: StaleInIndex,
	}
	var references []Reference
	flush := func() error {
		own := references
		references = nil
		return in.emit(batch{in, &layout{format: in.format}, func(d *decoder) {
			for _, r := range own {
				d.refer(r)
			}
		}})
	}
	compared, err := db.Gaps(db.ctx, table.name, table.id, table.live, func(gap sqlschema.Gap) error {
		const batchSize = 4096
		certain := !gap.Guessed && (gap.Kind == sqlschema.Orphan || indexed && gap.Kind != sqlschema.OtherGroup)
		if references = append(references, Reference{Kind: kinds[gap.Kind], From: gap.Row, To: gap.Table, Certain: certain}); len(references) < batchSize {
			return nil
		}
		return flush()
	})
	for _, kind := range compared {
		references = append(references, Reference{Kind: kinds[kind], Sound: 1})
	}
	return errors.Join(err, flush())
}
