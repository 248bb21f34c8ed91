// Package gates runs an audit. It holds the explicit list of gates, calls the
// readers, feeds the checks and gives the verdict. Each gate has a file that
// joins its readers to its checks.
package gates

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

// Gate is a named group of checks.
type Gate struct {
	Name string
	// Title says in a few words what the gate judges.
	Title string
	// Needs names the gate's main evidence, where its first check does not.
	Needs  string
	Checks []checks.Check

	// start finds the gate's evidence and asks to see the exports, if it needs
	// them. The function that it returns runs after the export pass and does the
	// rest; nil means that there is no evidence. A check that is given nothing
	// ends as not checked.
	start func(*run) (finish func() error, err error)
}

// All lists the gates in the order of the report, which is also the order in
// which they finish: hygiene counts the metrics of those before it, and
// read-only vouches for them all.
func All() []Gate {
	return []Gate{
		schemaGate, recordsGate, engramGate,
		erasureGate, recoveryGate, portabilityGate,
		loggingGate, countersGate, assemblyGate, layersGate,
		qualityGate, artifactGate, behaviorGate,
		guardsGate, handlersGate, hygieneGate, readOnlyGate,
	}
}

// Find returns the check with this id.
func Find(id string) (checks.Check, bool) {
	for _, gate := range Catalog() {
		if i := slices.IndexFunc(gate.Checks, func(c checks.Check) bool { return c.ID == id }); i >= 0 {
			return gate.Checks[i], true
		}
	}
	return checks.Check{}, false
}

// describe lists the checks of rules, for a gate's declaration.
func describe[F any](rules []checks.Rule[F]) []checks.Check {
	described := make([]checks.Check, len(rules))
	for i, rule := range rules {
		described[i] = rule.Check
	}
	return described
}

// judge runs rules over their facts.
func judge[F any](r *run, rules []checks.Rule[F], facts F) {
	for _, rule := range rules {
		rule.Run(r.pass(rule.Check), facts)
	}
}
