package inputs

import (
	"io/fs"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
)

// maxUnstaged is how many of the files that --staged leaves out of one folder are named.
const maxUnstaged = 10

// configuredSource returns the evidence that the config names. Under --staged that is what the
// index has of it. A store is the exception: part of one shows nothing about what it still holds.
func (in *Set) configuredSource(kind string, at Location) (evidence.Source, error) {
	if at.Name == "" || !in.Tree.Staged {
		return in.Source(kind, at)
	}
	_, err := fs.Stat(in.Tree.FS, at.Name)
	switch {
	case Kind(kind) == Store && (err == nil || in.Tree.InSubmodule(at.Name)):
		return in.wholeSource(kind, at.Name)
	case err == nil:
		in.Unstaged = append(in.Unstaged, in.Tree.Unstaged(at.Name, maxUnstaged)...)
	}
	return in.TreeSource(kind, at.Name)
}

// wholeSource is TreeSource, but completes staged evidence with the files that are only on disk.
func (in *Set) wholeSource(kind, name string) (evidence.Source, error) {
	if !in.Tree.Staged {
		return in.TreeSource(kind, name)
	}
	whole := in.Tree.Whole()
	onlyOnDisk := func(suffix string) bool {
		_, staged := fs.Stat(in.Tree.FS, name+suffix)
		_, anywhere := fs.Stat(whole, name+suffix)
		return staged != nil && anywhere == nil
	}
	if !onlyOnDisk("") && !slices.ContainsFunc(sqlitecopy.Sidecars, onlyOnDisk) && len(in.Tree.Unstaged(name, 1)) == 0 {
		return in.TreeSource(kind, name)
	}
	source, err := in.ledger.In(kind, whole, in.Tree.Dir, name)
	if err != nil {
		return source, err
	}
	return source, in.watchAs(kind, name, source.OnDisk)
}
