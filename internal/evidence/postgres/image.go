package postgres

import (
	"hash/crc32"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

// Images hands yield the compressed pages in those records of the log that start in its first own bytes.
// A record is known by its checksum, so the old ones in a recycled segment are found too.
func (c *Carver) Images(data []byte, own int, yield func(Compressed)) {
	const alignment, checksumAt, recordHeader, longest = 8, 20, 24, 33 * (PageSize + 64)
	log, table := c.join(data), crc32.MakeTable(crc32.Castagnoli)
	// Bytes that are only made to look like records must not multiply the work.
	budget := 16 * len(log)
	for at := 0; at < joinedSize(own) && at+recordHeader < len(log) && budget > 0; at += alignment {
		size := int(le.Uint32(log[at:]))
		if size <= recordHeader || size > min(longest, len(log)-at) || le.Uint16(log[at+18:]) != 0 || le.Uint64(log[at+8:])%alignment != 0 {
			continue
		}
		record := log[at : at+size]
		images := imagesIn(record[recordHeader:])
		if len(images) == 0 {
			continue
		}
		if budget -= size; crc32.Update(crc32.Checksum(record[recordHeader:], table), table, record[:checksumAt]) == le.Uint32(record[checksumAt:]) {
			for _, image := range images {
				image.Offset = fileOffset(at + recordHeader + image.Offset)
				yield(image)
			}
		}
	}
}

// imagesIn reads the body of a record: the headers of its blocks, and then the image and the data of each.
// The layout is that of xlogrecord.h since PostgreSQL 15.
func imagesIn(body []byte) (images []Compressed) {
	const lastBlock, topTransaction, origin, longData, shortData = 32, 252, 253, 254, 255
	const hasImage, sameRelation = 0x10, 0x80
	const hasHole, pglz, lz4, zstd = 0x01, 0x04, 0x08, 0x10
	c := document.Cursor{Rest: body}
	var sizes []uint64
	payload := uint64(0)
	for uint64(len(c.Rest)) > payload {
		switch id := c.Byte(); {
		case id == shortData:
			payload += c.Little(1)
		case id == longData:
			payload += c.Little(4)
		case id == origin:
			c.Take(2)
		case id == topTransaction:
			c.Take(4)
		case id > lastBlock:
			return nil
		default:
			flags, data := c.Byte(), c.Little(2)
			if flags&hasImage != 0 {
				size, _, info := c.Little(2), c.Little(2), c.Byte()
				if method := map[byte]Method{pglz: Pglz, lz4: LZ4, zstd: Zstd}[info&(pglz|lz4|zstd)]; method != Unknown {
					images, sizes = append(images, Compressed{Offset: int(payload), Method: method, Size: PageSize}), append(sizes, size)
					if info&hasHole != 0 {
						c.Take(2)
					}
				}
				payload += size
			}
			if payload += data; flags&sameRelation == 0 {
				c.Take(12)
			}
			c.Take(4)
		}
	}
	if c.Err != nil || uint64(len(c.Rest)) != payload {
		return nil
	}
	for i := range images {
		images[i].Offset += len(body) - len(c.Rest)
		images[i].Stream = body[images[i].Offset:][:sizes[i]]
	}
	return images
}
