package gates

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/evidence/testrun"
)

// Guard is one line of the report's j3_guard.
type Guard = guards.Guard

var guardsGate = Gate{
	Name:   "guards",
	Title:  "Each fix has a regression test that ran",
	Checks: []checks.Check{guards.Incomplete},
	start:  func(r *run) (func() error, error) { return r.judgeGuards, nil },
}

func (r *run) judgeGuards() error {
	pass := r.pass(guards.Incomplete)
	facts := guards.Facts{Remediations: r.config.Remediations, ConfigPath: r.configPath}
	if len(r.tests) > 0 {
		cases, unread, err := testrun.Read(r.tests)
		if err != nil {
			return err
		}
		for _, path := range unread {
			pass.Notef("%s is no test report and was not read", checks.Name(path))
		}
		facts.Tests = new(testrun.NewIndex(cases))
	}
	for _, guard := range guards.Judge(pass, facts) {
		guard.Remediation, guard.Summary, guard.Test = r.show(guard.Remediation), r.show(guard.Summary), r.show(guard.Test)
		r.guards = append(r.guards, guard)
	}
	return nil
}
