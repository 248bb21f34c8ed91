package report

import (
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// Coverage is the gravest outcome among the checks of one principle or deletion level.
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
