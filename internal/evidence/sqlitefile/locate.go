package sqlitefile

import "encoding/binary"

// Space is a kind of place in a database file.
type Space uint8

// The spaces. No query returns what lies in Unused or Free.
const (
	Unknown Space = iota
	// Live is the used part of a page of a table or an index.
	Live
	// Unused is a free block or the unallocated gap of such a page.
	Unused
	// Free is a page on the freelist.
	Free
)

// Location says what a byte of the file belongs to.
type Location struct {
	Space Space
	// Object is the table or index, for Live and Unused.
	Object string
}

// Locate returns the location of each offset. What damage hides stays Unknown.
func (db *DB) Locate(offsets []int64) map[int64]Location {
	wanted := map[uint32][]int64{}
	for _, offset := range offsets {
		n := uint32(offset/int64(db.pageSize)) + 1
		wanted[n] = append(wanted[n], offset)
	}
	found := map[int64]Location{}
	settle := func(n uint32, object string, space func(at int) Space) {
		for _, offset := range wanted[n] {
			found[offset] = Location{space(int(offset % int64(db.pageSize))), object}
		}
		delete(wanted, n)
	}
	db.freelist(func(n uint32, _ bool) { settle(n, "", func(int) Space { return Free }) })

	// The inner pages of a tree name its leaves. Only a leaf names its overflow pages, and so all have to be read for those.
	for _, skip := range []func(uint32) bool{func(n uint32) bool { return wanted[n] == nil }, nil} {
		w, next := db.walker(), make([]byte, 4)
		for _, o := range db.objects {
			if len(wanted) == 0 || o.root == 0 {
				continue
			}
			w.skip, w.onPage = skip, func(p page) { settle(p.number, o.name, p.space) }
			w.onCell = func(c cell) error {
				return w.spill(c, next, func(n uint32, used int) {
					settle(n, o.name, func(at int) Space {
						if at < len(next)+used {
							return Live
						}
						return Unused
					})
				})
			}
			_ = w.walk(o.root, 0) // one damaged tree need not hide the others
		}
	}
	return found
}

func (db *DB) freelist(visit func(n uint32, isTrunk bool)) {
	trunk, w := make([]byte, db.usable), db.walker()
	for n := db.firstTrunk; w.spend() == nil && db.read(n, trunk) == nil; n = binary.BigEndian.Uint32(trunk) {
		visit(n, true)
		for i := range min(binary.BigEndian.Uint32(trunk[4:]), uint32(len(trunk)-8)/4) {
			visit(binary.BigEndian.Uint32(trunk[8+4*i:]), false)
		}
	}
}

// space says whether a byte of the page is in use.
func (p page) space(at int) Space {
	// A content area that starts at 65536 is written as zero.
	content := (uint16At(p.data, p.header+5)-1)&0xffff + 1
	if at >= p.pointer(p.cells) && at < content {
		return Unused
	}
	for block, last := uint16At(p.data, p.header+1), 0; block > last && block+4 <= len(p.data); block, last = uint16At(p.data, block), block {
		if at >= block && at < block+uint16At(p.data, block+2) {
			return Unused
		}
	}
	return Live
}
