package tree

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
)

// Matches reports whether a glob names a path or a folder above it.
func Matches(glob, name string) bool {
	for glob = path.Clean(filepath.ToSlash(glob)); glob != name && !doublestar.MatchUnvalidated(glob, name); name = path.Dir(name) {
		if name == path.Dir(name) || path.Dir(name) == "." {
			return false
		}
	}
	return true
}

// MatchesAny is [Matches] for any of several globs.
func MatchesAny(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return Matches(glob, name) })
}
