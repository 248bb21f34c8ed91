package residue

import (
	"cmp"
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/internal/tree"
)

// GitObject is an object of a repository that holds some of an item.
type GitObject struct {
	// Kind is "blob", "commit" or "tag".
	Kind, ID string
	// Path is one under which a blob was committed. It is empty for one that was only staged.
	Path string
}

// gitDir names a repository by the file on disk, and by its place in that file if it is an archive.
type gitDir struct{ path, member string }

// nameBlobs gives each hit in a repository the path of its blob, so that one rewrite of the history can remove them all.
func nameBlobs(ctx context.Context, hits []Hit, onDisk map[gitDir]string) {
	blobs := map[gitDir]map[string]bool{}
	for _, hit := range hits {
		if dir := (gitDir{hit.Path, hit.repository}); len(hit.History) > 0 {
			if blobs[dir] == nil {
				blobs[dir] = map[string]bool{}
			}
			blobs[dir][hit.History[0].ID] = true
		}
	}
	paths := map[gitDir]map[string]string{}
	for dir, ids := range blobs {
		// The scan has reported what cannot be read. A blob without its path is still named by its id.
		if repository, err := tree.OpenRepository(onDisk[dir]); err == nil {
			paths[dir], _ = repository.BlobPaths(ctx, ids)
			repository.Close()
		}
	}
	for _, hit := range hits {
		for i, object := range hit.History {
			hit.History[i].Path = paths[gitDir{hit.Path, hit.repository}][object.ID]
		}
	}
}

// orderHistory sorts the objects by path, and drops those that were met twice.
func orderHistory(objects []GitObject) []GitObject {
	slices.SortFunc(objects, func(a, b GitObject) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.ID, b.ID)) })
	return slices.Compact(objects)
}
