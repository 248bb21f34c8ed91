package stores

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
)

// file is one file of a store.
type file struct {
	fsys       fs.FS
	name, path string
}

func (s *Stores) regularFiles(source evidence.Source) (files []file) {
	_ = source.Walk(source.Name, func(n evidence.Node) error {
		switch _, err := n.Follow(); {
		case errors.Is(err, fs.ErrNotExist): // a link to nothing
		case err != nil:
			s.Unopened = append(s.Unopened, n.Path)
		case n.Type.IsDir() && n.IsGit():
			return fs.SkipDir
		case n.Type.IsRegular():
			files = append(files, file{source.FS, n.Name, n.Path})
		}
		return nil
	})
	return files
}

// head returns the file's first page, or what there is of it.
func (f file) head() (head []byte, err error) {
	err = f.read(func(r io.Reader) error {
		head, err = io.ReadAll(io.LimitReader(r, headSize))
		return err
	})
	return head, err
}

func (f file) read(use func(io.Reader) error) error {
	r, err := f.fsys.Open(f.name)
	if err != nil {
		return err
	}
	defer r.Close()
	return use(r)
}

func (f file) at(use func(*io.SectionReader) error) error {
	return evidence.ReadAt(f.fsys, f.name, use)
}

// decode hands read a file and an output within the limits, and reports whether all of it was decoded.
// If not, the scan says why. Records are then no proof of a deletion, since a later write may be among what is missing.
func (s *Stores) decode(f file, read func(*io.SectionReader, *codec.Output) error) (whole bool) {
	err := f.at(func(r *io.SectionReader) error {
		whole = s.ctx.Err() == nil
		account := s.budget.Open(r.Size())
		out := &codec.Output{Left: account.Most(), Undecoded: func(codec.Undecoded) { whole = false }}
		// The file may be read more than once, but a budget that is spent stays so.
		if !whole || account.Spend(codec.ReadBlocks, 0) != nil {
			return codec.ErrRefused
		}
		err := read(r, out)
		if used := account.Most() - out.Left; used > s.decoded[f.path] {
			s.decoded[f.path] = used
			return cmp.Or(err, account.Spend(codec.ReadBlocks, used))
		}
		return err
	})
	return whole && err == nil
}

// starts recognises a file by any of some marks.
func starts(marks ...string) func([]byte) bool {
	return func(head []byte) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
	}
}

// named recognises a file by patterns for the last steps of its path.
func named(patterns ...string) func(string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			steps := strings.Split(name, "/")
			matched, _ := path.Match(pattern, path.Join(steps[max(len(steps)-1-strings.Count(pattern, "/"), 0):]...)) // the patterns are valid
			return matched
		})
	}
}
