// Package tree presents the audited tree as an fs.FS, with its git facts and
// its snapshot. It is the only importer of go-git.
package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Tree is the audited tree. It never follows a link out of itself, and never
// opens a FIFO or a device. It is safe for concurrent use.
type Tree struct {
	fs.FS
	// Dir is the absolute path of the tree, with links resolved.
	Dir string
	// Staged is set when FS shows the git index and not the working directory.
	Staged bool
	// Git is the repository that holds the tree; nil for a plain folder.
	Git *Repository
	// Volatile, if set, names the folders that need not be readable.
	Volatile func(name string) bool

	// prefix is Dir as the repository names it: "" or "sub/folder/".
	prefix   string
	root     *os.Root
	index    func() ([]indexEntry, error)
	files    func() ([]string, error)
	checkout func() (string, bool)
	// ahead waits for what is read before it is asked for.
	ahead sync.WaitGroup
}

// Open returns the working directory dir as a tree.
func Open(dir string) (*Tree, error) {
	t, err := locate(dir)
	if err != nil {
		return nil, err
	}
	if t.Git != nil && t.prefix != "" && t.disowned() {
		t.Git.Close()
		t.Git, t.prefix = nil, ""
		t.index = t.readIndex
	}
	t.FS = layers{disk{t.root}, sync.OnceValues(t.sparse)}
	return t, nil
}

// OpenStaged returns what the next commit will hold under dir.
func OpenStaged(dir string) (*Tree, error) {
	t, err := locate(dir)
	if err != nil {
		return nil, err
	}
	if err := t.stage(); err != nil {
		t.Close()
		return nil, err
	}
	t.ahead.Go(func() { t.checkout() }) // a hook is waited for, and every report has this
	return t, nil
}

func locate(dir string) (*Tree, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	t := new(Tree)
	t.index, t.files, t.checkout = sync.OnceValues(t.readIndex), sync.OnceValues(t.list), sync.OnceValues(t.compareWithHead)
	if t.Dir, err = filepath.EvalSymlinks(abs); err != nil {
		return nil, err
	}
	if t.Git, err = discover(t.Dir); err != nil {
		return nil, err
	}
	if t.Git != nil && t.Git.top != t.Dir {
		below, _ := Within(t.Git.top, t.Dir)
		t.prefix = below + "/"
	}
	t.root, err = os.OpenRoot(t.Dir)
	return t, err
}

func (t *Tree) stage() error {
	if t.Git == nil {
		return errors.New("not in a git repository, so nothing is staged; leave out --staged")
	}
	t.Git.useHookIndex()
	entries, err := t.index()
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(entries, func(e indexEntry) bool { return e.unmerged }); i >= 0 {
		return fmt.Errorf("%s has a merge conflict; resolve it and stage the result", entries[i].name)
	}
	staged := indexFS(t.Git.store, entries, func(e indexEntry) bool { return !e.intended })
	staged.worktree = disk{t.root}
	t.Staged, t.FS = true, staged
	return nil
}

// disowned reports whether the repository above the tree ignores all of it.
// Such a tree is a plain folder that happens to lie there.
func (t *Tree) disowned() bool {
	_, ignored := t.rulesAbove()
	if !ignored {
		return false
	}
	entries, err := t.index()
	return err == nil && len(entries) == 0
}

// sparse returns the tracked files that a sparse checkout leaves off the disk.
func (t *Tree) sparse() (fs.FS, error) {
	entries, err := t.index()
	if err != nil || t.Git == nil {
		return indexFS(nil, nil, nil), err
	}
	return indexFS(t.Git.store, entries, func(e indexEntry) bool { return e.skipped }), nil
}

// readIndex returns the entries under the tree, by their names in it.
func (t *Tree) readIndex() ([]indexEntry, error) {
	if t.Git == nil {
		return nil, nil
	}
	all, err := t.Git.readIndex()
	entries := all[:0]
	for _, e := range all {
		var inside bool
		if e.name, inside = strings.CutPrefix(e.name, t.prefix); inside {
			entries = append(entries, e)
		}
	}
	return entries, err
}

