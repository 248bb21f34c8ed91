package codec

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

var zstdReaders = sync.Pool{New: func() any {
	z, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20)) // the options are valid
	return z
}}

var zstdStream = Archive{
	Name: "zstd", Magic: "\x28\xb5\x2f\xfd",
	Open: openZstd,
	Frame: func(data []byte, use func(io.Reader)) int {
		size := zstdFrameSize(data)
		if size > 0 {
			_ = openZstd(bytes.NewReader(data[:size]), func(_ string, z io.Reader) error { use(z); return nil })
		}
		return size
	},
}

func openZstd(r io.Reader, member func(string, io.Reader) error) error {
	z := zstdReaders.Get().(*zstd.Decoder)
	defer zstdReaders.Put(z)
	if err := z.Reset(r); err != nil {
		return err
	}
	return member("", z)
}

// zstdFrameSize follows the headers of a frame's blocks to its end, or to that of data. It returns zero for what is no frame.
func zstdFrameSize(data []byte) int {
	const repeatedByte, reserved, largest = 1, 3, 128 << 10
	var header zstd.Header
	if header.Decode(data) != nil || !header.FirstBlock.OK || header.FirstBlock.CompressedSize > largest {
		return 0
	}
	c := document.Cursor{Rest: data[header.HeaderSize:]}
	for last := false; !last && c.Err == nil; {
		block := c.Little(3)
		kind, size := block>>1&3, block>>3
		if kind == repeatedByte {
			size = 1
		}
		if last = block&1 != 0 || kind == reserved || size > largest; size <= largest {
			c.Take(size)
		}
	}
	if header.HasCheckSum {
		c.Take(4)
	}
	return len(data) - len(c.Rest)
}
