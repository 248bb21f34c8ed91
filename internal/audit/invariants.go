package audit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/coverage"
)

// Invariant is report.Invariant.
type Invariant struct {
	Coverage
	CheckIDs []string
	Unseen   string
}

// Invariants gives a result for each of Profile B's invariants. presence says,
// for each export that has records, whether all of them have a field.
func (f Findings) Invariants(presence func(field string) []bool) (all []Invariant) {
	for i, v := range coverage.Invariants() {
		row := Invariant{Coverage{ID: strconv.Itoa(i + 1), Name: v.Name, Outcome: checks.NotChecked, Required: f.Profile == "B"}, strings.Fields(v.Checks), v.Unseen}
		var outcomes []checks.Outcome
		if v.Field != "" {
			outcomes = append(outcomes, f.outcomeOfPresence(presence(v.Field)))
		}
		for _, id := range row.CheckIDs {
			outcomes = append(outcomes, outcomeAbout(v.Field, resultOf(f.Results, id)))
		}
		for _, outcome := range outcomes {
			row.Outcome = row.Outcome.Graver(outcome)
			if outcome != checks.NotApplicable {
				row.Checks++
			}
			if outcome.Checked() {
				row.Checked++
			}
		}
		all = append(all, row)
	}
	return all
}

// outcomeOfPresence fails a gap only where conformance is asked about, as gate schema does.
func (f Findings) outcomeOfPresence(present []bool) checks.Outcome {
	switch {
	case len(present) == 0:
		return checks.NotChecked
	case !slices.Contains(present, false):
		return checks.Passed
	case f.Profile != "":
		return checks.Failed
	}
	return checks.Flagged
}

// outcomeAbout is a check's outcome or, if a field is named, what it found of that field alone.
func outcomeAbout(field string, result checks.Result) checks.Outcome {
	if result.ID == "" {
		return checks.NotChecked
	}
	if field == "" || result.Count == 0 {
		return result.Outcome
	}
	// A kind starts with the path of its field: "provenance.source.ref", "type: enum".
	outcome := checks.Passed
	for _, kind := range result.Kinds {
		path, _, _ := strings.Cut(kind.Kind, ":")
		if slices.ContainsFunc([][2]string{{path, field}, {field, path}}, func(p [2]string) bool { return strings.HasPrefix(p[0]+".", p[1]+".") }) {
			outcome = outcome.Graver(kind.First.Outcome)
		}
	}
	return outcome
}
