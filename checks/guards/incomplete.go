// Package guards checks that each fix is closed by a regression test (J3).
package guards

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/testrun"
)

// Incomplete finds fixes whose guard was not seen to pass.
var Incomplete = checks.Check{
	ID:          "incomplete-fix",
	Clause:      "MAQS:J3 §3.5",
	Title:       "A fix has no regression test that ran and passed",
	Demands:     "Each fix is closed by a regression test that guards it. Without one the fix is incomplete.",
	Needs:       "remediations in the config, and a test report (--tests)",
	Limits:      "Sees that the named test passed, not that it would catch the fault, nor which commit it ran on. Fixes that the config leaves out are unknown.",
	Remedy:      "Write a test that fails without the fix, name it under the remediation's `test`, and have the suite run it.",
	Criticality: checks.Important,
	Profiles:    "ABC",
}

// Guard is one line of the report's j3_guard: a fix and one of its tests.
type Guard struct {
	Remediation string `json:"remediation"`
	Summary     string `json:"summary,omitempty"`
	Test        string `json:"test"`
	// Status is passed, failed, skipped, unproven, missing, unnamed or not-checked.
	Status   string `json:"status"`
	Complete bool   `json:"complete"`
}

// Facts are the declared fixes and the tests that ran.
type Facts struct {
	Remediations config.Remediations
	ConfigPath   string
	// Tests is nil when no test report was supplied.
	Tests *testrun.Index
}

// Judge runs Incomplete, and returns the state of every guard.
func Judge(p *checks.Pass, f Facts) []Guard {
	p.Nothing("the config lists no remediations")
	if f.Remediations == nil {
		p.ProfileLacks("needs the fixes that were made (remediations in wayaudit.yaml); write `remediations: []` if there were none")
	}
	var guards []Guard
	for _, fix := range f.Remediations {
		at := checks.Place{Subject: fix.ID, Path: f.ConfigPath}
		tests := slices.DeleteFunc(slices.Clone(fix.Test), func(test string) bool { return strings.TrimSpace(test) == "" })
		if len(tests) == 0 {
			p.Examined(1)
			p.Failf(at.As("unnamed"), "the fix is incomplete: it names no regression test")
			guards = append(guards, Guard{fix.ID, fix.Summary, "", "unnamed", false})
		}
		for _, test := range tests {
			at.Key = test
			status := judgeTest(p, at, test, f.Tests)
			guards = append(guards, Guard{fix.ID, fix.Summary, test, status, status == string(testrun.Passed)})
		}
	}
	return guards
}

// judgeTest demands that every case of the name passed: a parameter that is
// skipped may be the one that guards the fix.
func judgeTest(p *checks.Pass, at checks.Place, test string, tests *testrun.Index) (status string) {
	if tests == nil {
		p.Lacks("needs a report of the tests that the remediations name (--tests)")
		return string(checks.NotChecked)
	}
	p.Examined(1)
	cases := tests.Find(test)
	if len(cases) == 0 {
		if similar, ok := tests.Similar(test); ok {
			p.Failf(at.As("missing"), "the fix is incomplete: no test report has %s; did you mean %s?", checks.Name(test), checks.Name(similar.FullName()))
		} else {
			p.Failf(at.As("missing"), "the fix is incomplete: no test report has %s", checks.Name(test))
		}
		return "missing"
	}
	for _, bad := range []struct {
		status  testrun.Status
		outcome checks.Outcome
		format  string
	}{
		{testrun.Failed, checks.Failed, "the fix is incomplete: %s failed"},
		{testrun.Skipped, checks.Failed, "the fix is incomplete: %s was skipped"},
		{testrun.Unproven, checks.Flagged, "%s passed in no time or is a test.todo, which jest-junit writes alike; write its file's todo tests as test.skip"},
	} {
		if i := slices.IndexFunc(cases, func(c testrun.Case) bool { return c.Status == bad.status }); i >= 0 {
			at.Path, at.Line = cases[i].Path, cases[i].Line
			p.Reportf(bad.outcome, at.As(string(bad.status)), bad.format, checks.Name(test))
			return string(bad.status)
		}
	}
	return string(testrun.Passed)
}
