package gates

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// verdict returns the reasons for which the audit is red. Exceptions and
// --since accept findings only: neither excuses missing evidence.
func (r *run) verdict(a *Audit, remaining []open) []string {
	var failed, flagged, lacking, idle []string
	for i, result := range a.Results {
		if len(remaining[i].failures) > 0 {
			failed = append(failed, result.ID)
		} else if result.Blocks {
			flagged = append(flagged, result.ID)
		}
		if check, _ := Find(result.ID); result.Lacking && check.RequiredBy(a.Settings.Profile) {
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
	var reasons []string
	for _, reason := range []struct {
		text  string
		names []string
	}{
		{newly + "failed", failed},
		{newly + "flagged, which the --strict policy counts as red", flagged},
		{"regression: checked in the earlier report and not checked now", Regressed(r.options.Since, a.Results)},
		{"store files that could not be read, so repair or move them, or declare them --volatile", r.someUnread()},
		{"required by --gate but examined nothing", idle},
		{"required by " + profile + " but lacking evidence", lacking},
		{"deletion levels that " + profile + " requires but that lack evidence", r.levelsLacking(a.Results)},
	} {
		if len(reason.names) > 0 {
			reasons = append(reasons, reason.text+": "+strings.Join(reason.names, ", "))
		}
	}
	return reasons
}

// someUnread names the first of the unread files; the limitations have the rest.
func (r *run) someUnread() (names []string) {
	const most = 3
	for i, path := range r.unread {
		if i == most {
			return append(names, fmt.Sprintf("and %d more", len(r.unread)-most))
		}
		names = append(names, r.show(path))
	}
	return names
}

// levelsLacking names the profile's deletion levels on which no check concluded, for want of evidence.
func (r *run) levelsLacking(results []checks.Result) []string {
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
