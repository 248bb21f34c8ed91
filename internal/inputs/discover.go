package inputs

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Discover looks in the audited tree for memory that no export names.
// The project's own Engram store is found even if git ignores it.
func (in *Set) Discover(ctx context.Context) error {
	if in.Tree == nil {
		return nil
	}
	names, err := in.Tree.Files()
	if err != nil {
		return err
	}
	nested := engram.RootsAmong(in.Tree.FS, names)
	roots := slices.Concat(engram.RootsAt(in.Tree.FS), nested)
	roots = slices.DeleteFunc(roots, func(root string) bool { return tree.MatchesAny(in.Config.Exclude, root) })
	slices.Sort(roots)
	for _, root := range slices.Compact(roots) {
		source, err := in.TreeSource("export", root)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(slices.Concat(in.Exports, in.Before, in.Found), func(named evidence.Source) bool { return covers(named, source) }) {
			in.Found = append(in.Found, source)
		}
	}
	return in.discoverFiles(ctx, names, nested)
}

// covers reports whether reading the named source reads the store too.
func covers(named, store evidence.Source) bool {
	if !named.IsDir() {
		return false
	}
	rel, inside := strings.CutPrefix(store.Path+"/", strings.TrimPrefix(named.Path+"/", "./"))
	if named.OnDisk != "" && store.OnDisk != "" {
		rel, inside = tree.Within(tree.Resolve(named.OnDisk), tree.Resolve(store.OnDisk))
	}
	roots := engram.RootsAt(named.FS)
	return inside && (len(roots) == 0 || slices.Contains(roots, path.Clean(rel)))
}

// Repo returns the audited tree as the readers of its code see it.
func (in *Set) Repo() (wiring.Repo, error) {
	files, err := in.Tree.Files()
	return wiring.Repo{FS: in.Tree.FS, Files: files}, err
}
