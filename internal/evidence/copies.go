package evidence

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/wayaudit/wayaudit/internal/parallel"
)

// Copies is a private temporary folder for what has to come out of an archive. The zero value is ready.
type Copies struct{ root string }

// Folder makes an empty one.
func (c *Copies) Folder() (dir string, err error) {
	if c.root == "" {
		if c.root, err = os.MkdirTemp("", "wayaudit-copies-"); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(c.root, "")
}

// Close removes all the copies.
func (c *Copies) Close() { _ = os.RemoveAll(c.root) } // an empty name removes nothing

// CopyTo writes r to a file in one of those folders. No name leads out of it.
func CopyTo(dir, name string, r io.Reader) error {
	to := filepath.Join(dir, filepath.Clean(string(filepath.Separator)+filepath.FromSlash(name)))
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	return errors.Join(copyBehind(file, r), file.Close())
}

// copyBehind is [io.Copy], except that another core writes while r is still decompressing.
func copyBehind(w io.Writer, r io.Reader) error {
	const small, size = 1 << 20, 256 << 10
	_, readErr := io.CopyN(w, r, small)
	spare := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	var err error
	if readErr == nil {
		err = parallel.Ordered(context.Background(), func(emit func(*bytes.Buffer) error) (err error) {
			for readErr == nil && err == nil {
				part := spare.Get().(*bytes.Buffer)
				_, readErr = io.CopyN(part, r, size)
				err = emit(part)
			}
			return err
		}, func() func(*bytes.Buffer) func() error {
			return func(part *bytes.Buffer) func() error {
				return func() error {
					defer spare.Put(part)
					_, err := part.WriteTo(w)
					return err
				}
			}
		})
	}
	if errors.Is(readErr, io.EOF) {
		return err
	}
	return cmp.Or(err, readErr)
}

// ReadAt hands use the named file, for random access.
func ReadAt(fsys fs.FS, name string, use func(*io.SectionReader) error) error {
	file, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	r, ok := file.(io.ReaderAt)
	if !ok { // a blob of the git index
		data, err := ReadAll(file)
		if err != nil {
			return err
		}
		r = bytes.NewReader(data)
	}
	return use(io.NewSectionReader(r, 0, info.Size()))
}
