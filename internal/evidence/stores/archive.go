package stores

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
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
	backup.Unpacked = s.Unpacked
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
	u := unpacker{Stores: s, layouts: slices.Concat(Layouts(), residue.CommonLayouts()), whole: true, spare: 16 << 20, known: map[string]bool{}}
	err := archive.at(func(r *io.SectionReader) (err error) {
		u.Format, err = codec.Unpacker{Plain: u.copyOut, Failed: u.failed}.Unpack(codec.Member{Account: s.budget.Open(r.Size())}, bufio.NewReaderSize(r, 64<<10))
		return err
	})
	if err != nil {
		err = u.failed(codec.Member{}, err)
	}
	if err != nil {
		return fmt.Errorf("read store %s: %w", archive.path, err)
	}
	if s.archives = append(s.archives, archive.path); u.whole {
		s.Unpacked[archive.path] = &u.Unpacked
	}
	for _, name := range slices.Sorted(maps.Keys(u.known)) {
		s.inspect(file{u.FS, path.Join(unpacked, name), path.Join(archive.path, name)}, readers)
	}
	return nil
}

// unpacker copies members out of one archive. It takes a few of no known system too, since if that is all of
// them, the scan need not decompress the archive again.
type unpacker struct {
	*Stores
	layouts []residue.Layout
	residue.Unpacked
	dir string
	// known holds the names of the known systems' files.
	known map[string]bool
	// whole says that no member has been left out, and spare how many more bytes of unknown ones may be copied.
	whole bool
	spare int64
}

func (u *unpacker) failed(_ codec.Member, err error) error {
	if u.whole = false; errors.Is(err, codec.ErrRefused) || evidence.IsScratch(err) {
		return err
	}
	return u.ctx.Err()
}

func (u *unpacker) copyOut(m codec.Member, r *bufio.Reader) (format string, err error) {
	const costOfAFile = 16 << 10
	head, _ := r.Peek(headSize)
	name := strings.TrimPrefix(path.Clean("/"+m.Name), "/")
	if sqlitefile.Is(head) || slices.ContainsFunc(u.layouts, func(l residue.Layout) bool { return l.Medium != residue.Git && l.Fits(name, head) }) {
		// A later member of the same name overwrites the copy.
		u.whole, u.known[name] = u.whole && !u.known[name], true
		return "", u.copy(m, path.Join(unpacked, name), r)
	}
	if u.whole = u.whole && u.spare > 0; u.whole {
		limited := &io.LimitedReader{R: r, N: u.spare}
		u.whole = u.copy(m, strconv.Itoa(len(u.Files)), limited) == nil // the scan does without
		u.spare = limited.N - costOfAFile
	}
	left, err := r.WriteTo(io.Discard) // to be charged for it
	u.whole = u.whole && left == 0
	return "", err
}

func (u *unpacker) copy(m codec.Member, name string, r io.Reader) (err error) {
	if u.dir == "" {
		if u.dir, err = u.copies.Folder(); err != nil {
			return err
		}
		u.FS = os.DirFS(u.dir)
	}
	u.Members, u.Files = append(u.Members, m), append(u.Files, name)
	return evidence.CopyTo(u.dir, name, r)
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
