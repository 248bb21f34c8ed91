package codec

import (
	"io"

	"github.com/ulikunitz/xz"
)

var xzStream = Archive{
	Name: "xz", Magic: "\xfd7zXZ\x00",
	Open: func(r io.Reader, member func(string, io.Reader) error) error {
		z, err := xz.NewReader(r)
		if err != nil {
			return err
		}
		return member("", z)
	},
}
