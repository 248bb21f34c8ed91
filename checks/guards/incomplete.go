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
	// Status is passed, failed, skipped, unproven, retried, missing, unnamed or not-checked.
	Status   string `json:"status"`
	Complete bool   `json:"complete"`
	// Protects is the check or clause that the fix belongs to, and Criticality what the guard inherits from it.
	Protects    string             `json:"protects,omitempty"`
	Criticality checks.Criticality `json:"criticality,omitempty"`
}

// Facts are the declared fixes and the tests that ran.
type Facts struct {
	Remediations config.Remediations
	ConfigPath   string
	// Tests is nil when no test report was supplied.
	Tests *testrun.Index
	// Inherited gives, by a fix's id, the criticality of the item that it protects.
	Inherited map[string]checks.Criticality
	// RetriesFail is set if a test that passed only on a retry guards nothing.
	RetriesFail bool
	Controls    config.Controls
}

// Rule is [Incomplete] with its logic.
var Rule = checks.Rule[Facts]{Check: Incomplete, Run: findIncomplete}

// Rules lists all the checks on guards.
var Rules = []checks.Rule[Facts]{Rule, incompleteCritical, silentControl}

// Guards returns the state of every guard.
func (f Facts) Guards() (guards []Guard) {
	for _, fix := range f.Remediations {
		guard := Guard{Remediation: fix.ID, Summary: fix.Summary, Status: "unnamed", Criticality: f.Inherited[fix.ID]}
		if guard.Criticality != "" {
			guard.Protects = fix.Protects
		}
		tests := named(fix.Test)
		if len(tests) == 0 {
			guards = append(guards, guard)
		}
		for _, test := range tests {
			status, _ := f.status(test)
			guard.Test, guard.Status, guard.Complete = test, string(status), status == testrun.Passed
			guards = append(guards, guard)
		}
	}
	return guards
}

// Judge runs Incomplete, and returns the state of every guard.
func Judge(p *checks.Pass, f Facts) []Guard {
	findIncomplete(p, f)
	return f.Guards()
}

func named(tests []string) []string {
	return slices.DeleteFunc(slices.Clone(tests), func(test string) bool { return strings.TrimSpace(test) == "" })
}

// What a guard can be, beside the status of a test that ran.
const (
	missing    testrun.Status = "missing"
	retried    testrun.Status = "retried"
	notChecked                = testrun.Status(checks.NotChecked)
)

// status demands that every case of the name passed: a parameter that is
// skipped may be the one that guards the fix. It also returns the case that did not.
func (f Facts) status(test string) (status testrun.Status, culprit testrun.Case) {
	if f.Tests == nil {
		return notChecked, culprit
	}
	cases := f.Tests.Find(test)
	if len(cases) == 0 {
		return missing, culprit
	}
	for _, bad := range []testrun.Status{testrun.Failed, testrun.Skipped, testrun.Unproven} {
		if i := slices.IndexFunc(cases, func(c testrun.Case) bool { return c.Status == bad }); i >= 0 {
			return bad, cases[i]
		}
	}
	if i := slices.IndexFunc(cases, func(c testrun.Case) bool { return c.Retried }); i >= 0 && f.RetriesFail {
		return retried, cases[i]
	}
	return testrun.Passed, culprit
}

func findIncomplete(p *checks.Pass, f Facts) {
	if len(f.Remediations) > 0 {
		p.Nothing("every remediation protects a critical item, and is judged by incomplete-critical-fix")
	}
	p.Nothing("the config lists no remediations")
	if f.Remediations == nil {
		p.ProfileLacks("needs the fixes that were made (remediations in wayaudit.yaml); write `remediations: []` if there were none")
	}
	f.judgeFixes(p, false)
}

// judgeFixes judges the fixes that protect a critical item, or else the others.
func (f Facts) judgeFixes(p *checks.Pass, critical bool) {
	for _, fix := range f.Remediations {
		fault := "the fix is incomplete"
		if critical != (f.Inherited[fix.ID] == checks.Critical) {
			continue
		} else if critical {
			fault = "the fix to " + fix.Protects + " is incomplete"
		}
		at, tests := checks.Place{Subject: fix.ID, Path: f.ConfigPath}, named(fix.Test)
		if len(tests) == 0 {
			p.Examined(1)
			p.Failf(at.As("unnamed"), "%s: it names no regression test", fault)
		}
		for _, test := range tests {
			at.Key = test
			f.judgeTest(p, at, test, fault)
		}
	}
}

// judgeTest reports a test that did not pass. fault says what follows from that.
func (f Facts) judgeTest(p *checks.Pass, at checks.Place, test, fault string) {
	status, culprit := f.status(test)
	if status == notChecked {
		p.Lacks("needs a report of the tests that the config names (--tests)")
		return
	}
	p.Examined(1)
	if at.Kind = string(status); status != missing {
		at.Path, at.Line = culprit.Path, culprit.Line
	}
	switch name := checks.Name(test); status {
	case missing:
		if similar, ok := f.Tests.Similar(test); ok {
			p.Failf(at, "%s: no test report has %s; did you mean %s?", fault, name, checks.Name(similar.FullName()))
		} else {
			p.Failf(at, "%s: no test report has %s", fault, name)
		}
	case testrun.Failed:
		p.Failf(at, "%s: %s failed", fault, name)
	case testrun.Skipped:
		p.Failf(at, "%s: %s was skipped", fault, name)
	case retried:
		p.Failf(at, "%s: %s passed only on a retry, so its verdict can be ignored", fault, name)
	case testrun.Unproven:
		p.Flagf(at, "%s passed in no time or is a test.todo, which jest-junit writes alike; write its file's todo tests as test.skip", name)
	}
}
