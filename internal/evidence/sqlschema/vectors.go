package sqlschema

import (
	"context"
	"slices"
	"strconv"
	"strings"
)

// Vectors returns what gives the float32 vector that a table of sqlite-vec holds for
// a row of its main table, whose column id names it. The extension is not needed:
// its shadow tables are plain, with a chunk of vectors in each row.
func (db *Database) Vectors(ctx context.Context, table, id string) (func(Row) []byte, error) {
	none := func(Row) []byte { return nil }
	main := db.Table(table)
	i := slices.IndexFunc(db.tables, func(t *Table) bool { return t.module == "vec0" && db.mainOf(t) == main })
	if i < 0 || id == "" {
		return none, nil
	}
	side := db.tables[i]
	_, size, _ := strings.Cut(side.arguments, "float[")
	size, _, _ = strings.Cut(size, "]")
	dimension, _ := strconv.Atoi(size)
	entries, key := db.entries(main, side)
	if entries == "" || dimension < 1 || !db.Shows(side.Name+"_vector_chunks00: vectors") {
		return none, nil
	}
	type slot struct{ chunk, offset int64 }
	slots := map[string]slot{}
	entries = strings.Replace(entries, " FROM ", ", chunk_id, chunk_offset FROM ", 1)
	err := db.Each(ctx, "SELECT m."+Quote(id)+", chunk_id, chunk_offset FROM "+Quote(main.Name)+" m JOIN ("+entries+") ON k = "+key, func(row Row) error {
		chunk, _ := row.Values[1].(int64)
		offset, _ := row.Values[2].(int64)
		slots[row.Text(0)] = slot{chunk, offset}
		return nil
	})
	// Rows mostly come in the order of their chunks, so a few chunks at a time will do.
	const chunksKept = 16
	chunks := map[int64][]byte{}
	return func(row Row) []byte {
		at, found := slots[row.Text(slices.Index(row.Columns, id))]
		if _, held := chunks[at.chunk]; found && !held {
			if len(chunks) == chunksKept {
				clear(chunks)
			}
			var chunk []byte
			// A chunk that cannot be read leaves its rows without vectors.
			_ = db.QueryRowContext(ctx, "SELECT vectors FROM "+Quote(side.Name+"_vector_chunks00")+" WHERE rowid = ?", at.chunk).Scan(&chunk)
			chunks[at.chunk] = chunk
		}
		chunk, size := chunks[at.chunk], 4*int64(dimension)
		if !found || at.offset < 0 || at.offset >= int64(len(chunk))/size {
			return nil
		}
		return chunk[at.offset*size:][:size]
	}, err
}
