package tree

import (
	"context"
	"path"
	"strings"
)

// BlobPaths returns a path under which each of these blobs was committed, in
// any commit, reachable or not. A blob that was only staged has none.
func (r *Repository) BlobPaths(ctx context.Context, blobs map[string]bool) (map[string]string, error) {
	type entry struct{ parent, name string }
	// Objects come in no fixed order, so of the trees that hold an object the least is kept.
	holders := map[string]entry{}
	err := r.Objects(ctx, func(o Object) error {
		if o.Kind != "tree" {
			return nil
		}
		text, err := readAll(o, "git object "+o.ID)
		if err != nil {
			return err
		}
		children, err := parseTree(nil, text, len(o.ID)/2)
		for _, child := range children {
			if old, known := holders[child.id]; (child.IsDir() || blobs[child.id]) && (!known || o.ID < old.parent) {
				holders[child.id] = entry{o.ID, strings.Clone(child.name)}
			}
		}
		return err
	})
	paths := map[string]string{}
	for blob := range blobs {
		for at, held := holders[blob]; held && len(paths[blob]) < maxName; at, held = holders[at.parent] {
			paths[blob] = path.Join(at.name, paths[blob])
		}
	}
	return paths, err
}
