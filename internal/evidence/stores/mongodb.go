package stores

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// MongoDB is the medium of its tables and its journal.
const MongoDB residue.Medium = "MongoDB"

const wiredTigerMagic = "\x41\xd8\x01\x00"

var mongoDB = system{
	layouts: []residue.Layout{
		{Medium: MongoDB, Format: "wiredtiger", Starts: starts(wiredTigerMagic), Blocks: []*codec.Block{&codec.WiredTiger}, Keeps: both},
		{Medium: MongoDB, Format: "wiredtiger-log", Named: named("WiredTigerLog.*", "WiredTigerPreplog.*"), Blocks: []*codec.Block{&codec.WiredTigerLog}},
	},
	read: func(s *Stores) reader {
		return reader{file: func(f file, head []byte) error {
			if starts(wiredTigerMagic)(head) && named("collection-*.wt", "collection/*.wt")(f.name) {
				s.inspectCollection(f)
			}
			return nil
		}}
	},
}

// inspectCollection tells the documents of the last checkpoint from those that only freed pages have.
// Later deletes lie in the journal, so the live ones may lag.
func (s *Stores) inspectCollection(f file) {
	pages := func(visit func(codec.Page)) {
		// A freed page that is overwritten is no loss here.
		s.decode(f, func(r *io.SectionReader, out *codec.Output) error { return codec.WiredTigerPages(r, out, visit) })
	}
	var root codec.Page
	children, leaves := map[uint32][]uint32{}, map[uint32]bool{}
	pages(func(p codec.Page) {
		switch p.Kind {
		case codec.LeafPage:
			leaves[p.Checksum] = true
		case codec.InnerPage:
			if children[p.Checksum] = checksumsIn(p.Data); p.Generation > root.Generation {
				root = p
			}
		}
	})
	live := map[uint32]bool{}
	for queue := []uint32{root.Checksum}; len(queue) > 0; queue = queue[1:] {
		if sum := queue[0]; !live[sum] && (leaves[sum] || children[sum] != nil) {
			live[sum], queue = true, append(queue, children[sum]...)
		}
	}
	if len(live) < 2 {
		return
	}
	s.recognise(string(MongoDB))
	records := func(inUse bool, visit func(record Survivor, offset int64)) {
		pages(func(p codec.Page) {
			if p.Kind == codec.LeafPage && live[p.Checksum] == inUse {
				documentsIn(p.Data, func(v document.Value) {
					record := documentRecord(v)
					record.Path = f.path
					visit(record, p.Start)
				})
			}
		})
	}
	s.lagging = append(s.lagging, func(yield func(Survivor)) { records(true, func(record Survivor, _ int64) { yield(record) }) })
	freed := map[string]int64{}
	records(false, func(record Survivor, offset int64) {
		if record.ID != "" && record.Text != "" {
			freed[record.ID] = offset
		}
	})
	if len(freed) > 0 {
		records(true, func(record Survivor, _ int64) { delete(freed, record.ID) })
	}
	if len(freed) > 0 {
		records(false, func(record Survivor, offset int64) {
			if at, isGone := freed[record.ID]; isGone && at == offset {
				s.kept(record, offset, MongoDB, "a freed page holds the document, which the collection no longer has")
			}
		})
	}
}

// checksumsIn returns what may be the checksums by which an inner page names its children.
// WiredTiger packs a large number as its count of bytes, and then what it has above the numbers that take two.
func checksumsIn(page []byte) (sums []uint32) {
	const countMark, twoBytes = 0xe0, 8256
	for i, first := range page {
		if size := first - countMark; size >= 1 && size <= 4 {
			c := document.Cursor{Rest: page[i+1:]}
			sums = append(sums, uint32(c.Big(uint64(size))+twoBytes))
		}
	}
	return sums
}

// documentsIn visits those of a leaf. Each starts with its size, the type of its first field, and that field's name.
func documentsIn(page []byte, visit func(document.Value)) {
	const before = 5
	// What only looks like a document must not multiply the work.
	for at, failures := before, 0; at < len(page) && failures < 16; at++ {
		next := bytes.Index(page[at:], []byte("_id\x00"))
		if at += next; next < 0 {
			return
		}
		size := int64(binary.LittleEndian.Uint32(page[at-before:]))
		if size <= before || size > int64(len(page)-at+before) {
			continue
		}
		if v, err := document.BSON(page[at-before:][:size]); err != nil {
			failures++
		} else {
			visit(v)
			at += int(size) - before
		}
	}
}
