package report

import (
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

// Coverage is the worst outcome among the checks of one principle or deletion level.
type Coverage struct {
	ID      string         `json:"id"`
	Name    string         `json:"name"`
	Outcome checks.Outcome `json:"outcome"`
	// Checked counts the checks that concluded something, out of Checks that apply.
	Checked int `json:"checked"`
	Checks  int `json:"checks"`
	// Required is set for a deletion level that the profile calls for.
	Required bool `json:"required,omitempty"`
}

// tally counts the findings of a report.
type tally struct{ failures, flags, excepted, known int }

func (r *Report) tally() (t tally) {
	for _, result := range r.Results.Checks {
		t.failures += len(result.Failures)
		t.flags += len(result.Flags)
		// A format that lacks twenty fields has one limit, not twenty.
		if describe(result).Listed && len(result.Failures)+result.Excepted+result.Known == 0 && len(result.Flags) > 1 {
			t.flags -= len(result.Flags) - 1
		}
		t.excepted += result.Excepted
		t.known += result.Known
	}
	return t
}

func summary(r *Report) string {
	checked, all := len(r.TestScenarios), len(r.Results.Gates)
	text := fmt.Sprintf("%d of %d gates checked, %d not checked", checked, all, all-checked)
	t := r.tally()
	var found, accepted []string
	if t.failures > 0 {
		found = append(found, plural(t.failures, "failure"))
	}
	if t.flags > 0 {
		found = append(found, plural(t.flags, "flag"))
	}
	if t.excepted > 0 {
		accepted = append(accepted, fmt.Sprintf("%d excepted", t.excepted))
	}
	if r.Config.Since {
		accepted = append(accepted, fmt.Sprintf("%d known from the earlier report, %d new", t.known, t.failures+t.flags-t.excepted-t.known))
	}
	if len(found) > 0 {
		text += "; " + strings.Join(found, " and ")
		if len(accepted) > 0 {
			text += " (" + strings.Join(accepted, ", ") + ")"
		}
	}
	return text
}

// narrowedBy counts what narrowed the audit. Evidence that a hook did not see is named, since a green hook prints one line.
func narrowedBy(n gates.Narrowing) string {
	count := func(names []string, noun string) string { return when(len(names) > 0, plural(len(names), noun)) }
	counts := join(", ", count(n.Exclusions, "exclusion"), count(n.Volatile, "volatile path"),
		count(n.Declarations, "declaration")+when(len(n.Declarations) > 0, " taken on trust"), count(n.Exceptions, "exception"))
	return join("; ", when(counts != "", "narrowed by "+counts), when(len(n.Unstaged) > 0, "not staged, so not checked: "+strings.Join(n.Unstaged, ", ")))
}
