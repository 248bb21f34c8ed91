package erasure

import (
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// unnamedExports returns the Engram stores that stand for the export from after
// a deletion, when none was named. Such a store lists its own memories.
func unnamedExports(ctx context.Context, in *inputs.Set) ([]evidence.Source, error) {
	isOther := func(s evidence.Source) bool { return !s.IsDir() || len(engram.RootsAt(s.FS)) == 0 }
	if len(in.Exports) > 0 || len(in.Before)+len(in.Deleted) == 0 {
		return nil, nil
	}
	if stores := slices.DeleteFunc(slices.Clone(in.Stores), isOther); len(stores) > 0 {
		return stores, nil
	}
	// A store that was only found may have nothing to do with the deletion, unless the earlier export is Engram's too.
	if len(in.Before) == 0 || slices.ContainsFunc(in.Before, isOther) {
		return nil, nil
	}
	if len(in.Found) == 0 { // no other gate of this audit has looked
		if err := in.Discover(ctx); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(slices.Clone(in.Found), isOther), nil
}
