package tree

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Exits returns the links that lead out of the snapshot, so that a write through
// one goes unseen: first those to folders, then the rest, each in lexical order.
func (s *Snapshot) Exits() []string {
	var folders, rest []string
	s.each(func(r *root, name string, st stamp) {
		if st.mode.Type() != fs.ModeSymlink {
			return
		}
		link := filepath.Join(r.path, name)
		target, err := filepath.EvalSymlinks(link)
		if err != nil { // a write may yet create the target
			target = Resolve(beside(filepath.Dir(link), st.target))
		}
		switch info, err := os.Stat(target); {
		case s.Covers(target):
		case err == nil && info.IsDir():
			folders = append(folders, path.Join(r.shown, name))
		case err != nil || info.Mode().IsRegular():
			rest = append(rest, path.Join(r.shown, name))
		}
	})
	slices.Sort(folders)
	slices.Sort(rest)
	return append(slices.Compact(folders), slices.Compact(rest)...)
}

// Count returns how many of the recorded paths match.
func (s *Snapshot) Count(match func(name string) bool) (n int) {
	s.each(func(r *root, name string, _ stamp) {
		if match(path.Join(r.shown, name)) {
			n++
		}
	})
	return n
}

// Share is how much of something is watched, that is, not declared volatile.
type Share struct{ watched, all int64 }

func (s *Share) add(weight int64, volatile bool) {
	if s.all += weight; !volatile {
		s.watched += weight
	}
}

// Negligible reports whether less than a tenth is watched.
func (s Share) Negligible() bool { return s.watched*10 < s.all }

// WatchedBytes weighs the recorded files at or below some paths on disk by their
// size, so that a lock file cannot stand for the database beside it.
func (s *Snapshot) WatchedBytes(volatile func(name string) bool, paths ...string) (share Share) {
	weighed := map[string]bool{}
	for _, onDisk := range paths {
		weighed[Resolve(onDisk)] = true
	}
	s.each(func(r *root, name string, st stamp) {
		if !st.mode.IsRegular() {
			return
		}
		at := filepath.Join(r.path, name)
		for !weighed[at] && at != filepath.Dir(at) {
			at = filepath.Dir(at)
		}
		if weighed[at] {
			share.add(st.size+1, volatile(path.Join(r.shown, name)))
		}
	})
	return share
}

// WatchedFiles weighs the project's files by their number and, if that is negligible, by their
// size: neither one large log nor many small ones outweigh the rest. The files named in own stand for nothing.
func (t *Tree) WatchedFiles(volatile func(name string) bool, own ...string) (Share, error) {
	names, err := t.Files()
	weigh := func(weight func(name string) int64) (share Share) {
		for _, name := range names {
			if !slices.Contains(own, name) {
				share.add(weight(name), volatile(name))
			}
		}
		return share
	}
	if share := weigh(func(string) int64 { return 1 }); !share.Negligible() {
		return share, err
	}
	return weigh(func(name string) int64 {
		info, err := fs.Stat(t.FS, name)
		if err != nil { // a volatile file may be gone by now
			return 1
		}
		return info.Size() + 1
	}), err
}
