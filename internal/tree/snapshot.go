package tree

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/zeebo/xxh3"
)

// Snapshot is the state of some files and folders, to be verified later. It
// follows no link below the paths that it is given.
type Snapshot struct {
	// Skip, if not empty, is a resolved path that the snapshot leaves out.
	Skip string

	roots []*root
}

// NewSnapshot returns a snapshot of nothing.
func NewSnapshot() *Snapshot { return new(Snapshot) }

// root is one path that was added, with everything below it.
type root struct {
	shown, path string
	// gitDir is set when the root is itself a git directory.
	gitDir bool
	stamps map[string]stamp
}

// stamp is what tells one state of a file from another.
type stamp struct {
	metadata
	target string
	// digest is taken only where the metadata could stay the same through a write.
	digest xxh3.Uint128
	// unreadable is why a folder could not be listed, or a file examined.
	unreadable error
}

type metadata struct {
	mode              fs.FileMode
	size              int64
	inode, owner      uint64
	modified, changed int64
}

// Add records a file or folder, which need not exist, unless the snapshot
// covers it already. shown is how changes will spell it.
func (s *Snapshot) Add(shown, path string) { s.add(shown, Resolve(path), false) }

func (s *Snapshot) add(shown, path string, gitDir bool) {
	if s.Covers(path) {
		return
	}
	r := &root{shown: filepath.ToSlash(shown), path: path, gitDir: gitDir}
	r.stamps = s.scan(r, nil)
	s.roots = append(s.roots, r)
}

// AddTree records the tree and its git directory, wherever that lies. Of a
// staged tree it records only the index.
func (s *Snapshot) AddTree(t *Tree) {
	spell := func(path string) string {
		rel, err := filepath.Rel(t.Dir, path)
		if err != nil {
			return path
		}
		return rel
	}
	if t.Staged {
		s.add(spell(t.Git.indexFile), Resolve(t.Git.indexFile), false)
		return
	}
	s.add(".", t.Dir, false)
	switch {
	case t.Git == nil:
	case t.prefix == "":
		s.add(spell(t.Git.common), t.Git.common, true)
	default:
		// The rest of the repository is not the tree's, but these govern it.
		for _, name := range []string{"config", "hooks"} {
			s.Add(spell(filepath.Join(t.Git.common, name)), filepath.Join(t.Git.common, name))
		}
	}
}

// Covers reports whether a resolved path lies in what the snapshot records.
func (s *Snapshot) Covers(path string) bool {
	return slices.ContainsFunc(s.roots, func(r *root) bool {
		_, inside := Within(r.path, path)
		return inside
	})
}

// Locate returns how the snapshot spells an open file, if it records it.
func (s *Snapshot) Locate(info fs.FileInfo) (shown string, found bool) {
	if !info.Mode().IsRegular() {
		return "", false
	}
	inode := describe(info).inode
	for _, r := range s.roots {
		for name, stamp := range r.stamps {
			if stamp.inode != inode || !stamp.mode.IsRegular() {
				continue
			}
			if other, err := os.Stat(filepath.Join(r.path, name)); err == nil && os.SameFile(info, other) {
				return path.Join(r.shown, name), true
			}
		}
	}
	return "", false
}

// Unreadable is a path whose state is unknown.
type Unreadable struct {
	Path string
	Err  error
}

// Unreadable lists what the snapshot could not record, in lexical order.
func (s *Snapshot) Unreadable() []Unreadable {
	var all []Unreadable
	for _, r := range s.roots {
		for name, stamp := range r.stamps {
			if stamp.unreadable != nil {
				all = append(all, Unreadable{path.Join(r.shown, name), stamp.unreadable})
			}
		}
	}
	slices.SortFunc(all, func(a, b Unreadable) int { return cmp.Compare(a.Path, b.Path) })
	return all
}

// Change is one difference from the snapshot.
type Change struct {
	Path string
	Kind ChangeKind
}

// ChangeKind says what happened to a path.
type ChangeKind string

// The kinds of change.
const (
	Created  ChangeKind = "created"
	Removed  ChangeKind = "removed"
	Modified ChangeKind = "modified"
	Replaced ChangeKind = "replaced"
	Relinked ChangeKind = "relinked"
	NewMode  ChangeKind = "mode-changed"
	Hidden   ChangeKind = "unreadable"
)

// Verification is the comparison of a snapshot with the present.
type Verification struct {
	// Examined counts the paths in the snapshot.
	Examined int
	// Changes is in lexical order.
	Changes []Change
}

// Verify compares the snapshot with the present.
func (s *Snapshot) Verify() Verification {
	var v Verification
	for _, r := range s.roots {
		v.Examined += len(r.stamps)
		now := s.scan(r, r.stamps)
		for name, before := range r.stamps {
			after, exists := now[name]
			if kind := before.compare(after, exists); kind != "" {
				v.Changes = append(v.Changes, Change{path.Join(r.shown, name), kind})
			}
			delete(now, name)
		}
		for name := range now {
			v.Changes = append(v.Changes, Change{path.Join(r.shown, name), Created})
		}
	}
	slices.SortFunc(v.Changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	v.Changes = slices.Compact(v.Changes)
	return v
}

func (before stamp) compare(after stamp, exists bool) ChangeKind {
	switch {
	case !exists:
		return Removed
	case before.mode.Type() != after.mode.Type():
		return Replaced
	case before.target != after.target:
		return Relinked
	case before.mode != after.mode || before.owner != after.owner:
		return NewMode
	case before.unreadable == nil && after.unreadable != nil:
		return Hidden
	case before.metadata != after.metadata || before.digest != after.digest:
		return Modified
	}
	return ""
}
