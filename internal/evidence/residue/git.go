package residue

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/tree"
)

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

// coversGitDir is covers for the folder that the .git file of a submodule or a worktree names.
func (s *scan) coversGitDir(onDisk string) bool {
	if !filepath.IsAbs(onDisk) {
		return false
	}
	repository, err := tree.OpenRepository(onDisk)
	if err != nil {
		return false
	}
	defer repository.Close()
	return s.covers(repository.ObjectsDir())
}

func isGitDir(fsys fs.FS, dir string) bool {
	_, headErr := fs.Stat(fsys, path.Join(dir, "HEAD"))
	_, refsErr := fs.Stat(fsys, path.Join(dir, "refs"))
	return headErr == nil && (refsErr == nil || path.Base(dir) == ".git")
}

// repository scans a git directory.
func (s *scan) repository(source evidence.Source, dir string) error {
	whole := &file{path: source.File(dir).Path, medium: Git}
	if source.OnDisk == "" {
		return s.limit(whole, "is a git directory that is not on disk", true)
	}
	var size int64
	_ = source.Walk(path.Join(dir, "objects"), func(n evidence.Node) error { // the visit never fails
		if info, err := fs.Stat(source.FS, n.Name); err == nil && n.Type.IsRegular() {
			size += info.Size()
		}
		return nil
	})
	whole.at.Account = s.budget.Open(size)
	return s.objects(whole, filepath.Join(source.OnDisk, filepath.FromSlash(dir)))
}

// treeNames searches a tree of git. Each entry is a mode, a space, a name, a zero and an id.
func (s *scan) treeNames(f *file, r io.Reader) error {
	data, err := evidence.ReadAll(r)
	var names []string
	for len(data) > 0 {
		entry, rest, _ := bytes.Cut(data, []byte{0})
		_, name, _ := bytes.Cut(entry, []byte(" "))
		names, data = append(names, string(name)), rest[min(len(f.object.ID)/2, len(rest)):]
	}
	return cmp.Or(s.names(f, names...), err)
}
