package cli

import (
	"errors"
	"os"
	"path/filepath"
)

// locate is a [report.Locator]. A finding's path starts at DIR or, if a flag
// gave it, at the working directory. A CI job runs in the repository's root.
func (f *reporting) locate(path string) string {
	if path == "" {
		return ""
	}
	for _, file := range []string{filepath.Join(f.dir, path), path} {
		if info, err := os.Lstat(file); err != nil || info.IsDir() {
			continue
		}
		for _, root := range []string{".", f.dir} {
			if rel, inside := below(root, file); inside {
				return rel
			}
		}
	}
	return ""
}

// below returns the path of file from root, if it lies there.
func below(root, file string) (string, bool) {
	root, rootErr := filepath.Abs(root)
	file, fileErr := filepath.Abs(file)
	rel, err := filepath.Rel(root, file)
	return filepath.ToSlash(rel), errors.Join(rootErr, fileErr, err) == nil && filepath.IsLocal(rel)
}
