package records

import (
	"hash/maphash"
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// idTable is an open-addressed hash table of positions in [Index.records], plus
// one. It holds no keys, which makes it a quarter the size of a map.
type idTable struct {
	seed  maphash.Seed
	slots []int32
}

func newIDTable(records int) idTable {
	return idTable{maphash.MakeSeed(), make([]int32, 1<<bits.Len(uint(2*records)))}
}

// slot returns where the record with an id is, or belongs. If near is set, only
// a record of its partition will do.
func (x *Index) slot(id string, near *entry) *int32 {
	table, salt := &x.first, uint64(0)
	if near != nil {
		table, salt = &x.firstNear, near.partition>>32
	}
	for i := maphash.String(table.seed, id) + salt; ; i++ {
		slot := &table.slots[i&uint64(len(table.slots)-1)]
		if *slot == 0 {
			return slot
		}
		if e := x.records[*slot-1]; x.id(e) == id && (near == nil || e.partition == near.partition) {
			return slot
		}
	}
}

func (x *Index) isForeign(e *entry) bool { return x.batches[e.batch].format != export.Way }

// enter gives a record its position. Way ids are unique throughout.
func (x *Index) enter(e *entry) {
	x.records = append(x.records, e)
	id, number := x.id(e), int32(len(x.records))
	if id == "" {
		return
	}
	slot := x.slot(id, nil)
	if x.isForeign(e) {
		if *slot == 0 {
			*slot = number
		}
		slot = x.slot(id, e)
	} else if *slot != 0 && x.isForeign(x.records[*slot-1]) {
		*slot = 0
	}
	if e.mark(repeated, *slot != 0); *slot == 0 {
		*slot = number
	}
}

// find returns the position of the record that e means by an id, or -1.
func (x *Index) find(e *entry, id string) int32 {
	if x.isForeign(e) {
		if number := *x.slot(id, e); number != 0 {
			return number - 1
		}
	}
	return *x.slot(id, nil) - 1
}

// byID returns the first record with an id, or nil.
func (x *Index) byID(id string) *entry {
	if number := *x.slot(id, nil); number != 0 {
		return x.records[number-1]
	}
	return nil
}
