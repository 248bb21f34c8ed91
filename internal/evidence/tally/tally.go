// Package tally counts what the counters of a baseline name in a tree: files by
// glob, and entries at a JSON pointer.
package tally

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Files counts the files that match a glob.
type Files struct {
	glob string
	// leaf is set for a glob that looks at the last part of a name alone, which is quicker to match.
	leaf   string
	except []string

	// folders holds the counts of committed folders, so that a commit costs only what it changed.
	folders map[folder]int
}

type folder struct{ name, id string }

// NewFiles returns a counter that leaves out the names in except. One that ends in a slash is a folder.
func NewFiles(glob string, except ...string) *Files {
	f := &Files{glob: path.Clean(glob), except: except, folders: map[folder]int{}}
	if leaf, anywhere := strings.CutPrefix(f.glob, "**/"); anywhere && !strings.Contains(leaf, "/") {
		f.leaf = leaf
	}
	return f
}

// Among counts the matches among names.
func (f *Files) Among(names ...string) (n int) {
	for _, name := range names {
		glob, subject := f.glob, name
		if f.leaf != "" {
			glob, subject = f.leaf, path.Base(name)
		}
		if doublestar.MatchUnvalidated(glob, subject) && !slices.ContainsFunc(f.except, func(except string) bool {
			return name == except || strings.HasSuffix(except, "/") && strings.HasPrefix(name, except)
		}) {
			n++
		}
	}
	return n
}

// Base returns the deepest folder that holds all that the glob can match.
func (f *Files) Base() string {
	base, _ := doublestar.SplitPattern(f.glob)
	return base
}

// maxFolders bounds the counting in commits. A few git objects can spell billions of paths.
const maxFolders = 200_000

// Committed counts the matches below a folder of a commit.
func (f *Files) Committed(files fs.FS, dir string) (n int, err error) {
	if len(f.folders) > maxFolders {
		return 0, fmt.Errorf("the commits hold more than the limit of %d folders", maxFolders)
	}
	entries, err := fs.ReadDir(files, dir)
	if err != nil {
		return 0, err
	}
	for _, entry := range entries {
		at := folder{path.Join(dir, entry.Name()), tree.ObjectID(entry)}
		if !entry.IsDir() {
			n += f.Among(at.name)
			continue
		}
		if _, known := f.folders[at]; !known {
			if f.folders[at], err = f.Committed(files, at.name); err != nil {
				return 0, err
			}
		}
		n += f.folders[at]
	}
	return n, nil
}

// Entries counts the elements or members at an RFC 6901 pointer; 0 if nothing is there.
func Entries(text []byte, pointer string) (int, error) {
	v, err := jsontree.Parse(string(text))
	if err != nil {
		return 0, err
	}
	for _, token := range strings.Split(pointer, "/")[1:] {
		if v.Kind() != jsontree.Array {
			v = v.Get(strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~"))
		} else if i, err := strconv.Atoi(token); err == nil && i >= 0 && i < v.Len() {
			v = slices.Collect(v.Elements())[i]
		} else {
			return 0, nil
		}
	}
	if v.IsSet() && v.Kind() != jsontree.Array && v.Kind() != jsontree.Object {
		return 0, errors.New("the pointer leads to neither an array nor an object")
	}
	return v.Len(), nil
}
