package gates

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
)

var behaviorGate = Gate{
	Name:   "behavior",
	Title:  "Boundaries hold when tried",
	Checks: append([]checks.Check{behavior.Incomplete.Check}, describe(behavior.Rules)...),
	// Its only evidence is transcripts, which [run.feedFromProbes] brings to every gate.
	start: func(*run) (func() error, error) { return nil, nil },
}