// Close releases the tree.
func (t *Tree) Close() error {
	t.ahead.Wait()
	if t.Git != nil {
		t.Git.Close()
	}
	return t.root.Close()
}

// Tracked lists the names in git's index, in lexical order; none in a plain folder.
func (t *Tree) Tracked() ([]string, error) {
	entries, err := t.index()
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.name
	}
	return slices.Compact(names), err
}

// Files lists, in lexical order, the regular files that belong to the project:
// those that git tracks or does not ignore, outside submodules. The caller must
// not change the slice.
func (t *Tree) Files() ([]string, error) { return t.files() }

func (t *Tree) list() ([]string, error) {
	tracked, err := t.Tracked()
	if err != nil {
		return nil, err
	}
	l := lister{Tree: t, tracked: tracked}
	var rules ignoreRules
	var ignored bool
	if !t.Staged {
		rules, ignored = t.rulesAbove()
	}
	if err := l.walk(".", rules, ignored); err != nil {
		return nil, err
	}
	slices.Sort(l.names)
	return l.names, nil
}

type lister struct {
	*Tree
	tracked, names []string
}

func (l *lister) walk(dir string, rules ignoreRules, ignored bool) error {
	entries, err := fs.ReadDir(l.FS, dir)
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) || l.Volatile != nil && l.Volatile(dir) {
			return nil
		}
		return err
	}
	for _, entry := range entries {
		switch {
		case l.Staged:
		case entry.Name() == ".git" && dir != "." && l.Git != nil && !l.tracksBelow(dir):
			return nil
		case entry.Name() == ignoreFile && entry.Type().IsRegular():
			rules = l.rulesIn(dir, rules)
		}
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.Name() == ".git":
		case entry.IsDir():
			if ignored := ignored || rules.match(l.prefix+name, true); !ignored || l.tracksBelow(name) {
				if err := l.walk(name, rules, ignored); err != nil {
					return err
				}
			}
		case (l.Staged || l.tracks(name) || !ignored && !rules.match(l.prefix+name, false)) && l.regular(name, entry):
			l.names = append(l.names, name)
		}
	}
	return nil
}

func (l *lister) tracks(name string) bool {
	_, found := slices.BinarySearch(l.tracked, name)
	return found
}

func (l *lister) tracksBelow(dir string) bool {
	i, _ := slices.BinarySearch(l.tracked, dir+"/")
	return i < len(l.tracked) && strings.HasPrefix(l.tracked[i], dir+"/")
}

// regular reports whether the entry is a file, or a link to one in the tree.
func (l *lister) regular(name string, entry fs.DirEntry) bool {
	if entry.Type() != fs.ModeSymlink {
		return entry.Type().IsRegular()
	}
	info, err := fs.Stat(l.FS, name)
	return err == nil && info.Mode().IsRegular()
}

// Rel returns the name in the tree of a path on disk, or false if it lies outside.
func (t *Tree) Rel(path string) (string, bool) {
	abs, err := filepath.Abs(path)
	if err != nil {
		return "", false
	}
	return Within(t.Dir, filepath.Join(Resolve(filepath.Dir(abs)), filepath.Base(abs)))
}

// Within returns the name of path below dir, or false if it lies elsewhere.
// Both must be resolved.
func Within(dir, path string) (string, bool) {
	rel, err := filepath.Rel(dir, path)
	return filepath.ToSlash(rel), err == nil && filepath.IsLocal(rel)
}

// Resolve makes a path absolute and resolves the links in as much of it as exists.
func Resolve(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if dir := filepath.Dir(path); dir != path {
		return filepath.Join(Resolve(dir), filepath.Base(path))
	}
	return path
}
