package sqlschema

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"math"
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

// SideVectors is an ordinary table that holds the vectors of another.
type SideVectors struct {
	// Condition holds for a row of the main table that has a vector.
	Condition string
	// Of returns a row's first vector: a BLOB as it is, and a JSON array as float32 values.
	Of func(Row) []byte
}

// PlainVectors returns the first table of vectors that [Database.ImplyKeys] found for a table, or nil.
func (db *Database) PlainVectors(ctx context.Context, table string) (*SideVectors, error) {
	i := slices.IndexFunc(db.vectorKeys, func(k vectorKey) bool { return k.table.hasRowID && k.table.vectorColumn() != "" })
	if i < 0 {
		return nil, nil
	}
	side, key, mainKey := db.vectorKeys[i].table, Quote(db.vectorKeys[i].column), db.Table(table).Key
	from := " FROM " + Quote(side.Name) + " WHERE " + Quote(side.vectorColumn()) + " IS NOT NULL"
	rowids := map[string]int64{}
	err := db.Each(ctx, "SELECT "+key+", rowid"+from+" ORDER BY rowid DESC", func(row Row) error {
		rowids[row.Text(0)], _ = row.Values[1].(int64)
		return nil
	})
	query := "SELECT " + Quote(side.vectorColumn()) + from + " AND rowid = ?"
	return &SideVectors{Quote(mainKey) + " IN (SELECT " + key + from + ")", func(row Row) (vector []byte) {
		if rowid, found := rowids[row.Text(slices.Index(row.Columns, mainKey))]; found {
			_ = db.QueryRowContext(ctx, query, rowid).Scan(&vector) // one that cannot be read leaves its row without
		}
		return packedIfJSON(vector)
	}}, err
}

func (t *Table) vectorColumn() string {
	for _, column := range t.Columns {
		if slices.Contains([]string{"embedding", "vector", "vec", "embedding_blob", "embedding_json", "vector_blob", "vector_json"}, strings.ToLower(column)) {
			return column
		}
	}
	return ""
}

// packedIfJSON reads null, which JavaScript writes for NaN, and Python's NaN as that.
func packedIfJSON(vector []byte) (packed []byte) {
	var components []*float32
	if !bytes.HasPrefix(vector, []byte("[")) || json.Unmarshal(bytes.ReplaceAll(vector, []byte("NaN"), []byte("null")), &components) != nil {
		return vector
	}
	for _, component := range components {
		value := float32(math.NaN())
		if component != nil {
			value = *component
		}
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(value))
	}
	return packed
}
