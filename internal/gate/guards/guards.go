// Package guards is the gate on the regression tests of fixes (J3).
package guards

import (
	"fmt"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/testrun"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate looks up the config's remediations in the test reports.
var Gate = gate.Gate{
	Name:   "guards",
	Title:  "Regression tests of fixes",
	Checks: gate.Describe(guards.Rules),
	Reads:  []inputs.Kind{inputs.Tests},
	Start:  start,
}

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	facts := guards.Facts{Remediations: in.Config.Remediations, ConfigPath: in.ConfigPath, Controls: in.Config.Controls, RetriesFail: in.Standard.Rules.GuardsMustNotRetry}
	if in.Standard.Rules.GuardsInheritWeight {
		var err error
		if facts.Inherited, err = inherited(in.Config.Remediations, a.Checks()); err != nil {
			return gate.Work{}, fmt.Errorf("%s: %w", in.ConfigPath, err)
		}
	}
	if len(in.Tests) > 0 {
		cases, unread, err := testrun.Read(in.Tests)
		if err != nil {
			return gate.Work{}, err
		}
		for _, path := range unread {
			a.Pass(guards.Rule.Check).Notef("%s is not a test report and was not read", checks.Name(path))
		}
		facts.Tests = new(testrun.NewIndex(cases))
	}
	gate.Judge(a, facts, guards.Rules...)
	a.ListGuards(facts.Guards())
	return gate.Work{}, nil
}

// inherited weighs each fix that says what it protects: CRIT if that check, or any check of that clause, is; otherwise IMP.
func inherited(fixes config.Remediations, all []checks.Check) (map[string]checks.Criticality, error) {
	weights := map[string]checks.Criticality{}
	for _, fix := range fixes {
		for _, check := range all {
			if fix.Protects == "" || check.ID != fix.Protects && !check.Serves(fix.Protects) {
				continue
			}
			if weights[fix.ID] != checks.Critical {
				weights[fix.ID] = checks.Important
			}
			if check.Criticality == checks.Critical {
				weights[fix.ID] = checks.Critical
			}
		}
		if fix.Protects != "" && weights[fix.ID] == "" {
			return nil, fmt.Errorf("remediation %q protects %q, which is neither a check nor a clause; `wayaudit explain` lists them", fix.ID, fix.Protects)
		}
	}
	return weights, nil
}
