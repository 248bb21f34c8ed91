// Package postgres reads what PostgreSQL's relation and WAL files hide from a
// byte search: compressed values, in a row or cut into TOAST chunks. It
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

// Method is how a value is compressed.
type Method uint8

// The methods. Unknown is for a chunk whose predecessor is missing, which may not be compressed at all.
const (
	Unknown Method = iota
	Pglz
	LZ4
	Zstd
)

// Compressed is what may be a compressed value. It is valid only during the call that delivers it.
type Compressed struct {
	// Offset is where it starts, and Size what it claims to expand to.
	Offset, Size int
	Method       Method
	Stream       []byte
	// Chunked is set for one that was joined from chunks, of which the last may be missing.
	Chunked bool
}

// Carver finds compressed values. The zero value is ready; it serves one goroutine.
type Carver struct {
	chunks         []chunk
	joined, stream []byte
}

// chunk is a row of a TOAST table.
type chunk struct {
	value, sequence uint32
	offset          int
	data            []byte
}

// Values hands yield the values that start in the first own bytes of data. first says that the file starts with data.
func (c *Carver) Values(data []byte, own int, first bool, yield func(Compressed)) {
	if !IsWAL(data[:own]) {
		c.carve(data, own, first, yield)
		return
	}
	c.carve(c.join(data), joinedSize(own), first, func(v Compressed) {
		v.Offset = fileOffset(v.Offset)
		yield(v)
	})
}

// join leaves out the headers of the log's pages, across which a record runs on.
func (c *Carver) join(data []byte) []byte {
	c.joined = c.joined[:0]
	for page := range slices.Chunk(data, PageSize) {
		c.joined = append(c.joined, page[min(pageHeader, len(page)):]...)
	}
	return c.joined
}

func joinedSize(size int) int   { return size - (size+PageSize-1)/PageSize*pageHeader }
func fileOffset(joined int) int { return joined + (joined/(PageSize-pageHeader)+1)*pageHeader }

// compressed reads the first word of a value: the raw size, and in its top two bits the method.
func compressed(offset int, value []byte) (v Compressed, ok bool) {
	word := le.Uint32(value)
	v = Compressed{Offset: offset, Size: int(word << 2 >> 2), Method: Pglz + Method(word>>30), Stream: value[4:]}
	return v, v.Size > len(value) && v.Method <= LZ4
}

func (c *Carver) carve(data []byte, own int, first bool, yield func(Compressed)) {
	c.chunks = c.chunks[:0]
	// The search goes on for as long as it meets chunks of the values that started in time.
	started, end := map[uint32]bool{}, min(own+PageSize, len(data)-17)
	for i := 0; i < end; i++ {
		switch word := le.Uint64(data[i:]); {
		case word&0xBFF0_0000_FFFF_8003 == 2:
			// The header of a compressed value that fits a page, and a raw size under 1 MiB.
			if size := int(uint32(word) >> 2); size > 8 && i < own && i+size <= len(data) {
				if v, ok := compressed(i, data[i+4:i+size]); ok {
					yield(v)
				}
			}
		case isChunk(word):
			// The value's id, the chunk's number, and the header of its data.
			start, size := i+18, int(le.Uint32(data[i+14:])>>2)-4
			if data[i+14]&1 != 0 {
				start, size = i+15, int(data[i+14]>>1)-1
			}
			if size <= 0 || size >= PageSize || start+size > len(data) {
				continue
			}
			k := chunk{le.Uint32(data[i+6:]), le.Uint32(data[i+10:]), start, data[start : start+size]}
			if c.chunks = append(c.chunks, k); k.sequence == 0 && start < own {
				started[k.value] = true
			}
			if started[k.value] {
				end = max(end, min(i+3*PageSize, len(data)-17))
			}
		}
	}
	slices.SortStableFunc(c.chunks, func(a, b chunk) int {
		return cmp.Or(cmp.Compare(a.value, b.value), cmp.Compare(a.sequence, b.sequence))
	})
	for i, k := range c.chunks {
		follows := i > 0 && c.chunks[i-1].value == k.value && c.chunks[i-1].sequence+1 >= k.sequence
		switch {
		case follows:
		case k.sequence == 0 && started[k.value] && len(k.data) >= 4:
			if v, ok := compressed(k.offset, c.chain(c.chunks[i:])); ok {
				v.Chunked = true
				yield(v)
			}
		// The first page is judged with the data before it, where its chunks have their predecessors.
		case k.sequence > 0 && (first || k.offset >= PageSize) && k.offset < own+PageSize:
			yield(Compressed{Offset: k.offset, Stream: k.data})
		}
	}
}

// chain joins the chunks of the first value, up to the first that is missing.
func (c *Carver) chain(chunks []chunk) []byte {
	c.stream = c.stream[:0]
	var next uint32
	for _, k := range chunks {
		if k.value != chunks[0].value || k.sequence > next {
			break
		}
		if k.sequence == next {
			c.stream, next = append(c.stream, k.data...), next+1
		}
	}
	return c.stream
}

// isChunk reports whether word starts the end of a TOAST row's header, which a
// page and the log write alike: three columns, flags, the header's size and padding.
func isChunk(word uint64) bool { return word&0xFFFF_0000_07FF == tupleHeader<<32|3 }

// LiveRows hands yield the data of each row of a table page that no transaction
// has deleted. A TOAST chunk, which is only a part of a value, comes with the header by which a [Carver] knows it.
func LiveRows(page []byte, yield func(row []byte, isChunk bool)) {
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
		if toast {
			start = 0
		}
		if !deleted && flags&xminFrozen != xminInvalid && start < size {
			yield(row[start:], toast)
		}
	}
}
