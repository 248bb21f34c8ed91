package audit

import (
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/standard"
)

// inEdition returns those of the checks that the standard includes, each with the weight that it has there.
func inEdition(all []checks.Check, s *standard.Standard) (included []checks.Check) {
	for _, check := range all {
		if !s.Includes(check.Edition) {
			continue
		}
		for item, weight := range s.Rules.Weights {
			if check.Serves(item) {
				check.Criticality = checks.Criticality(weight)
			}
		}
		included = append(included, check)
	}
	return included
}

// keepEdition leaves out the checks of later editions, and the gates that have no others.
func (r *Run) keepEdition() error {
	r.later = map[string]string{}
	var kept []gate.Gate
	for _, g := range r.gates {
		all := g.Checks
		for _, check := range all {
			if !r.in.Standard.Includes(check.Edition) {
				r.later[check.ID] = check.Edition
			}
		}
		switch g.Checks = inEdition(all, r.in.Standard); {
		case len(g.Checks) > 0 || len(all) == 0:
			kept = append(kept, g)
		case slices.Contains(r.required, g.Name):
			return fmt.Errorf("gate %s belongs to edition %s of the standard; add --standard %[2]s", g.Name, all[0].Edition)
		}
	}
	r.gates = kept
	return nil
}

// StaticLabel is the standard's label for a verdict that rests on reading code.
const StaticLabel = "static implementation evidence"

// labelStatic says, where the edition asks for it, that a verdict rests on reading code and not on running it.
func (r *Run) labelStatic(result *checks.Result) {
	if r.env.Standard.Rules.LabelsStaticEvidence && result.Check.Static && result.Outcome.Checked() {
		result.Statements = append(slices.Clip(result.Statements), StaticLabel+": "+result.ID+" reads the source, and does not see it run")
	}
}
