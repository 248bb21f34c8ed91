package inputs

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/checks/readonly"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Volatile holds the declarations of paths that the live system changes by
// itself. Each is an exception, with names not yet masked.
type Volatile []exceptions.Exception

func (in *Set) declareVolatile() {
	for _, v := range in.Config.ReadOnly.Volatile {
		e := exceptions.Exception{Check: readonly.Changed.ID, Path: v.Path, Reason: v.Reason, Owner: v.Owner, Expires: v.Expires.Text, Status: exceptions.Applied}
		if in.Options.NoExceptions {
			e.Status, e.Why = exceptions.Disregarded, "--no-exceptions is set"
		} else if v.Expires.Passed(in.Options.Now) {
			e.Status = exceptions.Expired
		}
		in.Volatile = append(in.Volatile, e)
	}
	for _, glob := range in.Options.Volatile {
		in.Volatile = append(in.Volatile, exceptions.Exception{Check: readonly.Changed.ID, Path: glob, Reason: "declared with --volatile", Status: exceptions.Applied})
	}
	if in.Tree != nil {
		in.Tree.Volatile = in.Volatile.Covers
	}
}

// Unwatched counts the volatile paths of the snapshot, and names the parts of the audited
// system of which they leave next to nothing watched: the tree, a store or an export.
func (in *Set) Unwatched() (count int, parts []string, err error) {
	if len(in.Volatile) == 0 {
		return 0, nil, nil
	}
	covers := in.Volatile.Covers
	count = in.Snapshot.Count(covers)
	if in.Tree != nil {
		share, err := in.Tree.WatchedFiles(covers, in.ConfigPath)
		if err != nil {
			return 0, nil, err
		}
		if share.Negligible() {
			parts = append(parts, cmp.Or(in.Options.Dir, "."))
		}
	}
	var found []string
	for _, source := range in.Found {
		if source.OnDisk != "" {
			found = append(found, source.OnDisk)
		}
	}
	for _, source := range slices.Concat(in.Stores, in.Exports) {
		if source.OnDisk != "" && in.Snapshot.WatchedBytes(covers, source.OnDisk).Negligible() {
			parts = append(parts, source.Path)
		}
	}
	if len(found) > 0 && in.Snapshot.WatchedBytes(covers, found...).Negligible() {
		parts = append(parts, in.Found[0].Path)
	}
	return count, parts, nil
}

// Covers reports whether a live declaration covers a path.
func (v Volatile) Covers(name string) bool { return v.index(name) >= 0 }

// Excuse is Covers for a path that changed, which is counted against its declaration.
func (v Volatile) Excuse(name string) bool {
	i := v.index(name)
	if i >= 0 {
		v[i].Matched++
	}
	return i >= 0
}

func (v Volatile) index(name string) int {
	return slices.IndexFunc(v, func(e exceptions.Exception) bool { return e.Status == exceptions.Applied && tree.Matches(e.Path, name) })
}
