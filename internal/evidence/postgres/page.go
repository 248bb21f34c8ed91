// Package postgres reads what PostgreSQL's relation and WAL files hide from a
// byte search: pglz-compressed values, in a row or cut into TOAST chunks. It
// carves them by their headers, since a dead row has no line pointer. The
// layouts are those of a little-endian build with 8 KiB pages.
package postgres

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// PageSize is the size of a page of a relation and of the WAL.
const PageSize = 8192

const (
	pageHeader  = 24
	tupleHeader = 24
	// maxValue bounds what one value is decoded to.
	maxValue = 16 << 20
)

var le = binary.LittleEndian

// IsRelation reports whether data, which starts at a page boundary, has a page of a table or an index.
func IsRelation(data []byte) bool { return anyPage(data, isRelationPage) }

// IsWAL reports whether data, which starts at a page boundary, has a page of the write-ahead log.
func IsWAL(data []byte) bool { return anyPage(data, isWALPage) }

func anyPage(data []byte, is func([]byte) bool) bool {
	for page := range slices.Chunk(data, PageSize) {
		if len(page) == PageSize && is(page) {
			return true
		}
	}
	return false
}

func isRelationPage(page []byte) bool {
	const layoutVersion = 4
	lower, upper, special := le.Uint16(page[12:]), le.Uint16(page[14:]), le.Uint16(page[16:])
	return le.Uint16(page[18:]) == PageSize|layoutVersion && pageHeader <= lower && lower <= upper && upper <= special && special <= PageSize
}

// isWALPage goes by the magic number, which rises with each release, the flags and the page's own address.
func isWALPage(page []byte) bool {
	magic := le.Uint16(page)
	return magic >= 0xD000 && magic < 0xD200 && le.Uint16(page[2:]) < 16 && le.Uint64(page[8:])%PageSize == 0
}

// Decoder finds compressed values. The zero value is ready; it serves one goroutine.
type Decoder struct {
	chunks               []chunk
	joined, stream, text []byte
}

// chunk is a row of a TOAST table.
type chunk struct {
	value, sequence uint32
	offset          int
	data            []byte
}

// Values hands yield each compressed value in data, or the prefix that is left
// of it, with the offset at which it starts. The value is valid only during the call.
func (d *Decoder) Values(data []byte, yield func(offset int, value []byte)) {
	if !IsWAL(data) {
		d.carve(data, yield)
		return
	}
	// A record of the log runs on across page headers.
	d.joined = d.joined[:0]
	for page := range slices.Chunk(data, PageSize) {
		d.joined = append(d.joined, page[min(pageHeader, len(page)):]...)
	}
	d.carve(d.joined, func(offset int, value []byte) {
		yield(offset+(offset/(PageSize-pageHeader)+1)*pageHeader, value)
	})
}

func (d *Decoder) carve(data []byte, yield func(int, []byte)) {
	// Values that are only made to look compressed must not multiply the work.
	budget := 256*len(data) + maxValue
	decode := func(offset int, stream []byte, whole bool) {
		// The first word has the raw size, and in its top two bits the method: zero for pglz.
		size := int(le.Uint32(stream))
		if size <= len(stream) || size >= 1<<30 || budget < 0 {
			return
		}
		d.text = decompress(d.text[:0], stream[4:], min(size, maxValue))
		if budget -= len(d.text); len(d.text) == size || !whole {
			yield(offset, d.text)
		}
	}
	d.chunks = d.chunks[:0]
	for i := 0; i+18 <= len(data); i++ {
		switch word := le.Uint64(data[i:]); {
		case word&0xFFF0_0000_FFFF_8003 == 2:
			// The header of a compressed value that fits a page, and a raw size under 1 MiB.
			if size := int(uint32(word) >> 2); size > 8 && i+size <= len(data) {
				decode(i, data[i+4:i+size], true)
			}
		case isChunk(word):
			// The value's id, the chunk's number, and the header of its data.
			start, size := i+18, int(le.Uint32(data[i+14:])>>2)-4
			if data[i+14]&1 != 0 {
				start, size = i+15, int(data[i+14]>>1)-1
			}
			if size > 0 && size < PageSize && start+size <= len(data) {
				d.chunks = append(d.chunks, chunk{le.Uint32(data[i+6:]), le.Uint32(data[i+10:]), start, data[start : start+size]})
			}
		}
	}
	slices.SortStableFunc(d.chunks, func(a, b chunk) int {
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.sequence, b.sequence))
	})
	for i, first := range d.chunks {
		if first.sequence != 0 || len(first.data) < 4 || i > 0 && d.chunks[i-1].value == first.value {
			continue
		}
		d.stream = d.stream[:0]
		var next uint32
		for _, c := range d.chunks[i:] {
			if c.value != first.value || c.sequence > next {
				break
			}
			if c.sequence == next {
				d.stream, next = append(d.stream, c.data...), next+1
			}
		}
		decode(first.offset, d.stream, false)
	}
}

// isChunk reports whether word starts the end of a TOAST row's header, which a
// page and the log write alike: three columns, flags, the header's size and padding.
func isChunk(word uint64) bool { return word&0xFFFF_0000_07FF == tupleHeader<<32|3 }

// LiveRows hands yield the data of each row of a table page that no transaction
// has deleted. It leaves out TOAST chunks, which are only parts of values.
func LiveRows(page []byte, yield func(row []byte)) {
	if len(page) != PageSize || !isRelationPage(page) || le.Uint16(page[16:]) != PageSize {
		return
	}
	const normal, lockOnly, xminInvalid, xminFrozen, xmaxInvalid = 1, 0x0080, 0x0200, 0x0300, 0x0800
	for at := pageHeader; at+4 <= int(le.Uint16(page[12:])); at += 4 {
		pointer := le.Uint32(page[at:])
		offset, size := int(pointer&0x7fff), int(pointer>>17)
		if pointer>>15&3 != normal || size < tupleHeader+2 || offset+size > PageSize {
			continue
		}
		row := page[offset : offset+size]
		flags, start := le.Uint16(row[20:]), int(row[22])
		deleted := le.Uint32(row[4:]) != 0 && flags&(xmaxInvalid|lockOnly) == 0
		toast := isChunk(le.Uint64(row[18:])) && size > tupleHeader+12 && int(le.Uint32(row[tupleHeader+8:])>>2) == size-tupleHeader-8 &&
			le.Uint32(row[tupleHeader+4:]) < 1<<20
		if !deleted && flags&xminFrozen != xminInvalid && !toast && start < size {
			yield(row[start:])
		}
	}
}
