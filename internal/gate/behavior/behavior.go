// Package behavior is the gate on what a probe tried.
package behavior

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate has no evidence but transcripts.
var Gate = gate.Gate{
	Name:   "behavior",
	Title:  "Behaviour of a running instance",
	Checks: append([]checks.Check{behavior.Incomplete.Check}, gate.Describe(behavior.Rules)...),
	Reads:  []inputs.Kind{inputs.Probes},
	Start: func(a gate.Audit) (gate.Work, error) {
		return gate.Work{Probes: func(probes behavior.Probes) { gate.Judge(a, probes, behavior.Rules...) }}, nil
	},
}
