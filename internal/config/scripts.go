package config

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"gopkg.in/yaml.v3"
)

// Scripts says which files are verification scripts, and what may run them (0.5a).
// Its paths and globs start at the top of the audited tree.
type Scripts struct {
	// Include replaces the default names of scripts.
	Include Globs `yaml:"include"`
	// Exclude takes files out of the scripts and the default entry points.
	Exclude Globs `yaml:"exclude"`
	// EntryPoints replaces the default entry points. Each is a glob with an optional ":target".
	EntryPoints Globs `yaml:"entry_points"`
	// Standalone maps a script to the document that says when it is run.
	Standalone map[string]string `yaml:"standalone"`
}

// Globs is a [List] of globs that start at the top of the audited tree.
type Globs []string

// UnmarshalYAML refuses what is no such glob.
func (g *Globs) UnmarshalYAML(node *yaml.Node) error {
	if err := (*List)(g).UnmarshalYAML(node); err != nil {
		return err
	}
	for _, glob := range *g {
		if glob == "" || !fs.ValidPath(path.Clean(glob)) || !isGlob(glob) {
			return fmt.Errorf("holds %q, which is not a glob within the audited tree, such as scripts/**/*.py, with at most %d pairs of braces", glob, maxBraces)
		}
	}
	return nil
}

// maxBraces bounds the braces of a glob, each of which multiplies the work of matching.
const maxBraces = 8

func isGlob(text string) bool {
	return doublestar.ValidatePattern(text) && strings.Count(text, "{") <= maxBraces
}
