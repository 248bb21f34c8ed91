package audit

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/standard"
)

// recheckWithoutConfig judges what the auditor's flags supplied once more, without the
// part of the tree's config that could hide something in it, and adds what is
// found only then. That holds for every key at once, and for keys yet to come,
// while a key that makes the audit stricter keeps its effect.
func (r *Run) recheckWithoutConfig() error {
	in, kinds := r.in.WithoutTreeConfig()
	if in == nil {
		return nil
	}
	again := *r
	again.in, again.blocks, again.passes = in, nil, map[string]*checks.Pass{}
	again.env = new(*r.env)
	if r.options.Profile == "" {
		again.env.Profile, again.env.Conformance = standard.Profile{}, r.asksConformance(r.options.Gates)
	}
	for id, pass := range r.passes {
		again.passes[id] = pass.Recheck(again.env.Profile, again.env.Conformance)
	}
	gates := slices.DeleteFunc(r.selected(), func(g gate.Gate) bool { return g.Stage != gate.Ordinary || !reads(kinds...)(g) })
	if err := again.work(gates); err != nil {
		return err
	}
	for id, pass := range r.passes {
		pass.Merge(again.passes[id])
	}
	for _, reason := range again.empty() {
		if !slices.Contains(r.empty(), reason) {
			r.Block(reason)
		}
	}
	return nil
}
