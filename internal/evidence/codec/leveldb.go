package codec

import (
	"bytes"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

// LevelDB is the data blocks of a table. A table is written once, so its index reaches all of them.
var LevelDB = Block{Name: "LevelDB block", Read: readLevelDB}

func readLevelDB(file *io.SectionReader, out *Output) error {
	const footerSize, magic = 48, "\x57\xfb\x80\x8b\x24\x75\x47\xdb"
	footer, err := readAt(file, nil, file.Size()-footerSize, footerSize)
	if err != nil || !bytes.HasSuffix(footer, []byte(magic)) {
		return Undecoded{Why: "is a table of RocksDB or Pebble, or one of LevelDB that is cut short"}
	}
	var raw, decoded []byte
	// block reads the one that a handle names: an offset and a size. The byte after a block names its compression.
	block := func(handle *document.Cursor) (p Part, err error) {
		p.Start = int64(handle.Varint())
		p.End = p.Start + int64(handle.Varint())
		if raw, err = readAt(file, raw, p.Start, max(p.End-p.Start+1, 1)); err != nil || !out.spend(len(raw)) {
			return p, err
		}
		src, whole := raw[:len(raw)-1], false
		switch raw[len(src)] {
		case 0:
			p.Data = src
			return p, nil
		case 1:
			p.Encoding = snappyName
			decoded, whole = out.snappyBlock(decoded, src)
		case 2:
			p.Encoding = "zstd-compressed"
			decoded, whole = out.frame(&zstdStream, decoded, src)
		default:
			return p, Undecoded{Why: "has blocks in a compression that is not decoded"}
		}
		if p.Data = decoded; !whole {
			out.Undecoded(brokenPart)
		}
		return p, nil
	}
	handles := document.Cursor{Rest: footer}
	handles.Varint() // the handle of the filters
	handles.Varint()
	index, err := block(&handles)
	if err != nil {
		return err
	}
	if !LevelDBEntries(bytes.Clone(index.Data), func(_, handle []byte) {
		var p Part
		if err == nil && out.Left >= 0 {
			p, err = block(&document.Cursor{Rest: handle})
			out.Part(p)
		}
	}) {
		out.Undecoded(brokenPart)
	}
	return err
}

// LevelDBEntries visits the keys and values of a block, and reports whether it is sound.
func LevelDBEntries(block []byte, visit func(key, value []byte)) bool {
	// The block ends in a list of four-byte offsets, and their number.
	if len(block) < 4 || int64(le.Uint32(block[len(block)-4:])) >= int64(len(block)/4) {
		return false
	}
	var key []byte
	c := document.Cursor{Rest: block[:len(block)-4-4*int(le.Uint32(block[len(block)-4:]))]}
	for len(c.Rest) > 0 {
		kept, added, size := c.Varint(), c.Varint(), c.Varint()
		if kept > uint64(len(key)) {
			return false
		}
		key = append(key[:kept], c.Take(added)...)
		if value := c.Take(size); c.Err == nil {
			visit(key, value)
		}
	}
	return c.Err == nil
}
