package evidence

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
)

// placeholders are what git and file managers leave in a folder that has nothing else.
var placeholders = []string{".gitkeep", ".keep", ".gitignore", ".DS_Store", "Thumbs.db", "desktop.ini"}

// IsEmpty reports whether the source is a blank file, or a folder with none but blank ones and placeholders.
// What cannot be looked at is not known to be empty.
func (s Source) IsEmpty() bool {
	empty := s.FS != nil
	_ = s.Walk(s.Name, func(n Node) error { // the visit returns no error of its own
		if n.Err == nil && n.Type.IsDir() || holdsNothing(s.FS, n.Name) {
			return nil
		}
		empty = false
		return fs.SkipAll
	})
	return empty
}

func holdsNothing(fsys fs.FS, name string) bool {
	const longestBlank = 512
	info, err := fs.Stat(fsys, name)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return false
	case info.Size() == 0 || slices.Contains(placeholders, path.Base(name)):
		return true
	case info.Size() > longestBlank:
		return false
	}
	text, err := fs.ReadFile(fsys, name)
	return err == nil && len(bytes.TrimSpace(text)) == 0
}
