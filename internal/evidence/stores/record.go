package stores

import (
	"bytes"
	"cmp"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Where the application chooses the fields of a record, these are the names that are taken for each part, the likeliest first.
var (
	idFields     = []string{"memory_id", "id", "_id"}
	textFields   = []string{"memory", "data", "text", "content", "document", "page_content"}
	vectorFields = []string{"embedding", "vector"}
)

var (
	both     = []residue.Kind{residue.Text, residue.Vector}
	textOnly = []residue.Kind{residue.Text}
)

// recordOf reads a record's id, text and owner from its fields.
func recordOf(field func(name string) string) Survivor {
	first := func(names []string) (value string) {
		for _, name := range names {
			if value = field(name); value != "" {
				break
			}
		}
		return value
	}
	return Survivor{Item: residue.Item{ID: first(idFields), Text: first(textFields)}, Owner: first(ownerKeys)}
}

// documentRecord is recordOf for a map, which may keep some of its fields one level down.
func documentRecord(v document.Value) Survivor {
	record := recordOf(func(name string) string {
		return cmp.Or(v.Get(name).Text, v.Get("payload").Get(name).Text, v.Get("metadata").Get(name).Text)
	})
	for _, name := range vectorFields {
		if record.Vector == nil {
			record.Vector = v.Get(name).Floats()
		}
	}
	return record
}

// kept notes a record that the store shows to be deleted, and still holds.
func (s *Stores) kept(record Survivor, offset int64, medium residue.Medium, shown string) {
	remnant := Remnant{Item: record.Item, Path: record.Path, Offset: offset, Medium: medium, Shown: shown}
	for _, kind := range both {
		if record.Has(kind) {
			remnant.Kinds = append(remnant.Kinds, kind)
		}
	}
	if record.Text != "" {
		s.Remnants = append(s.Remnants, remnant)
	}
}

// decode hands read a file and an output within the limits, and reports whether all of it was decoded.
// If not, the scan says why. Records are then no proof of a deletion, since a later write may be among what is missing.
func (s *Stores) decode(f file, read func(*io.SectionReader, *codec.Output) error) (whole bool) {
	err := f.at(func(r *io.SectionReader) error {
		whole = s.ctx.Err() == nil
		account := s.budget.Open(r.Size())
		out := &codec.Output{Left: account.Most(), Undecoded: func(codec.Undecoded) { whole = false }}
		// The file may be read more than once, but a budget that is spent stays so.
		if !whole || account.Spend(codec.ReadBlocks, 0) != nil {
			return codec.ErrRefused
		}
		err := read(r, out)
		if used := account.Most() - out.Left; used > s.decoded[f.path] {
			s.decoded[f.path] = used
			return cmp.Or(err, account.Spend(codec.ReadBlocks, used))
		}
		return err
	})
	return whole && err == nil
}

// write is one change to a store of keys and values.
type write struct {
	key string
	// order rises with time.
	order   uint64
	deletes bool
	// record is nil for a delete, and where the value is of no known shape. It is valid only during the call that delivers it.
	record func() Survivor
	file   file
	offset int64
}

// inspectWrites works out a store's records from its writes, which replay visits in any order and says whether it has them all.
// A delete may yet lie in a log that was not supplied, so the live records may lag.
func (s *Stores) inspectWrites(replay func(visit func(write)) (whole bool), medium residue.Medium, shown string) {
	deleted := map[string]uint64{}
	whole := replay(func(w write) {
		if w.deletes {
			deleted[w.key] = max(deleted[w.key], w.order)
		}
	})
	recordIn := func(w write) Survivor {
		record := w.record()
		record.ID, record.Path = cmp.Or(record.ID, w.key), w.file.path
		return record
	}
	s.lagging = append(s.lagging, func(yield func(Survivor)) {
		replay(func(w write) {
			if w.record != nil && w.order > deleted[w.key] {
				yield(recordIn(w))
			}
		})
	})
	if len(deleted) == 0 || !whole {
		return
	}
	type version struct {
		Survivor
		order  uint64
		offset int64
	}
	last, again := map[string]version{}, map[string]bool{}
	replay(func(w write) {
		switch order, isDeleted := deleted[w.key]; {
		case !isDeleted || w.deletes:
		case w.order > order:
			again[w.key] = true
		case w.record != nil && w.order >= last[w.key].order:
			if record := recordIn(w); record.Text != "" {
				last[w.key] = version{record, w.order, w.offset}
			}
		}
	})
	for _, key := range slices.Sorted(maps.Keys(last)) {
		if !again[key] {
			s.kept(last[key].Survivor, last[key].offset, medium, shown)
		}
	}
}

// jsonRecord is recordOf for a value that may be a JSON object.
func jsonRecord(value []byte) Survivor {
	v := object(new(jsontree.Parser), value)
	return recordOf(func(name string) string {
		return cmp.Or(v.Get(name).Str(), v.Get("payload", name).Str(), v.Get("metadata", name).Str())
	})
}

// folders groups the files of one system by the store that they belong to.
type folders map[string][]file

func (g folders) each(visit func([]file)) {
	for _, dir := range slices.Sorted(maps.Keys(g)) {
		visit(g[dir])
	}
}

// starts recognises a file by any of some marks.
func starts(marks ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
	}
}

// named recognises a file by patterns for the last steps of its path.
func named(patterns ...string) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			steps := strings.Split(name, "/")
			matched, _ := path.Match(pattern, path.Join(steps[max(len(steps)-1-strings.Count(pattern, "/"), 0):]...)) // the patterns are valid
			return matched
		})
	}
}
