package evidence

import (
	"io/fs"
	"slices"
)

// Rereadable returns the sources that can be read twice, which a pipe cannot.
func Rereadable(sources []Source) []Source {
	return slices.DeleteFunc(slices.Clone(sources), func(s Source) bool {
		if s.FS == nil {
			return true
		}
		info, err := fs.Stat(s.FS, s.Name)
		return err == nil && !info.IsDir() && !info.Mode().IsRegular()
	})
}
