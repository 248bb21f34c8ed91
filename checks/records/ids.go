package records

import (
	"hash/maphash"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var seed = maphash.MakeSeed()

// slot returns where the record with an id is, or belongs. If near is set, only
// a record of its partition will do.
func (x *Index) slot(id packedID, near *entry) slot {
	t, hash := x.first, maphash.String(seed, string(id))
	if near != nil {
		t, hash = x.firstNear, mix(hash, near.partition)
	}
	return t.find(hash, func(position int32) bool {
		e := x.records[position]
		return x.packedID(e) == id && (near == nil || e.partition == near.partition)
	})
}

func (x *Index) isForeign(e *entry) bool { return x.batches[e.batch].format != export.Way }

// enter gives a record its position. Way ids are unique throughout.
func (x *Index) enter(e *entry) {
	id, position := x.packedID(e), int32(len(x.records))
	if x.records = append(x.records, e); id == noID {
		return
	}
	s := x.slot(id, nil)
	taken := s.position() >= 0
	if x.isForeign(e) {
		if !taken {
			s.set(position)
		}
		s = x.slot(id, e)
		taken = s.position() >= 0
	} else if taken && x.isForeign(x.records[s.position()]) {
		taken = false
	}
	if e.mark(repeated, taken); !taken {
		s.set(position)
	}
}

// find returns the position of the record that e means by an id, or -1.
func (x *Index) find(e *entry, id packedID) int32 {
	if x.isForeign(e) {
		if position := x.slot(id, e).position(); position >= 0 {
			return position
		}
	}
	return x.slot(id, nil).position()
}

// byID returns the first record with an id, or nil.
func (x *Index) byID(id string) *entry {
	if position := x.slot(pack(id), nil).position(); position >= 0 {
		return x.records[position]
	}
	return nil
}
