package codec

import (
	"bytes"
	"compress/bzip2"
	"io"
)

var bzip2Stream = Archive{
	Name: "bzip2",
	// A digit for the size of a block lies between the two marks.
	Is: func(head []byte) bool {
		return len(head) > 4 && bytes.HasPrefix(head, []byte("BZh")) && bytes.HasPrefix(head[4:], []byte("1AY&SY"))
	},
	Open: func(r io.Reader, member func(string, io.Reader) error) error { return member("", bzip2.NewReader(r)) },
}
