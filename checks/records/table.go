package records

import "math/bits"

// table is an open-addressed hash table of positions in [Index.records]. It
// holds no keys, which makes it a fifth the size of a map.
type table struct {
	// Each cell has a position plus one in the bits of mask. The others hold
	// a part of the hash, which spares most look-ups a visit to the record.
	cells []uint32
	mask  uint32
}

func newTable(records int) table {
	return table{make([]uint32, records+records/2+1), 1<<bits.Len(uint(records)) - 1}
}

// slot is where a key is, or belongs.
type slot struct {
	cell      *uint32
	tag, mask uint32
}

// find returns the slot of the key with this hash, which has tells from others.
// The hash must have a random seed, so that no export can aim at one slot.
func (t table) find(hash uint64, has func(position int32) bool) slot {
	tag := uint32(hash) &^ t.mask
	for i, _ := bits.Mul64(hash, uint64(len(t.cells))); ; i++ {
		if i == uint64(len(t.cells)) {
			i = 0
		}
		if s := (slot{&t.cells[i], tag, t.mask}); *s.cell == 0 || *s.cell&^t.mask == tag && has(s.position()) {
			return s
		}
	}
}

// position is -1 for a key that is not in the table.
func (s slot) position() int32 { return int32(*s.cell&s.mask) - 1 }

func (s slot) set(position int32) { *s.cell = s.tag | uint32(position+1) }
