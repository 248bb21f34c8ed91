package codec

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"io"
)

const tarBlock = 512

var tarArchive = Archive{Name: "tar", Is: isTar, Open: openTar}

func isTar(head []byte) bool {
	return len(head) == tarBlock && bytes.HasPrefix(head[257:], []byte("ustar"))
}

func openTar(raw io.Reader, member func(string, io.Reader) error) error {
	r := bufio.NewReader(raw)
	for archive := tar.NewReader(r); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// Another archive may have been appended, or a longer one overwritten.
			head, err := skipPadding(r)
			if len(head) == 0 {
				return err
			} else if !isTar(head) {
				return member("", r)
			}
			archive = tar.NewReader(r)
			continue
		}
		if err == nil && header.FileInfo().Mode().IsRegular() {
			err = member(header.Name, archive)
		}
		if err != nil {
			return err
		}
	}
}

// skipPadding returns the first block that is not zero, without reading it.
func skipPadding(r *bufio.Reader) ([]byte, error) {
	for {
		head, err := r.Peek(tarBlock)
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, err
		case bytes.Count(head, []byte{0}) < len(head) || len(head) == 0:
			return head, nil
		}
		_, _ = r.Discard(len(head)) // they are in the buffer
	}
}
