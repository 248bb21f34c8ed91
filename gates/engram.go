package gates

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	engramchecks "github.com/wayaudit/wayaudit/checks/engram"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
	"github.com/wayaudit/wayaudit/internal/tree"
)

var engramGate = Gate{
	Name:   "engram",
	Title:  "Engram's evidence contract",
	Checks: engramChecks(),
	start:  startEngram,
}

func engramChecks() []checks.Check {
	return append(describe(engramchecks.Memories), describe(engramchecks.Stores)...)
}

func startEngram(r *run) (func() error, error) {
	if len(r.exports)+len(r.found) == 0 {
		return nil, nil
	}
	var streams []checks.Stream[*engram.Store, struct{}]
	for _, rule := range engramchecks.Memories {
		streams = append(streams, checks.Stream[*engram.Store, struct{}]{Check: rule.Check, Each: rule.Run})
	}
	memories, facts := feed(r, streams), new(engramchecks.Facts)
	r.observeFound(func() export.Visitor {
		fork, seen := memories.fork(), new(engramchecks.Facts)
		return export.Visitor{
			Engram: func(s *engram.Store) {
				fork.each(s)
				seen.Add(s)
			},
			Merge: func() {
				memories.merge(fork)
				facts.Merge(seen)
			},
		}
	})
	return func() error {
		if !facts.Empty() {
			judge(r, engramchecks.Stores, facts)
			return nil
		}
		for _, check := range engramChecks() {
			r.pass(check).NotApplicable("the export is not from Engram")
		}
		return nil
	}, nil
}

// findStores looks in the audited tree for Engram stores that no export names.
// The project's own is found even if git ignores it.
func (r *run) findStores() error {
	if r.tree == nil || !slices.ContainsFunc([]string{"engram", "records", "schema"}, r.runs) {
		return nil
	}
	names, err := r.tree.Files()
	if err != nil {
		return err
	}
	roots := append(engram.RootsAt(r.tree.FS), engram.RootsAmong(r.tree.FS, names)...)
	roots = slices.DeleteFunc(roots, func(root string) bool { return wiring.Matches(r.config.Exclude, root) })
	slices.Sort(roots)
	for _, root := range slices.Compact(roots) {
		source, err := r.treeSource("export", root)
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(slices.Concat(r.exports, r.before, r.found), func(named evidence.Source) bool { return covers(named, source) }) {
			r.found = append(r.found, source)
		}
	}
	return nil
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
