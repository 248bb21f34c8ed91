package codec

import (
	"bytes"
	"io"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// zlibReaders saves making one for each chance occurrence of the two bytes with which a stream starts.
var zlibReaders sync.Pool

// zlibStream is no file format, since its start is too short to tell it from any other file.
var zlibStream = Archive{
	Name: "zlib", Magic: "x",
	// A first block that is stored as it is hides nothing, and any bytes can follow its header.
	Is: func(head []byte) bool {
		return len(head) > 2 && be.Uint16(head)%31 == 0 && head[1]&0x20 == 0 && head[2]>>1&3 != 0
	},
	Frame: func(data []byte, use func(io.Reader)) int {
		var err error
		r := bytes.NewReader(data)
		z, pooled := zlibReaders.Get().(io.ReadCloser)
		if pooled {
			err = z.(zlib.Resetter).Reset(r, nil)
		} else {
			z, err = zlib.NewReader(r)
		}
		if err == nil {
			use(z)
			zlibReaders.Put(z)
		}
		return len(data) - r.Len()
	},
}
