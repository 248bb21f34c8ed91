package guards

import (
	"github.com/wayaudit/wayaudit/checks"
)

// incompleteCritical takes over from [Incomplete] the fixes that inherit CRIT, so that the report's totals weigh them so.
var incompleteCritical = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "incomplete-critical-fix",
		Clause:      "MAQS:J3 §3.5",
		Title:       "A fix to a critical item has no regression test that ran and passed",
		Demands:     "A missing guard is as critical as the item that its fix protects.",
		Needs:       "remediations that say what each `protects`, and a test report (--tests)",
		Limits:      Incomplete.Limits + " A clause is critical if any check that serves it is.",
		Remedy:      Incomplete.Remedy,
		Criticality: checks.Critical,
		Profiles:    Incomplete.Profiles,
		Edition:     "0.4",
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing("no remediation protects a critical check or clause")
		f.judgeFixes(p, true)
	},
}
