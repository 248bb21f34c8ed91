package sqlitefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// ErrFreedParts says that an index may have left parts of itself in free space, which cannot be put together.
var ErrFreedParts = errors.New("has free pages, which may hold old parts of its full-text index")

// Freed returns the index as far as merges and rebuilds have left it in the file's free space.
func (x Index) Freed() Index {
	x.freed = true
	return x
}

// Location is where the index lies.
func (x Index) Location() Location {
	if x.freed {
		return Location{Space: Unused, Object: x.Table}
	}
	return Location{Space: Live, Object: x.Table}
}

// leaf is a row of an FTS5 index. Its id is zero if that is overwritten.
type leaf struct {
	id   int64
	data []byte
}

// freedLeaves finds leaves in the free pages, and in the unused parts of the index's own.
func (db *DB) freedLeaves(x Index) (leaves []leaf, err error) {
	size, buffer := 0, make([]byte, db.usable)
	carve := func(data []byte, unused func(at int) bool) {
		for at := 0; at+8 < len(data) && size <= maxRow; at++ {
			if found, ok := leafAt(data, at); ok && unused(at) {
				leaves, size = append(leaves, found), size+len(found.data)
			}
		}
	}
	db.freelist(func(n uint32, _ bool) {
		if db.read(n, buffer) == nil {
			carve(buffer, func(int) bool { return true })
		}
	})
	w := db.walker()
	w.onPage = func(p page) { carve(p.data, func(at int) bool { return p.space(at) == Unused }) }
	w.onCell = func(cell) error { return nil }
	if err = w.walk(db.named[x.Table].root, 0); size > maxRow {
		return nil, ErrFreedParts
	}
	slices.SortStableFunc(leaves, func(a, b leaf) int { return cmp.Compare(a.id, b.id) })
	return leaves, err
}

// leafAt reads a record of a null and a blob, whose first four bytes are those of a leaf: where its first rowid lies, and its footer.
func leafAt(data []byte, at int) (_ leaf, ok bool) {
	headerSize := int(data[at])
	if headerSize != 3 && headerSize != 4 || data[at+1] != 0 {
		return leaf{}, false
	}
	serial, body := varint(data[at+2:])
	size := int(serial-12) / 2
	if len(data)-len(body) != at+headerSize || serial < 12 || serial%2 != 0 || size < 8 || size > len(body) {
		return leaf{}, false
	}
	if footer := uint16At(body, 2); footer < 4 || footer > size || uint16At(body, 0) >= footer {
		return leaf{}, false
	}
	// The id of a leaf takes six bytes, right before its record.
	const idSize = 6
	id, rest := varint(data[max(at-idSize, 0):at])
	if len(rest) > 0 || id>>37 == 0 {
		id = 0
	}
	return leaf{int64(id), bytes.Clone(body[:size])}, id>>31&0x3f == 0
}

// hasUsedFreePages reports whether a page on the freelist still has something of what it held.
func (db *DB) hasUsedFreePages() (used bool) {
	page := make([]byte, db.usable)
	db.freelist(func(n uint32, isTrunk bool) {
		if used || db.read(n, page) != nil {
			return
		}
		rest := page
		// A trunk lists free pages in numbers of four bytes, and does not clear those that it gives away.
		for isTrunk && len(rest) >= 4 && int64(binary.BigEndian.Uint32(rest)) <= int64(db.pages) {
			rest = rest[4:]
		}
		used = len(bytes.Trim(rest, "\x00")) > 0
	})
	return used
}
