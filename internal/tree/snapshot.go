package tree

import (
	"cmp"
	"errors"
	"fmt"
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

	roots    []*root
	maxFiles int64
}

// NewSnapshot returns a snapshot of nothing.
func NewSnapshot() *Snapshot { return &Snapshot{maxFiles: maxFiles} }

// root is one path that was added, with everything below it.
type root struct {
	shown, path string
	// inGit is the root's name in a git directory, if it is one or lies in one.
	inGit  string
	stamps map[string]stamp
}

// stamp is what tells one state of a file from another.
type stamp struct {
	metadata
	target string
	// index is the content of a git index.
	index string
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
func (s *Snapshot) Add(shown, path string) { s.add(shown, Resolve(path), "") }

func (s *Snapshot) add(shown, path, inGit string) {
	if s.Covers(path) {
		return
	}
	r := &root{shown: filepath.ToSlash(shown), path: path, inGit: inGit}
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
		s.add(spell(t.Git.indexFile), Resolve(t.Git.indexFile), "index")
		return
	}
	s.add(".", t.Dir, "")
	switch {
	case t.Git == nil:
	case t.prefix == "":
		s.add(spell(t.Git.common), t.Git.common, ".")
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

// Locate returns, in lexical order, those of the open files that the snapshot records.
func (s *Snapshot) Locate(files ...fs.FileInfo) []string {
	var found []string
	for _, file := range files {
		if !file.Mode().IsRegular() {
			continue
		}
		inode := describe(file).inode
		s.each(func(r *root, name string, st stamp) {
			if st.inode != inode || !st.mode.IsRegular() {
				return
			}
			if other, err := os.Stat(filepath.Join(r.path, name)); err == nil && os.SameFile(file, other) {
				found = append(found, path.Join(r.shown, name))
			}
		})
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Complete returns an error if the state of a path that is not volatile could
// not be recorded. A file need not be readable for that; a folder must be.
func (s *Snapshot) Complete(volatile func(name string) bool) error {
	var first string
	var cause error
	s.each(func(r *root, name string, st stamp) {
		if st.unreadable == nil {
			return
		}
		if name = path.Join(r.shown, name); !volatile(name) && (cause == nil || name < first) {
			first, cause = name, cmp.Or(errors.Unwrap(st.unreadable), st.unreadable)
		}
	})
	if cause != nil {
		return fmt.Errorf("snapshot %s: %w; fix that, or declare it volatile with --volatile", first, cause)
	}
	return nil
}

func (s *Snapshot) each(visit func(r *root, name string, st stamp)) {
	for _, r := range s.roots {
		for name, st := range r.stamps {
			visit(r, name, st)
		}
	}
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
			if before.index != after.index && sameEntries(filepath.Dir(filepath.Join(r.path, name)), before.index, after.index) {
				after.index = before.index
			}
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
	case before.metadata != after.metadata || before.digest != after.digest || before.index != after.index:
		return Modified
	}
	return ""
}

// Explain returns the kind as the start of a sentence.
func (k ChangeKind) Explain() string {
	switch k {
	case Modified:
		return "was written to or touched"
	case Replaced:
		return "became another type of file"
	case Relinked:
		return "was pointed at another target"
	case NewMode:
		return "got another mode or owner"
	case Hidden:
		return "became unreadable"
	}
	return "was " + string(k)
}
