package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

func TestOverviewNamesTheThreeWorstRisks(t *testing.T) {
	a := auditOf(resultOf(0, func(*checks.Pass) {}))
	for _, found := range []struct {
		id      string
		outcome checks.Outcome
	}{
		{"inexpressible-field", checks.Flagged}, {"baseline-missing", checks.Failed}, {"stored-instruction", checks.Flagged},
		{"physical-text-residue", checks.Failed}, {"dead-script", checks.Failed},
	} {
		a.Results = append(a.Results, checks.Result{ID: found.id, Outcome: found.outcome, Count: 1, Blocks: found.outcome == checks.Failed})
	}
	a.RedBecause = []string{"failed: dead-script"}
	for _, format := range []string{"html", "markdown"} {
		opening, _, _ := strings.Cut(render(t, format, New(a)), "Principles")
		wantParts(t, opening, Red, "must be fixed",
			"deleted memory is still on disk", "may still be read", "script is never run", "released unnoticed", "reads as an instruction", "may steer",
			"2 more kinds", "Not examined", "Traces of deleted memories")
	}
}

func TestOverviewDoesNotHideAcceptedFailures(t *testing.T) {
	result := resultOf(0, func(p *checks.Pass) { p.Failf(checks.Place{}, "breaks") })
	result.Blocks, result.Excepted = false, 1
	if o := New(auditOf(result)).overview(); !strings.Contains(o.Meaning, "only because") || len(o.Risks) != 1 {
		t.Errorf("the overview is %+v", o)
	}
}

func TestEachHarmIsForSomethingThatExists(t *testing.T) {
	var known []string
	for _, gate := range gates.Catalog() {
		for _, check := range gate.Checks {
			known = append(append(known, gate.Name, check.ID), strings.Fields(check.Clause)...)
		}
	}
	for _, h := range harms {
		for topic := range strings.FieldsSeq(h.topics) {
			if !slices.Contains(known, topic) {
				t.Errorf("%s is no check, gate or clause", topic)
			}
		}
	}
}
