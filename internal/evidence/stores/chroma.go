package stores

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

const (
	chromaSystem = "Chroma"
	logTable     = "embeddings_queue"
	documentKey  = "chroma:document"
	// mem0TextKey is where mem0 keeps a text, in place of a document.
	mem0TextKey = "data"
	hnswData    = "data_level0.bin"
)

// Chroma is the medium of its database and its index.
const Chroma residue.Medium = chromaSystem

var chroma = system{
	layouts: []residue.Layout{
		{Medium: Chroma, Tables: func(db *sqlitefile.DB) bool { return db.Has(logTable) }, Keeps: textOnly},
		{Medium: Chroma, Format: "hnsw", Named: isHNSW, Keeps: []residue.Kind{residue.Vector}},
		{Medium: Chroma, Named: named("*-*-*-*-*/header.bin")},
	},
	read: func(s *Stores) reader {
		c := &chromaReader{Stores: s, segments: map[string]map[string]bool{}}
		return reader{database: c.inspectDatabase, file: c.noteIndex, finish: c.inspectIndexes}
	},
}

type chromaReader struct {
	*Stores
	// segments holds, for each database's folder, the ids of its segments.
	segments map[string]map[string]bool
	indexes  []file
}

func isHNSW(name string) bool { return path.Base(name) == hnswData }

func (s *chromaReader) noteIndex(f file, _ []byte) error {
	if isHNSW(f.name) {
		s.indexes = append(s.indexes, f)
	}
	return nil
}

func (s *chromaReader) inspectIndexes() {
	for _, f := range s.indexes {
		s.failed(f, s.inspectHNSW(f))
	}
	s.KeepsVectors = s.KeepsVectors || slices.Contains(s.Systems, chromaSystem)
}

func (s *chromaReader) inspectDatabase(f file, db *sqlitefile.DB) error {
	if !db.Has(logTable, "operation", "topic", "id", "vector", "metadata") || !db.Has("embeddings", "embedding_id") {
		return nil
	}
	s.recognise(chromaSystem)
	ids := map[int64]string{}
	err := db.Rows("embeddings", []string{"embedding_id"}, func(rowid int64, v []sqlitefile.Value) {
		ids[rowid] = v[0].String()
		s.Live.add(ids[rowid])
	})
	if err != nil {
		return err
	}
	segments := map[string]bool{}
	if err := db.Rows("segments", []string{"id"}, func(_ int64, v []sqlitefile.Value) { segments[v[0].String()] = true }); err != nil {
		return err
	}
	s.segments[path.Dir(f.path)] = segments
	deleted, err := s.inspectLog(f, db)
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		var vector []float32
		metadata, owners := []string{"id", "key", "string_value"}, map[int64]string{}
		return errors.Join(
			db.Rows("embedding_metadata", metadata, func(_ int64, v []sqlitefile.Value) {
				if key := string(v[1].Bytes); key == "user_id" || key == "userId" {
					owners[v[0].Int] = v[2].String()
				}
			}),
			db.Rows("embedding_metadata", metadata, func(_ int64, v []sqlitefile.Value) {
				if id, live := ids[v[0].Int]; live && (string(v[1].Bytes) == documentKey || string(v[1].Bytes) == mem0TextKey) {
					yield(Survivor{Item: residue.Item{ID: id, Text: v[2].String()}, Owner: owners[v[0].Int], Path: f.path})
				}
			}),
			// The index is no source of survivors: its delete marks reach the file only at a flush.
			db.Rows(logTable, []string{"topic", "id", "vector"}, func(_ int64, v []sqlitefile.Value) {
				if key := (logKey{v[0].String(), v[1].String()}); s.Live.Has(key.id) && deleted[key] == nil {
					vector = decodeFloats(vector, v[2].Bytes)
					yield(Survivor{Item: residue.Item{ID: key.id, Vector: vector}, Path: f.path})
				}
			}))
	})
	return err
}

// logKey names a record: ids are unique only within the topic of a collection.
type logKey struct{ topic, id string }

