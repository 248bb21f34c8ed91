package evidence

import "io/fs"

// IsEmpty reports whether the source is an empty file, or a folder with none but empty ones.
// What cannot be looked at is not known to be empty.
func (s Source) IsEmpty() bool {
	empty := s.FS != nil
	_ = s.Walk(s.Name, func(n Node) error { // the visit returns no error of its own
		if n.Err == nil && n.Type.IsDir() {
			return nil
		}
		if info, err := fs.Stat(s.FS, n.Name); err != nil || !info.Mode().IsRegular() || info.Size() > 0 {
			empty = false
			return fs.SkipAll
		}
		return nil
	})
	return empty
}
