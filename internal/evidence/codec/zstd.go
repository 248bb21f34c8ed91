package codec

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/zstd"
)

var zstdStream = Archive{
	Name: "zstd",
	Is:   func(head []byte) bool { return bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")) },
	Open: func(r io.Reader, member func(string, io.Reader) error) error {
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
		if err != nil {
			return err
		}
		defer z.Close()
		return member("", z)
	},
}
