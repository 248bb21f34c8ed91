package codec

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/gzip"
)

var gzipStream = Archive{
	Name: "gzip",
	Is:   func(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) },
	Open: func(r io.Reader, member func(string, io.Reader) error) error {
		z, err := gzip.NewReader(r)
		if err != nil {
			return err
		}
		return member("", z)
	},
}
