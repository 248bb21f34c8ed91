package tree

import (
	"io/fs"
	"sync"
)

// Changed returns a test for the files of a staged tree that the last commit
// lacks, or has with other content. Where that commit cannot be read, all count as changed.
func (t *Tree) Changed() func(name string) bool {
	last := sync.OnceValue(func() (files fs.FS) {
		// A history that is cut short, as this one is on purpose, still yields its first state.
		_ = t.History([]string{"."}, 1, func(r Revision) bool {
			files = r.Files
			return false
		})
		return files
	})
	idIn := func(files fs.FS, name string) string {
		if info, err := fs.Lstat(files, name); err == nil {
			if n, ok := info.(*node); ok {
				return n.id
			}
		}
		return ""
	}
	return func(name string) bool { return last() == nil || idIn(t.FS, name) != idIn(last(), name) }
}
