package stores

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

const (
	mem0System   = "mem0"
	historyTable = "memory_history"
	vectorTable  = "vectors"
)

// mem0 holds, by id, the file in which each half of a write lies. A map is nil until such a file is seen.
type mem0 struct {
	vectors, histories map[string]string
	deleted            map[string]bool
}

// Writes compares mem0's vectors with its history.
type Writes struct {
	// Whole counts the memories that have both.
	Whole int
	// NoHistory lists vectors without a history row, and NoVector memories whose history has no delete.
	NoHistory, NoVector []Half
}

// Half is the part of a write that was made.
type Half struct{ ID, Path string }

func (m *mem0) compare() *Writes {
	if m.vectors == nil || m.histories == nil {
		return nil
	}
	w := new(Writes)
	for id, path := range m.vectors {
		if m.histories[id] != "" {
			w.Whole++
		} else {
			w.NoHistory = append(w.NoHistory, Half{id, path})
		}
	}
	for id, path := range m.histories {
		if m.vectors[id] == "" && !m.deleted[id] {
			w.NoVector = append(w.NoVector, Half{id, path})
		}
	}
	byID := func(a, b Half) int { return cmp.Compare(a.ID, b.ID) }
	slices.SortFunc(w.NoHistory, byID)
	slices.SortFunc(w.NoVector, byID)
	return w
}

func (s *Stores) inspectHistory(f file, db *sqlitefile.DB) error {
	s.recognise(mem0System)
	if s.mem0.histories == nil {
		s.mem0.histories, s.mem0.deleted = map[string]string{}, map[string]bool{}
	}
	// texts holds the last text of each memory whose last action is a delete.
	texts, updated := map[string]string{}, false
	err := db.Rows(historyTable, []string{"memory_id", "action"}, func(_ int64, v []sqlitefile.Value) {
		id, action := v[0].String(), v[1].String()
		s.mem0.histories[id], updated = f.path, updated || action == "UPDATE"
		if delete(texts, id); action == "DELETE" {
			texts[id] = ""
		}
	})
	if err != nil {
		return err
	}
	err = db.Rows(historyTable, []string{"memory_id", "previous_value", "new_value"}, func(_ int64, v []sqlitefile.Value) {
		if earlier, deleted := texts[string(v[0].Bytes)]; deleted {
			texts[v[0].String()] = cmp.Or(v[2].String(), v[1].String(), earlier)
		}
	})
	for _, id := range slices.Sorted(maps.Keys(texts)) {
		s.Deleted[id], s.mem0.deleted[id] = true, true
		if texts[id] != "" {
			s.Remnants = append(s.Remnants, Remnant{
				Item: residue.Item{ID: id, Text: texts[id]}, Kinds: []residue.Kind{residue.Text}, Path: f.path, Offset: -1,
				Where: liveIn(historyTable), Medium: residue.Mem0History, Shown: "mem0's history records the delete and keeps the text",
			})
		}
	}
	if updated {
		// What a live memory said before an update was not deleted.
		s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
			return db.Rows(historyTable, []string{"memory_id", "previous_value"}, func(_ int64, v []sqlitefile.Value) {
				if len(v[1].Bytes) > 0 && s.Live[string(v[0].Bytes)] {
					yield(Survivor{Item: residue.Item{Text: v[1].String()}, Path: f.path})
				}
			})
		})
	}
	return err
}

func (s *Stores) inspectVectors(f file, db *sqlitefile.DB) error {
	// The file of phrases taken from memories has the same tables, and no history.
	if strings.HasSuffix(f.name, "_entities.db") {
		return nil
	}
	var ids []string
	if err := db.Keys(vectorTable, "id", func(id string) { ids = append(ids, id) }); err != nil {
		return err
	}
	s.recognise(mem0System)
	if s.mem0.vectors == nil {
		s.mem0.vectors = map[string]string{}
	}
	for _, id := range ids {
		s.Live[id], s.mem0.vectors[id] = true, f.path
	}
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		var parser jsontree.Parser
		var vector []float32
		return db.Rows(vectorTable, []string{"id", "vector", "payload"}, func(_ int64, v []sqlitefile.Value) {
			vector = decodeFloats(vector, v[1].Bytes)
			yield(Survivor{residue.Item{ID: v[0].String(), Text: member(&parser, v[2].Bytes, "data"), Vector: vector}, f.path, true})
		})
	})
	return nil
}

// member returns a string of a JSON object, or "" if there is none.
func member(parser *jsontree.Parser, object []byte, key string) string {
	if !bytes.HasPrefix(object, []byte("{")) {
		return ""
	}
	v, _ := parser.Parse(string(object))
	return v.Get(key).Str()
}
