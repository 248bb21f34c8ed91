package stores

import (
	"cmp"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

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

// folders groups the files of one system by the store that they belong to.
type folders map[string][]file

func (g folders) each(visit func([]file)) {
	for _, dir := range slices.Sorted(maps.Keys(g)) {
		visit(g[dir])
	}
}
