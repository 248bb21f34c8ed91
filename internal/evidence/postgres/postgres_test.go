package postgres

import (
	"bytes"
	"fmt"
	"slices"
	"testing"
)

func journal() (text []byte) {
	for i := range 900 {
		text = fmt.Appendf(text, "%d. Смена checked buoy %d. ", i, i*i%977)
	}
	return text
}

// A value's chunks follow each other in the log, across its page headers.
func TestChunksInTheLog(t *testing.T) {
	text := journal()
	value := append(le.AppendUint32(nil, uint32(len(text))), Compressions(text)[0]...)
	records := make([]byte, PageSize-500)
	for sequence, data := range slices.Collect(slices.Chunk(value, 1996)) {
		records = append(records, 3, 0, 2, 8, tupleHeader, 0)
		for _, word := range []int{16384, sequence, (len(data) + 4) << 2} {
			records = le.AppendUint32(records, uint32(word))
		}
		records = append(records, data...)
	}
	var log []byte
	for body := range slices.Chunk(records, PageSize-pageHeader) {
		log = slices.Concat(log, []byte{0x18, 0xD1}, make([]byte, pageHeader-2), body)
	}
	found := false
	new(Carver).Values(log, len(log), true, func(v Compressed) { found = found || bytes.Equal(Decompress(nil, v.Stream, v.Size), text) })
	if !found {
		t.Error("the value was not put together")
	}
}

func FuzzPglz(f *testing.F) {
	f.Add(journal())
	f.Add(bytes.Repeat([]byte("a"), 600))
	f.Fuzz(func(t *testing.T, data []byte) {
		if got := Decompress(nil, Compressions(data)[0], len(data)); !bytes.Equal(got, data) {
			t.Errorf("got %d other bytes back from %d", len(got), len(data))
		}
		new(Carver).Values(data, len(data), true, func(Compressed) {})
		LiveRows(data[:min(len(data), PageSize)], func([]byte, bool) {})
	})
}

// FuzzPage lays its bytes over a sound page of a table and of the log, which chance would not make.
func FuzzPage(f *testing.F) {
	row := append(make([]byte, 18), 3, 0, 2, 8, tupleHeader, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0x21, 40, 0, 0, 0, 2, 'a', 0x0f, 1, 9, 0, 0, 0, 0, 0, 0)
	f.Add(le.AppendUint32(nil, uint32(len(row))<<17|1<<15|uint32(PageSize-len(row))), row)
	f.Fuzz(func(t *testing.T, pointers, rows []byte) {
		page := make([]byte, PageSize)
		for i, word := range []int{pageHeader + min(len(pointers), 1000), PageSize, PageSize, PageSize | 4} {
			le.PutUint16(page[12+2*i:], uint16(word))
		}
		copy(page[pageHeader:], pointers)
		copy(page[max(pageHeader, PageSize-len(rows)):], rows)
		LiveRows(page, func([]byte, bool) {})
		log := slices.Concat([]byte{0x18, 0xD1}, make([]byte, pageHeader-2), page[pageHeader:])
		for _, data := range [][]byte{page, log} {
			within := func(v Compressed) {
				if v.Offset < 0 || v.Offset >= len(data) {
					t.Errorf("a value at %d", v.Offset)
				}
			}
			new(Carver).Values(data, len(data), true, within)
			new(Carver).Images(data, len(data), within)
		}
	})
}
