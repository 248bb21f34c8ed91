package codec

import (
	"bytes"
	"io"

	"github.com/klauspost/compress/snappy"
)

const snappyName = "snappy-compressed"

var snappyStream = Archive{
	Name: "snappy", Magic: "\xff\x06\x00\x00sNaPpY",
	Open: func(r io.Reader, member func(string, io.Reader) error) error { return member("", snappy.NewReader(r)) },
}

// snappyBlock decodes a bare block into the room of buffer. Of a damaged one it returns the start.
func (o *Output) snappyBlock(buffer, src []byte) (_ []byte, whole bool) {
	const bestRatio = 22 // a copy of 64 bytes takes three
	size, err := snappy.DecodedLen(src)
	if err != nil || size > bestRatio*len(src) {
		return buffer[:0], false
	}
	buffer, ok := o.room(buffer, size)
	if !ok {
		return buffer, false
	}
	if _, err := snappy.Decode(buffer, src); err != nil {
		return bytes.TrimRight(buffer, "\x00"), false
	}
	return buffer, true
}