// inspectLog finds the records whose last entry in the write log is a delete.
func (s *chromaReader) inspectLog(f file, db *sqlitefile.DB) (map[logKey]*residue.Item, error) {
	const deleteOperation = 3
	deleted := map[logKey]*residue.Item{}
	err := db.Rows(logTable, []string{"topic", "id", "operation"}, func(_ int64, v []sqlitefile.Value) {
		key := logKey{v[0].String(), v[1].String()}
		if delete(deleted, key); v[2].Int == deleteOperation {
			deleted[key] = &residue.Item{ID: key.id}
		}
	})
	if err != nil || len(deleted) == 0 {
		return deleted, err
	}
	var parser jsontree.Parser
	var items []*residue.Item
	seen := map[logKey]bool{}
	err = db.Rows(logTable, []string{"topic", "id", "vector", "metadata"}, func(_ int64, v []sqlitefile.Value) {
		key := logKey{v[0].String(), v[1].String()}
		item := deleted[key]
		if item == nil {
			return
		}
		if !seen[key] {
			seen[key], items = true, append(items, item)
		}
		if text := object(&parser, v[3].Bytes).Get(documentKey).Str(); text != "" {
			item.Text = text
		}
		if len(v[2].Bytes) > 0 {
			item.Vector = decodeFloats(nil, v[2].Bytes)
		}
	})
	for _, item := range items {
		s.Deleted.add(item.ID)
		remnant := Remnant{
			Item: *item, Path: f.path, Offset: -1, Where: liveIn(logTable), Medium: Chroma,
			Shown: "Chroma's log records the delete and keeps the add",
		}
		if item.Text != "" {
			remnant.Kinds = append(remnant.Kinds, residue.Text)
		}
		if len(item.Vector) > 0 {
			remnant.Kinds = append(remnant.Kinds, residue.Vector)
		}
		if len(remnant.Kinds) > 0 {
			s.Remnants = append(s.Remnants, remnant)
		}
	}
	return deleted, err
}

// hnswHeader is the start of header.bin, which describes the elements of the index's lowest layer.
type hnswHeader struct {
	Version                                      uint32
	Start, Capacity, Count, Size, Label, Numbers uint64
}

// inspectHNSW finds the elements that are marked deleted, and an index that outlived its collection.
func (s *chromaReader) inspectHNSW(f file) error {
	var h hnswHeader
	header := file{fsys: f.fsys, name: path.Join(path.Dir(f.name), "header.bin")}
	if err := header.read(func(r io.Reader) error { return binary.Read(r, binary.LittleEndian, &h) }); err != nil {
		return err
	}
	const largestElement, labelSize, markByte = 1 << 20, 8, 2
	if h.Size > largestElement || h.Label > h.Size || h.Size-h.Label < labelSize || h.Numbers >= h.Label {
		return errors.New("not the header of an HNSW index")
	}
	s.recognise(chromaSystem)
	remnant := func(id string, offset uint64, shown string) {
		s.Remnants = append(s.Remnants, Remnant{
			Item: residue.Item{ID: id}, Kinds: []residue.Kind{residue.Vector}, Path: f.path, Offset: int64(offset), Medium: Chroma, Shown: shown,
		})
	}
	folder := path.Dir(f.path)
	if segments := s.segments[path.Dir(folder)]; segments != nil && !segments[path.Base(folder)] && h.Count > 0 {
		remnant("segment "+path.Base(folder), 0, fmt.Sprintf("the collection is deleted, and its index still holds %d vectors", h.Count))
	}
	return f.read(func(r io.Reader) error {
		buffered, element := bufio.NewReaderSize(r, 256<<10), make([]byte, h.Size)
		for i := range h.Count {
			if _, err := io.ReadFull(buffered, element); err != nil {
				return err
			}
			if element[markByte]&1 != 0 && len(bytes.Trim(element[h.Numbers:h.Label], "\x00")) > 0 {
				remnant(fmt.Sprintf("HNSW label %d", binary.LittleEndian.Uint64(element[h.Label:])), i*h.Size+h.Numbers,
					"the index marks the element deleted and keeps its vector")
			}
		}
		return nil
	})
}
