package codec

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
)

var tarArchive = Archive{
	Name: "tar",
	Is:   func(head []byte) bool { return len(head) == 512 && bytes.HasPrefix(head[257:], []byte("ustar")) },
	Open: func(r io.Reader, member func(string, io.Reader) error) error {
		for archive := tar.NewReader(r); ; {
			header, err := archive.Next()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil && header.FileInfo().Mode().IsRegular() {
				err = member(header.Name, archive)
			}
			if err != nil {
				return err
			}
		}
	},
}
