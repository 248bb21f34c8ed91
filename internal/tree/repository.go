package tree

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/filemode"
	gitconfig "github.com/go-git/go-git/v5/plumbing/format/config"
)

// Repository is a git repository, read with go-git where that sees all of it
// and with git's own plumbing where it does not.
type Repository struct {
	// top is the working directory, gitDir holds its HEAD and index, and
	// common holds what linked worktrees share.
	top, gitDir, common string
	indexFile           string
	// idSize is the length of an object id in bytes.
	idSize int
	store  store
}

// store reads a repository's objects.
type store interface {
	// head returns the id of the commit checked out; "" before the first commit.
	head() (string, error)
	// read lends one object to use, which must not call the store.
	read(id string, use func(Object) error) error
	each(ctx context.Context, use func(Object) error) error
	close()
}

// Object is one git object, valid during the call that it is passed to.
type Object struct {
	ID string
	// Kind is "blob", "tree", "commit" or "tag".
	Kind string
	Size int64
	io.Reader
}

// errAbsent marks an object that a partial or damaged clone does not hold.
var errAbsent = errors.New("not in this clone, which is partial or damaged; fetch it in full")

type indexEntry struct {
	name, id string
	mode     filemode.FileMode
	// intended marks `git add -N`, and skipped a file outside a sparse checkout.
	unmerged, intended, skipped bool
	// seen is the file as git last saw it on disk, where the index's format is known.
	seen sighting
}

type sighting struct {
	size     uint32
	modified int64
}

// discover returns the repository whose working directory holds dir, or nil.
func discover(dir string) (*Repository, error) {
	for {
		r, err := OpenRepository(filepath.Join(dir, ".git"))
		if !errors.Is(err, ErrNoRepository) {
			return r, err
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return nil, nil
		}
		dir = parent
	}
}

// ErrNoRepository says that a path is not a git directory.
var ErrNoRepository = errors.New("not a git repository")

// OpenRepository opens a git directory, bare or not, or the .git file that points to one.
func OpenRepository(dotGit string) (*Repository, error) {
	r := &Repository{top: filepath.Dir(dotGit), gitDir: dotGit, idSize: 20}
	linked := false
	if info, err := os.Stat(dotGit); err == nil && info.Mode().IsRegular() {
		text, err := readSmall(dotGit)
		if err != nil {
			return nil, err
		}
		if text, linked = strings.CutPrefix(text, "gitdir:"); linked {
			r.gitDir = beside(r.top, strings.TrimSpace(text))
		}
	}
	switch _, err := os.Lstat(filepath.Join(r.gitDir, "HEAD")); {
	case err != nil && linked:
		return nil, fmt.Errorf("%s points to a git directory that cannot be read; make that available too, or audit a full clone", dotGit)
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil:
		return nil, ErrNoRepository
	}
	r.gitDir = Resolve(r.gitDir)
	r.common, r.indexFile = r.gitDir, filepath.Join(r.gitDir, "index")
	if text, err := readSmall(filepath.Join(r.gitDir, "commondir")); err == nil {
		r.common = Resolve(beside(r.gitDir, strings.TrimSpace(text)))
	}
	settings, err := readSettings(filepath.Join(r.common, "config"))
	if errors.Is(err, errSpecial) {
		return nil, err
	}
	extensions := settings.Section("extensions")
	if extensions.Option("objectformat") == "sha256" {
		r.idSize = 32
	}
	if err != nil || r.idSize != 20 || extensions.Option("refstorage") != "" || r.hasHiddenObjects() {
		r.store = &plumbingStore{Repository: r}
	} else {
		r.store = newNativeStore(r)
	}
	return r, nil
}

// hasHiddenObjects reports whether there are objects where go-git does not look.
func (r *Repository) hasHiddenObjects() bool {
	if _, err := os.Lstat(filepath.Join(r.common, "objects", "info", "alternates")); err == nil {
		return true
	}
	packs, _ := os.ReadDir(filepath.Join(r.common, "objects", "pack"))
	for _, pack := range packs {
		if strings.HasSuffix(pack.Name(), ".pack") && !strings.HasPrefix(pack.Name(), "pack-") {
			return true
		}
	}
	return false
}

// useHookIndex reads the index that git names to a hook of this repository.
// Under `git commit -a` and `git commit PATH` that is not the usual one.
func (r *Repository) useHookIndex() {
	named := os.Getenv("GIT_INDEX_FILE")
	if named == "" {
		return
	}
	named = Resolve(beside(r.top, named))
	_, ours := Within(r.gitDir, named)
	if _, here := Within(r.top, Resolve(".")); ours || here {
		r.indexFile = named
	}
}

func (r *Repository) readIndex() (entries []indexEntry, err error) {
	file, err := openPlain(r.indexFile, os.Stat, os.OpenFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("read git's index: %w", err)
	}
	defer file.Close()
	if r.idSize == 20 {
		if entries, err = decodeIndex(file); err == nil {
			return entries, nil
		}
	}
	// A split or sparse index, one without a checksum, or a damaged one.
	if entries, err = r.listIndex(); err != nil {
		return nil, fmt.Errorf("read git's index: %w", err)
	}
	return entries, nil
}

// Head returns the id of the commit checked out; "" before the first commit.
func (r *Repository) Head() (string, error) {
	id, err := r.store.head()
	if err != nil {
		return "", fmt.Errorf("read git's HEAD: %w", err)
	}
	return id, nil
}

// Objects hands use every object in the store, reachable or not, in no fixed
// order and perhaps more than once. use must not call the repository.
func (r *Repository) Objects(ctx context.Context, use func(Object) error) error {
	return r.store.each(ctx, use)
}

// ObjectsDir returns the folder that holds the objects.
func (r *Repository) ObjectsDir() string { return filepath.Join(r.common, "objects") }

// Close releases the repository.
func (r *Repository) Close() { r.store.close() }

func readObject(s store, id string) (text string, err error) {
	err = s.read(id, func(o Object) error {
		text, err = readAll(o, "git object "+id)
		return err
	})
	return text, err
}

// readSettings reads a git config without its includes. The result is never nil.
func readSettings(file string) (*gitconfig.Config, error) {
	settings := gitconfig.New()
	text, err := readSmall(file)
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	return settings, gitconfig.NewDecoder(strings.NewReader(text)).Decode(settings)
}

func beside(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}
