package tree

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// layers is one file system, completed by what only a second one has.
type layers struct {
	upper fs.FS
	lower func() (fs.FS, error)
}

func (l layers) Open(name string) (fs.File, error)      { return either(l, name, fs.FS.Open) }
func (l layers) Stat(name string) (fs.FileInfo, error)  { return either(l, name, fs.Stat) }
func (l layers) Lstat(name string) (fs.FileInfo, error) { return either(l, name, fs.Lstat) }
func (l layers) ReadLink(name string) (string, error)   { return either(l, name, fs.ReadLink) }

func (l layers) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(l.upper, name)
	if absent(err) {
		return inLower(l, name, fs.ReadDir)
	} else if err != nil {
		return nil, err
	}
	more, err := inLower(l, name, fs.ReadDir)
	if err != nil && !absent(err) {
		return nil, err
	}
	entries = append(entries, more...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}

// either repeats in the lower layer an operation that found nothing in the upper.
func either[T any](l layers, name string, op func(fs.FS, string) (T, error)) (T, error) {
	result, err := op(l.upper, name)
	if absent(err) {
		return inLower(l, name, op)
	}
	return result, err
}

func inLower[T any](l layers, name string, op func(fs.FS, string) (T, error)) (none T, err error) {
	lower, err := l.lower()
	if err != nil {
		return none, err
	}
	return op(lower, name)
}

func absent(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// Whole returns the tree completed by the files on disk that the index lacks:
// the untracked, the ignored and those in submodules.
func (t *Tree) Whole() fs.FS {
	return layers{t.FS, func() (fs.FS, error) { return disk{t.root}, nil }}
}

// InSubmodule reports whether a name is a submodule, or lies in one.
func (t *Tree) InSubmodule(name string) bool {
	entries, _ := t.index() // an index that cannot be read has stopped the audit
	return slices.ContainsFunc(entries, func(e indexEntry) bool {
		return e.mode == filemode.Submodule && strings.HasPrefix(name+"/", e.name+"/")
	})
}

// Unstaged lists the files and folders on disk below a staged folder that the index lacks, up to a limit.
func (t *Tree) Unstaged(dir string, limit int) (names []string) {
	entries, _ := disk{t.root}.ReadDir(dir) // a file, or a folder that is not on disk, has none
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch _, err := fs.Lstat(t.FS, name); {
		case len(names) == limit || entry.Name() == ".git":
		case err != nil:
			names = append(names, name)
		case entry.IsDir():
			names = append(names, t.Unstaged(name, limit-len(names))...)
		}
	}
	return names
}
