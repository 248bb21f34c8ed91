package codec

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"
)

var gzipStream = Archive{
	Name: "gzip", Magic: "\x1f\x8b\x08",
	Open: func(r io.Reader, member func(string, io.Reader) error) error {
		z, err := gzip.NewReader(r)
		if err != nil {
			return err
		}
		return member("", z)
	},
	Frame: func(data []byte, use func(io.Reader)) int {
		r := bytes.NewReader(data)
		if z, err := gzip.NewReader(r); err == nil {
			z.Multistream(false)
			use(z)
		}
		return len(data) - r.Len()
	},
}
