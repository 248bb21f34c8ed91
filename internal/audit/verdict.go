package audit

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// verdict returns the reasons for which the audit is red. Exceptions and
// --since accept findings only: neither excuses missing evidence.
func (r *Run) verdict(a *Result, remaining []open) []string {
	var failed, flagged, lacking, idle []string
	for i, result := range a.Results {
		if len(remaining[i].failures) > 0 {
			failed = append(failed, result.ID)
		} else if result.Blocks {
			flagged = append(flagged, result.ID)
		}
		if result.Lacking && result.Check.RequiredBy(a.Settings.Profile) {
			lacking = append(lacking, result.ID)
		}
	}
	for _, gate := range a.Gates {
		if gate.Examined == 0 && gate.Outcome != checks.Failed && slices.Contains(r.required, gate.Name) {
			idle = append(idle, gate.Name)
		}
	}
	newly := ""
	if a.Settings.Since {
		newly = "newly "
	}
	profile := "Profile " + a.Settings.Profile
	return slices.Concat(
		because(newly+"failed", failed),
		because(newly+"flagged, which the --strict policy counts as red", flagged),
		because("regression: checked in the earlier report and not checked now", Regressed(r.gates, r.options.Since, a.Results)),
		r.blocks,
		because("required by --gate but examined nothing", idle),
		because("required by "+profile+" but lacking evidence", lacking),
		because("deletion levels that "+profile+" requires but that lack evidence", r.levelsLacking(a.Results)),
	)
}

// because returns a reason for a red verdict, if there is anything to name.
func because(reason string, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return []string{reason + ": " + strings.Join(names, ", ")}
}

// levelsLacking names the profile's deletion levels on which no check concluded, for want of evidence.
func (r *Run) levelsLacking(results []checks.Result) []string {
	return slices.DeleteFunc(slices.Clone(r.env.Profile.Deletion), func(level string) bool {
		wanting := false
		for _, result := range results {
			if result.Level == level && result.Outcome.Checked() {
				return true
			}
			wanting = wanting || result.Level == level && result.Lacking
		}
		return !wanting
	})
}
