package audit

import (
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

func (r *Run) selectGates() error {
	if r.required = r.options.Gates; len(r.required) == 0 {
		r.required = r.in.Config.Gate
	}
	var names []string
	for _, g := range r.gates {
		names = append(names, g.Name)
	}
	r.env.Conformance = r.env.Conformance || r.asksConformance(r.required)
	for _, name := range r.required {
		if !slices.Contains(names, name) {
			return r.blame(len(r.options.Gates) > 0, fmt.Errorf("unknown gate %q; %s", name, suggest.Hint(name, names)))
		}
	}
	return nil
}

// blame says whether a wrong word is the user's own, from a flag, or the config's.
func (r *Run) blame(fromFlag bool, err error) error {
	if fromFlag {
		return UsageError{err}
	}
	return fmt.Errorf("%s: %w", r.in.ConfigPath, err)
}

func (r *Run) asksConformance(required []string) bool {
	return slices.ContainsFunc(r.gates, func(g gate.Gate) bool { return g.AsksConformance && slices.Contains(required, g.Name) })
}

// runs reports whether a gate is part of this audit. The tree's own config cannot leave out one whose evidence a flag supplied.
func (r *Run) runs(g gate.Gate) bool {
	return len(r.required) == 0 || g.Stage == gate.SelfCheck || slices.Contains(r.required, g.Name) ||
		len(r.options.Gates) == 0 && reads(r.in.Outranking()...)(g)
}

func (r *Run) selected() []gate.Gate {
	return slices.DeleteFunc(slices.Clone(r.gates), func(g gate.Gate) bool { return !r.runs(g) || r.skipsHook(g) })
}

// reads returns a test for the gates that judge any of these kinds of evidence.
func reads(kinds ...inputs.Kind) func(gate.Gate) bool {
	return func(g gate.Gate) bool {
		return slices.ContainsFunc(g.Reads, func(kind inputs.Kind) bool { return slices.Contains(kinds, kind) })
	}
}

func (r *Run) skipsHook(g gate.Gate) bool {
	return g.SkipsHook && r.in.Options.Staged && !slices.Contains(r.required, g.Name)
}
