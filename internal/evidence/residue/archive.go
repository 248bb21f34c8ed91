package residue

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
)

// inner returns a file that lies within f, or f itself.
func (f *file) inner(m codec.Member) *file {
	if m == f.at {
		return f
	}
	return &file{path: f.path, inStore: f.inStore, member: m.Name, at: m, medium: cmp.Or(f.medium, Backup), repository: f.repository, object: f.object}
}

// Unpacked is an archive of which every member has been copied out, so that a scan need not decompress it again.
type Unpacked struct {
	Format string
	FS     fs.FS
	// Files gives the name in FS of each of the Members.
	Members []codec.Member
	Files   []string
}

// content scans a file, opening it first if it is compressed or an archive, and names its format.
func (s *scan) content(f *file, r *bufio.Reader) (format string, err error) {
	// copies holds, for each git directory in the archive, the folder to which its objects were copied.
	copies := map[string]string{}
	plain := func(inner *file, r *bufio.Reader) (string, error) {
		if dir, name, isObject := gitObject(inner.at.Name); isObject && f.repository == "" {
			return "", s.copyObject(copies, dir, name, r)
		}
		return s.blocks(inner, r)
	}
	if u := s.unpacked[f.path]; u != nil && f.at.Depth == 0 {
		format, err = u.Format, s.members(f, u, plain)
	} else {
		format, err = codec.Unpacker{
			Plain:  func(m codec.Member, r *bufio.Reader) (string, error) { return plain(f.inner(m), r) },
			Failed: func(m codec.Member, err error) error { return s.failed(f.inner(m), err) },
		}.Unpack(f.at, r)
	}
	for _, dir := range slices.Sorted(maps.Keys(copies)) {
		if !errors.Is(err, codec.ErrRefused) {
			err = cmp.Or(s.objects(f.inner(codec.Member{Name: dir, Depth: f.at.Depth + 2, Account: f.at.Account}), copies[dir]), err)
		}
	}
	return format, err
}

// members hands plain the copy of each member of an archive.
func (s *scan) members(archive *file, u *Unpacked, plain func(*file, *bufio.Reader) (string, error)) error {
	for i, m := range u.Members {
		m.Account = archive.at.Account
		f := archive.inner(m)
		f.fsys, f.name = u.FS, u.Files[i]
		err := evidence.ReadAt(f.fsys, f.name, func(r *io.SectionReader) error {
			_, err := plain(f, bufio.NewReaderSize(r, codec.HeadSize))
			return err
		})
		if err := s.failed(f, err); err != nil {
			return err
		}
	}
	return nil
}
