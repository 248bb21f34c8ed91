package export

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// mem0Store is the SQLite file in which mem0's npm library keeps memories and
// their vectors. A record's line is its row number.
var mem0Store = &Format{
	Name:      "mem0-sqlite",
	Expresses: mem0Fields | Vector,
	decode: func(d *decoder, row jsontree.Value) {
		payload := row.Get("payload")
		switch {
		case payload.Has("linkedMemoryIds"):
			d.aside("entity phrase", payload, false)
		case payload.Has("data"):
			r := d.start(row)
			r.ID, r.Content = r.name(ID, row.Get("id")), r.text(Content, payload.Get("data"))
			decodeMem0(r, payload, payload)
			r.Embedding.packed = d.packed
			r.Has.mark(Vector, len(d.packed) > 0)
			d.emit()
			// Metadata lies beside the text and its second copy.
			for key, member := range payload.Members() {
				if key != "data" && key != "textLemmatized" {
					d.aside(r.ID, member, false)
				}
			}
		default:
			d.stray("the key data in its payload")
		}
	},
}

// readDatabase reads a private copy, so that nothing is created beside the
// store and rows that are still in its write-ahead log are seen.
func (in *input) readDatabase(ctx context.Context, source evidence.Source, file evidence.File) error {
	if source.FS == nil {
		return errors.New("a SQLite database cannot be read from standard input; name its file")
	}
	if info, err := fs.Stat(source.FS, file.Name); err != nil || !info.Mode().IsRegular() {
		return errors.New("a SQLite database cannot be read from a pipe; name its file")
	}
	db, err := sqlitecopy.Open(ctx, source.FS, file.Name)
	if err != nil {
		return err
	}
	defer db.Close()
	has := func(table, column string) bool {
		var n int
		const query = `SELECT count(*) FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' AND s.name = ? AND c.name = ?`
		err = errors.Join(err, db.QueryRowContext(ctx, query, table, column).Scan(&n))
		return n > 0
	}
	switch history := has("memory_history", "memory_id") || has("history", "old_memory"); {
	case has("vectors", "payload") && has("vectors", "vector"):
		in.format = mem0Store
		return in.readVectors(ctx, db)
	case err != nil:
		return fmt.Errorf("a damaged SQLite database: %w", err)
	case history && source.IsDir():
		in.format = mem0Store // part of the store, and holds no live memory
		return nil
	case history:
		return errors.New("this is mem0's history, not its memories; supply vector_store.db or the result of get_all, and give the history to --store")
	}
	return errors.New("a SQLite database other than mem0's; give it to --store, and supply the memories as JSON or CSV")
}

func (in *input) readVectors(ctx context.Context, db *sqlitecopy.DB) error {
	rows, err := db.QueryContext(ctx, `SELECT rowid, coalesce(id, ''), vector, coalesce(payload, 'null') FROM vectors ORDER BY rowid`)
	if err != nil {
		return err
	}
	defer rows.Close()
	l := &layout{format: mem0Store, assembled: true}
	var vectors [][]byte
	batcher := jsonstream.Batcher{Emit: func(items []jsonstream.Item) error {
		own := vectors
		vectors = nil
		return in.emit(batch{in, l, func(d *decoder) {
			for i, item := range items {
				d.packed = own[i]
				d.decode(item)
			}
		}})
	}}
	for size := 0; rows.Next(); {
		var item jsonstream.Item
		var id, payload string
		var vector []byte
		if err := rows.Scan(&item.Line, &id, &vector, &payload); err != nil {
			return err
		}
		item.Raw, vectors = `{"id":`+string(appendQuoted(nil, id))+`,"payload":`+payload+"}", append(vectors, vector)
		err := batcher.Add(item)
		if size += len(vector); size > 1<<20 && err == nil {
			size, err = 0, batcher.Flush()
		}
		if err != nil {
			return err
		}
	}
	return errors.Join(rows.Err(), batcher.Flush())
}

// unpack reads little-endian float32 values.
func unpack(packed []byte) []float64 {
	vector := make([]float64, len(packed)/4)
	for i := range vector {
		vector[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:])))
	}
	return vector
}

// isSidecar reports whether the file belongs to a database in the same folder,
// with which it is read.
func isSidecar(source evidence.Source, file evidence.File) bool {
	for _, suffix := range append([]string{"-shm"}, sqlitecopy.Sidecars...) {
		if owner, found := strings.CutSuffix(file.Name, suffix); found && source.IsDir() {
			return isDatabase(source.FS, owner)
		}
	}
	return false
}

func isDatabase(fsys fs.FS, name string) bool {
	file, err := fsys.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, int64(len(sqlitecopy.Magic))))
	return err == nil && string(head) == sqlitecopy.Magic
}
