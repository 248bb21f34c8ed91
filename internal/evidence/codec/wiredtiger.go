package codec

import (
	"bufio"
	"bytes"
	"hash/crc32"
	"io"
	"slices"
)

// WiredTiger is the pages of a table of MongoDB's storage engine, freed ones too.
var WiredTiger = Block{Name: "WiredTiger page", Read: func(file *io.SectionReader, out *Output) error {
	return WiredTigerPages(file, out, func(p Page) {
		if p.Kind != BlockListPage {
			out.Part(p.Part)
		}
	})
}}

// WiredTigerLog is the records of its journal.
var WiredTigerLog = Block{Name: "WiredTiger record", Read: readWiredTigerLog}

// Page is one of a WiredTiger table.
type Page struct {
	Part
	Kind byte
	// Generation rises with each write, and Checksum is how the page's parent names it.
	Generation uint64
	Checksum   uint32
}

// The kinds of page that are told apart.
const (
	BlockListPage = 1
	InnerPage     = 6
	LeafPage      = 7
)

var encryptedStore = Undecoded{Why: "is encrypted"}

// WiredTigerPages visits every block of a table that starts as a page does, whether or not the table still uses it.
func WiredTigerPages(file *io.SectionReader, out *Output, visit func(Page)) (err error) {
	const unit, headerSize, plainSize, compressed, encrypted = 4096, 40, 64, 0x01, 0x08
	var block, page []byte
	// stray is set for bytes that belong to no page, and packs once a page is seen to be compressed.
	stray, packs := false, false
	for offset := int64(unit); offset+unit <= file.Size() && out.Left >= 0; {
		if block, err = readAt(file, block, offset, unit); err != nil {
			return err
		}
		size, flags := int64(le.Uint32(block[28:])), block[25]
		p := Page{Part: Part{Start: offset, End: offset + size}, Kind: block[24], Generation: le.Uint64(block[8:]), Checksum: le.Uint32(block[32:])}
		if p.Kind == 0 || p.Kind > LeafPage || block[26] != 0 || le.Uint32(block[36:]) > 1 || size == 0 || size%unit != 0 || size > MaxPart {
			stray = stray || bytes.Count(block, []byte{0}) < unit
			offset += unit
			continue
		}
		if block, err = readAt(file, block, offset, min(size, file.Size()-offset)); err != nil {
			return err
		}
		// The checksum is of the whole block, or of its plain start where the compression has to vouch for the rest.
		whole := block[36] == 0 || wiredTigerChecksum(block, 32) == p.Checksum
		switch p.Data = block[headerSize:]; {
		case flags&encrypted != 0:
			out.Undecoded(encryptedStore)
			p.Data = nil
		case flags&compressed != 0:
			var decoded bool
			page, p.Encoding, decoded = out.wiredTigerStream(page, block[headerSize:plainSize], block[plainSize:])
			packs, whole, p.Data = true, whole && decoded, page
		}
		// A later page may lie within one that is damaged.
		if offset += size; !whole {
			offset, stray = p.Start+unit, true
			out.spend(len(block))
		}
		visit(p)
	}
	if stray && packs {
		out.Undecoded(Undecoded{Why: "has freed pages that are compressed and partly overwritten"})
	}
	return nil
}

// wiredTigerChecksum is that of a block whose own checksum lies at an offset.
func wiredTigerChecksum(block []byte, at int) uint32 {
	table := crc32.MakeTable(crc32.Castagnoli)
	return crc32.Update(crc32.Update(crc32.Checksum(block[:at], table), table, make([]byte, 4)), table, block[at+4:])
}

// wiredTigerStream returns the plain start of a page or a record, followed by what src decodes to.
// No header names the compressor. Snappy and zstd write their size first, and zlib does not.
func (o *Output) wiredTigerStream(buffer, plain, src []byte) (_ []byte, encoding string, whole bool) {
	const sizeWidth = 8
	if len(src) < sizeWidth {
		return buffer[:0], "", false
	}
	switch size, stream := le.Uint64(src), src[sizeWidth:]; {
	case size>>32 != 0:
		encoding = "zlib-compressed"
		buffer, whole = o.frame(&zlibStream, buffer, src)
	case bytes.HasPrefix(stream, []byte(zstdStream.Magic)):
		encoding = "zstd-compressed"
		buffer, whole = o.frame(&zstdStream, buffer, stream)
	default:
		encoding = snappyName
		buffer, whole = o.snappyBlock(buffer, stream[:min(size, uint64(len(stream)))])
	}
	return slices.Insert(buffer, 0, plain...), encoding, whole
}

func readWiredTigerLog(file *io.SectionReader, out *Output) error {
	const unit, headerSize, compressed, encrypted = 128, 16, 1, 2
	var record, decoded []byte
	// The journal is allocated ahead, and most of it is zeros.
	r := bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), 256<<10)
	for offset := int64(0); offset+unit <= file.Size() && out.Left >= 0; {
		header, err := r.Peek(headerSize)
		if err != nil {
			return err
		}
		size, flags := int64(le.Uint32(header)), le.Uint32(header[8:])
		if size == 0 || size%unit != 0 || size > min(MaxPart, file.Size()-offset) || flags > compressed|encrypted {
			if le.Uint64(header)|le.Uint64(header[8:]) != 0 {
				out.Undecoded(brokenPart)
			}
			_, _ = r.Discard(unit) // the next Peek reports an error
			offset += unit
			continue
		}
		record = slices.Grow(record[:0], int(size))[:size]
		if _, err := io.ReadFull(r, record); err != nil {
			return err
		}
		part, whole := Part{Start: offset, End: offset + size, Data: record}, true
		if flags&encrypted != 0 {
			out.Undecoded(encryptedStore)
		} else if flags&compressed != 0 {
			decoded, part.Encoding, whole = out.wiredTigerStream(decoded, nil, record[headerSize:])
			part.Data = decoded
		}
		if out.Part(part); !whole {
			out.Undecoded(brokenPart)
		}
		offset += size
	}
	return nil
}
