// Package tree presents the audited tree as an fs.FS, with its git facts and
// its snapshot. It is the only importer of go-git.
package tree

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Tree is the audited tree. It never follows a link out of itself.
type Tree struct {
	fs.FS
	// Dir is the absolute path of the tree, with links resolved.
	Dir string
	// Staged is set when FS shows the git index and not the working directory.
	Staged bool

	root *os.Root
}

// Open returns the working directory dir as a tree.
func Open(dir string) (*Tree, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if abs, err = filepath.EvalSymlinks(abs); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(abs)
	if err != nil {
		return nil, err
	}
	return &Tree{FS: root.FS(), Dir: abs, root: root}, nil
}

// Close releases the tree.
func (t *Tree) Close() error { return t.root.Close() }

// Files lists, in lexical order, the regular files that belong to the project.
func (t *Tree) Files() ([]string, error) {
	var names []string
	err := fs.WalkDir(t.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Type().IsRegular():
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// Rel returns the name in the tree of a path on disk, or false if it lies outside.
func (t *Tree) Rel(path string) (string, bool) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", false
	}
	if dir, err := filepath.EvalSymlinks(filepath.Dir(abs)); err == nil {
		abs = filepath.Join(dir, filepath.Base(abs))
	}
	rel, err := filepath.Rel(t.Dir, abs)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}
