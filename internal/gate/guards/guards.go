// Package guards is the gate on the regression tests of fixes (J3).
package guards

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/evidence/testrun"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate looks up the config's remediations in the test reports.
var Gate = gate.Gate{
	Name:   "guards",
	Title:  "Each fix has a regression test that ran",
	Checks: []checks.Check{guards.Rule.Check},
	Reads:  []inputs.Kind{inputs.Tests},
	Start:  start,
}

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	facts := guards.Facts{Remediations: in.Config.Remediations, ConfigPath: in.ConfigPath}
	if len(in.Tests) > 0 {
		cases, unread, err := testrun.Read(in.Tests)
		if err != nil {
			return gate.Work{}, err
		}
		for _, path := range unread {
			a.Pass(guards.Rule.Check).Notef("%s is no test report and was not read", checks.Name(path))
		}
		facts.Tests = new(testrun.NewIndex(cases))
	}
	gate.Judge(a, facts, guards.Rule)
	a.ListGuards(facts.Guards())
	return gate.Work{}, nil
}
