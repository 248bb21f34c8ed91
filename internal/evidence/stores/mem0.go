package stores

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

const (
	mem0System  = "mem0"
	vectorTable = "vectors"
)

// The media of the history, in the npm library and in the Python one.
const (
	Mem0History       residue.Medium = "mem0 history"
	PythonMem0History residue.Medium = "Python mem0 history"
)

var mem0 = system{
	layouts: []residue.Layout{
		{Medium: Mem0History, Tables: func(db *sqlitefile.DB) bool { return db.Has("memory_history", "memory_id") }},
		{Medium: PythonMem0History, Tables: func(db *sqlitefile.DB) bool { return db.Has("history", "memory_id", "old_memory") }},
		{Medium: residue.SQLite, Tables: func(db *sqlitefile.DB) bool { return db.Has(vectorTable, "id", "vector", "payload") }, Keeps: both},
	},
	read: func(s *Stores) reader {
		m := &mem0Reader{Stores: s, owners: map[string]string{}}
		return reader{database: m.inspectDatabase, finish: m.finish}
	},
}

// history names the table in which mem0 logs each write, and its columns.
type history struct {
	table, action, before, after string
	medium                       residue.Medium
}

// histories are those of the npm library and of the Python one.
var histories = [...]history{
	{"memory_history", "action", "previous_value", "new_value", Mem0History},
	{"history", "event", "old_memory", "new_memory", PythonMem0History},
}

func (s *mem0Reader) inspectDatabase(f file, db *sqlitefile.DB) error {
	for _, h := range histories {
		if db.Has(h.table, "memory_id", h.action, h.before, h.after) {
			if err := s.inspectHistory(f, db, h); err != nil {
				return err
			}
		}
	}
	s.listMessages(f, db)
	return s.inspectVectors(f, db)
}

func (s *mem0Reader) finish() {
	s.Writes = s.compareWrites()
	for _, list := range s.later {
		list()
	}
}

// mem0Reader holds the two halves of the writes. A map is nil until such a file is seen.
type mem0Reader struct {
	*Stores
	// vectors holds the ids in each vector file, and histories the file that has each id's history.
	vectors   map[string]*IDs
	histories map[string]string

	// memories lists the tables of memories, and owners whose each memory is, once they have been read.
	memories []*Table
	owners   map[string]string
	// later is what waits until all of those tables are known.
	later []func()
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

func (s *mem0Reader) compareWrites() *Writes {
	if s.vectors == nil || s.histories == nil {
		return nil
	}
	w := new(Writes)
	for path, ids := range s.vectors {
		for id := range ids.All() {
			if s.histories[id] != "" {
				w.Whole++
			} else {
				w.NoHistory = append(w.NoHistory, Half{id, path})
			}
		}
	}
	for id, path := range s.histories {
		if !s.Live.Has(id) && !s.Deleted.Has(id) {
			w.NoVector = append(w.NoVector, Half{id, path})
		}
	}
	byID := func(a, b Half) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Path, b.Path)) }
	slices.SortFunc(w.NoHistory, byID)
	slices.SortFunc(w.NoVector, byID)
	return w
}

func (s *mem0Reader) inspectHistory(f file, db *sqlitefile.DB, h history) error {
	s.recognise(mem0System)
	if s.histories == nil {
		s.histories = map[string]string{}
	}
	// texts holds the last text of each memory whose last action is a delete.
	texts := map[string]string{}
	err := db.Rows(h.table, []string{"memory_id", h.action}, func(_ int64, v []sqlitefile.Value) {
		id, action := v[0].String(), v[1].String()
		s.histories[id] = f.path
		if delete(texts, id); action == "DELETE" {
			texts[id] = ""
		}
	})
	if err != nil {
		return err
	}
	err = db.Rows(h.table, []string{"memory_id", h.before, h.after}, func(_ int64, v []sqlitefile.Value) {
		if earlier, deleted := texts[string(v[0].Bytes)]; deleted {
			texts[v[0].String()] = cmp.Or(v[2].String(), v[1].String(), earlier)
		}
	})
	for _, id := range slices.Sorted(maps.Keys(texts)) {
		s.Deleted.add(id)
		if texts[id] != "" {
			s.Remnants = append(s.Remnants, Remnant{
				Item: residue.Item{ID: id, Text: texts[id]}, Kinds: []residue.Kind{residue.Text}, Path: f.path, Offset: -1,
				Where: liveIn(h.table), Medium: h.medium, Shown: "mem0's history records the delete and keeps the text",
			})
		}
	}
	s.later = append(s.later, func() { s.listHistory(f, h) })
	return err
}

func (s *mem0Reader) inspectVectors(f file, db *sqlitefile.DB) error {
	if !db.Has(vectorTable, "id", "vector", "payload") {
		return nil
	}
	// The file of phrases taken from memories has the same tables, and no history.
	if strings.HasSuffix(f.name, "_entities.db") {
		s.listVectors(f, false)
		return nil
	}
	ids := new(IDs)
	if err := db.Keys(vectorTable, "id", ids.add); err != nil {
		return err
	}
	s.recognise(mem0System)
	if s.vectors == nil {
		s.vectors = map[string]*IDs{}
	}
	s.vectors[f.path] = ids
	for id := range ids.All() {
		s.Live.add(id)
	}
	s.listVectors(f, true)
	return nil
}
