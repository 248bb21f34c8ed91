package codec

import (
	"bytes"
	"io"

	"github.com/pierrec/lz4/v4"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

var lz4Stream = Archive{
	Name: "lz4", Magic: "\x04\x22\x4d\x18",
	Open: func(r io.Reader, member func(string, io.Reader) error) error { return member("", lz4.NewReader(r)) },
	Frame: func(data []byte, use func(io.Reader)) int {
		size := lz4FrameSize(data)
		if size > 0 {
			use(lz4.NewReader(bytes.NewReader(data[:size])))
		}
		return size
	},
}

// lz4FrameSize follows the sizes of a frame's blocks to its end, or to that of data. It returns zero for what is no frame.
func lz4FrameSize(data []byte) int {
	if valid, _ := lz4.ValidFrameHeader(data); !valid {
		return 0
	}
	c := document.Cursor{Rest: data[4:]}
	flags := c.Little(3) // with the two other bytes that every header has
	hasSize, blockSum, frameSum := flags>>3&1, flags>>4&1, flags>>2&1
	c.Take(8 * hasSize)
	for size := c.Little(4); size != 0; size = c.Little(4) {
		c.Take(size&^(1<<31) + 4*blockSum)
	}
	c.Take(4 * frameSum)
	return len(data) - len(c.Rest)
}

// lz4Block decodes a bare block into dst, which is zeroed. Of a damaged one it returns the start.
func lz4Block(dst, src []byte) (_ []byte, whole bool) {
	if len(dst) == 0 { // the library's assembly would write through a nil slice
		return dst, len(src) <= 1
	}
	if n, err := lz4.UncompressBlock(src, dst); err == nil {
		return dst[:n], n == len(dst)
	}
	return bytes.TrimRight(dst, "\x00"), false
}
