package residue

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/tree"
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

// gitObject splits the name of a loose object, a pack or its index into the git directory and the rest.
func gitObject(member string) (dir, name string, ok bool) {
	at := strings.LastIndex("/"+member, "/objects/")
	if at < 0 {
		return "", "", false
	}
	folder, base := path.Split(member[at+len("objects/"):])
	id := strings.TrimSuffix(folder, "/") + base
	if folder == "pack/" && (path.Ext(base) == ".pack" || path.Ext(base) == ".idx") {
		id = strings.TrimSuffix(base[strings.LastIndex(base, "-")+1:], path.Ext(base))
		base = "pack-" + id + path.Ext(base)
	} else if len(folder) != len("ab/") {
		return "", "", false
	}
	isID := (len(id) == 40 || len(id) == 64) && strings.Trim(id, "0123456789abcdef") == ""
	return path.Clean(member[:at]), folder + base, isID
}

// copyObject adds a file to a bare repository in the temporary folder, since a pack cannot be read as it streams by.
// Nothing else is copied, so no setting or hook of the audited repository takes effect.
func (s *scan) copyObject(copies map[string]string, dir, name string, r io.Reader) (err error) {
	if copies[dir] == "" {
		if copies[dir], err = s.scratch.Folder(); err != nil {
			return err
		}
		settings := "[core]\nbare = true\n"
		if len(name) > 60 {
			settings += "repositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n"
		}
		for name, text := range map[string]string{"HEAD": "ref: refs/heads/main\n", "refs/heads/.keep": "", "config": settings} {
			if err := evidence.CopyTo(copies[dir], name, strings.NewReader(text)); err != nil {
				return err
			}
		}
	}
	return evidence.CopyTo(copies[dir], "objects/"+name, r)
}

// objects scans every object of the git directory at onDisk, reachable or not.
func (s *scan) objects(whole *file, onDisk string) error {
	repository, err := tree.OpenRepository(onDisk)
	if err != nil {
		return s.failed(whole, err)
	}
	defer repository.Close()
	packs, _ := fs.Glob(os.DirFS(repository.ObjectsDir()), "pack/*.pack") // the pattern is valid
	for _, pack := range packs {
		if _, err := os.Stat(filepath.Join(repository.ObjectsDir(), strings.TrimSuffix(pack, "pack")+"idx")); err != nil {
			return s.failed(whole, codec.Undecoded{Why: "has a git pack without its index"})
		}
	}
	dir := gitDir{whole.path, cmp.Or(whole.member, ".")}
	s.gitDirs[dir] = onDisk
	err = repository.Objects(s.ctx, func(o tree.Object) error {
		if o.Kind == "tree" && !s.seeksMarks() {
			return nil
		}
		m, r := whole.at.Within(o.Kind+" "+o.ID, o)
		f := whole.inner(m)
		f.repository, f.object = dir.member, GitObject{Kind: o.Kind, ID: o.ID}
		if o.Kind == "tree" {
			return s.failed(f, s.treeNames(f, r))
		}
		_, err := s.content(f, r)
		return s.failed(f, err)
	})
	if errors.Is(err, codec.ErrRefused) && whole.member == "" {
		err = fmt.Errorf("read store %s: %w", whole.path, err)
	}
	return s.failed(whole, err)
}
