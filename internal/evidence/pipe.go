package evidence

import (
	"bufio"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// IsPipe reports whether the source can be read only once.
func (s Source) IsPipe() bool {
	if s.kept != nil || s.FS == nil {
		return s.kept == nil
	}
	info, err := fs.Stat(s.FS, s.Name)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// Kept returns the source in a form that can be read again: a pipe is copied to a temporary file.
func (s Source) Kept() (Source, error) {
	if !s.IsPipe() {
		return s, nil
	}
	copied, err := os.CreateTemp("", "wayaudit-pipe-")
	if err != nil {
		return s, fmt.Errorf("keep %s %s in the temporary folder (TMPDIR): %w", s.Kind, s.Path, err)
	}
	s.ledger.copies = append(s.ledger.copies, copied)
	// A ledger of its own, so that the copying is not entered as a reading.
	once := s
	once.ledger = &Ledger{cancelled: s.ledger.cancelled}
	err = once.File(s.Name).Read(func(r *bufio.Reader) (Content, error) {
		_, err := r.WriteTo(copied)
		return Content{}, err
	})
	s.kept = copied
	return s, err
}

// Rereadable returns those of the sources that can be read twice.
func Rereadable(sources []Source) []Source {
	return slices.DeleteFunc(slices.Clone(sources), Source.IsPipe)
}
