package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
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

func principles(a *gates.Audit) []Coverage {
	var grid []Coverage
	for _, p := range a.Standard.Principles {
		grid = append(grid, cover(Coverage{ID: p.ID, Name: p.Name}, a.Results, func(c checks.Check) bool { return c.Serves(p.ID) }))
	}
	return grid
}

func deletionLevels(a *gates.Audit) []Coverage {
	levels := []Coverage{
		{ID: "LOGICAL", Name: "No query returns it"},
		{ID: "PHYSICAL", Name: "No file holds it"},
		{ID: "SEMANTIC", Name: "Nothing like it remains"},
		{ID: "MODEL", Name: "The model cannot say it"},
	}
	for i, level := range levels {
		level.Required = slices.Contains(a.Standard.Profiles[a.Settings.Profile].Deletion, level.ID)
		levels[i] = cover(level, a.Results, func(c checks.Check) bool { return c.Level == level.ID })
	}
	return levels
}

// cover counts against all the checks there are, so that --gate cannot make a part look whole.
func cover(c Coverage, results []checks.Result, belongs func(checks.Check) bool) Coverage {
	c.Outcome = checks.NotApplicable
	for _, gate := range gates.All() {
		for _, check := range gate.Checks {
			if !belongs(check) {
				continue
			}
			outcome := checks.NotChecked
			if i := slices.IndexFunc(results, func(r checks.Result) bool { return r.ID == check.ID }); i >= 0 {
				outcome = results[i].Outcome
			}
			c.Outcome = c.Outcome.Graver(outcome)
			if outcome != checks.NotApplicable {
				c.Checks++
			}
			if outcome.Checked() {
				c.Checked++
			}
		}
	}
	return c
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

// conformance does not go by the verdict, which exceptions, --since and --strict can move.
func conformance(r *Report) string {
	if r.Config.Profile == "" {
		return ""
	}
	profile := "Profile " + r.Config.Profile
	lacking := slices.ContainsFunc(r.ResidualRisks, func(risk Risk) bool { return risk.Required }) ||
		slices.ContainsFunc(r.Results.Deletion, func(l Coverage) bool { return l.Required && l.Outcome == checks.NotChecked && r.Verdict == Red })
	switch failures := r.tally().failures; {
	case failures > 0 && r.Verdict == Green:
		return fmt.Sprintf("All evidence for %s was supplied, but conformance is not shown: the verdict accepts %s.", profile, plural(failures, "failure"))
	case failures > 0:
		return fmt.Sprintf("Does not conform to %s.", profile)
	case lacking:
		return fmt.Sprintf("Conformance to %s is not shown: evidence that it requires is missing.", profile)
	}
	return fmt.Sprintf("Conforms to %s, on the evidence listed and within the residual risks.", profile)
}
