package stores

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Close removes what was copied out of archives. No record can be read after it.
func (s *Stores) Close() { s.copies.Close() }

// inspectBackup notes the deletions that an archive beside a store records. What is live in it is only what once was.
func (s *Stores) inspectBackup(archive file) error {
	backup := newStores(s.ctx, s.budget, s.copies)
	readers := backup.readers()
	if err := backup.inspectArchive(archive, readers); err != nil {
		return err
	}
	backup.finish(readers)
	s.Remnants, s.KeepsVectors = append(s.Remnants, backup.Remnants...), s.KeepsVectors || backup.KeepsVectors
	for _, system := range backup.Systems {
		s.recognise(system)
	}
	return backup.NoRoom
}

// inspectArchive copies the files of known systems out of an archive, and reads them. Damage is for the scan to name.
func (s *Stores) inspectArchive(archive file, readers []reader) error {
	var dir string
	var names []string
	layouts := slices.Concat(Layouts(), residue.CommonLayouts())
	fatal := func(_ codec.Member, err error) error {
		if errors.Is(err, codec.ErrRefused) || evidence.IsScratch(err) {
			return err
		}
		return s.ctx.Err()
	}
	copyOut := func(m codec.Member, r *bufio.Reader) (err error) {
		head, _ := r.Peek(headSize)
		name := strings.TrimPrefix(path.Clean("/"+m.Name), "/")
		if !sqlitefile.Is(head) && !slices.ContainsFunc(layouts, func(l residue.Layout) bool { return l.Medium != residue.Git && l.Fits(name, head) }) {
			_, err := r.WriteTo(io.Discard) // to be charged for it
			return err
		}
		if dir == "" {
			if dir, err = s.copies.Folder(); err != nil {
				return err
			}
		}
		names = append(names, name)
		return evidence.CopyTo(dir, path.Join(unpacked, name), r)
	}
	err := archive.at(func(r *io.SectionReader) error {
		plain := func(m codec.Member, r *bufio.Reader) (string, error) { return "", copyOut(m, r) }
		_, err := codec.Unpacker{Plain: plain, Failed: fatal}.Unpack(codec.Member{Account: s.budget.Open(r.Size())}, bufio.NewReaderSize(r, 64<<10))
		return err
	})
	if err := fatal(codec.Member{}, err); err != nil {
		return fmt.Errorf("read store %s: %w", archive.path, err)
	}
	s.archives = append(s.archives, archive.path)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		s.inspect(file{os.DirFS(dir), path.Join(unpacked, name), path.Join(archive.path, name)}, readers)
	}
	return nil
}

// unpacked is the folder of an archive's members, or the file that a compressed stream holds.
const unpacked = "unpacked"

// InArchive splits the path of a record, a table or a remnant that was read out of an archive.
func (s *Stores) InArchive(name string) (archive, member string, ok bool) {
	for _, archive := range s.archives {
		if member, ok := strings.CutPrefix(name+"/", archive+"/"); ok {
			return archive, strings.TrimSuffix(member, "/"), true
		}
	}
	return "", "", false
}
