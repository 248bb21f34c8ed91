package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// These methods are the [gate.Audit] that the gates see.

// Context ends when the audit is cancelled.
func (r *Run) Context() context.Context { return r.ctx }

// Inputs returns what the audit was given.
func (r *Run) Inputs() *inputs.Set { return r.in }

// Env returns what all checks share.
func (r *Run) Env() *checks.Env { return r.env }

// Pass returns the one pass of a check, which some gate must list.
func (r *Run) Pass(c checks.Check) *checks.Pass {
	if r.later[c.ID] != "" {
		return checks.NewPass(c, r.env) // which nothing reads
	}
	if r.passes[c.ID] == nil {
		r.stop(fmt.Errorf("no gate lists the check %s; a program adds its own with gates.Options.Extra", c.ID))
		return checks.NewPass(c, r.env)
	}
	return r.passes[c.ID]
}

// Metric returns the first value that the report gives under a name.
func (r *Run) Metric(name string) (float64, bool) {
	for _, id := range slices.Sorted(maps.Keys(r.passes)) {
		for _, m := range r.passes[id].Result().Metrics {
			if m.FullName() == name {
				return m.Value, true
			}
		}
	}
	return 0, false
}

// Block adds a reason for a red verdict.
func (r *Run) Block(reason string) { r.blocks = append(r.blocks, reason) }

// ListGuards adds to the report's regression tests.
func (r *Run) ListGuards(listed []guards.Guard) {
	for _, g := range listed {
		g.Remediation, g.Summary, g.Test = r.show(g.Remediation), r.show(g.Summary), r.show(g.Test)
		r.guards = append(r.guards, g)
	}
}

// DescribeErasure sets the report's section on the search for what was deleted.
func (r *Run) DescribeErasure(e *gate.Erasure) { r.erasure = e }

// Checks lists the checks of the audit's edition.
func (r *Run) Checks() (all []checks.Check) {
	for _, g := range r.gates {
		all = append(all, g.Checks...)
	}
	return all
}
