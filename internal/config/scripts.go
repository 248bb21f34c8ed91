package config

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Scripts says which files are verification scripts, and what may run them (0.5a).
// Its paths and globs start at the top of the audited tree.
type Scripts struct {
	// Include replaces the default names of scripts.
	Include List `yaml:"include"`
	// Exclude takes files out of the scripts and the default entry points.
	Exclude List `yaml:"exclude"`
	// EntryPoints replaces the default entry points. Each is a glob with an optional ":target".
	EntryPoints List `yaml:"entry_points"`
	// Standalone maps a script to the document that says when it is run.
	Standalone map[string]string `yaml:"standalone"`
}

func (s *Scripts) validate() error {
	globs := slices.Concat(s.Include, s.Exclude)
	for _, entry := range s.EntryPoints {
		glob, _, _ := strings.Cut(entry, ":")
		globs = append(globs, glob)
	}
	return validateTreeGlobs(globs)
}

func validateTreeGlobs(globs []string) error {
	const maxBraces = 8 // each one multiplies the work of matching
	for _, glob := range globs {
		if glob == "" || !fs.ValidPath(path.Clean(glob)) || !doublestar.ValidatePattern(glob) || strings.Count(glob, "{") > maxBraces {
			return fmt.Errorf("%q is not a glob within the audited tree, such as scripts/**/*.py, with at most %d pairs of braces", glob, maxBraces)
		}
	}
	return nil
}
