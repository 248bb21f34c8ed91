package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

const (
	// ephemeral is the profile of a system that stores nothing.
	ephemeral = "C"
	// physical is the deletion level that a search of the files shows.
	physical = "PHYSICAL"
)

// verdict returns the reasons for which the audit is red. Exceptions and
// --since accept findings only: neither excuses missing evidence.
func (r *Run) verdict(a *Result, remaining []open) []string {
	var failed, flagged, lacking []string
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
	newly := ""
	if a.Settings.Since {
		newly = "newly "
	}
	lostGates := Regressed(slices.DeleteFunc(slices.Clone(r.gates), r.skipsHook), r.options.Since, a.Results)
	return slices.Concat(
		because(newly+"failed", failed),
		because(newly+"flagged, which the --strict policy counts as red", flagged),
		because("regression: checked in the earlier report and not checked now", append(lostGates, few(lostChecks(r.options.Since, a.Results, lostGates))...)),
		because("regression: evidence that the earlier report had and this audit lacks", LostKinds(r.options.Earlier.Evidence, a.Evidence)),
		r.blocks,
		r.unanswered(a),
		because(LacksEvidence(a.Settings.Profile), lacking),
		because("deletion levels that Profile "+a.Settings.Profile+" requires but that lack evidence", r.levelsLacking(a.Results)),
	)
}

// LacksEvidence opens the reason that names the checks for which a profile has no evidence.
func LacksEvidence(profile string) string {
	return "required by Profile " + profile + " but lacking evidence"
}

// because returns a reason for a red verdict, if there is anything to name.
func because(reason string, names []string) []string {
	if len(names) == 0 {
		return nil
	}
	return []string{reason + ": " + strings.Join(names, ", ")}
}

// few keeps a list of names short enough for one line.
func few(names []string) []string {
	const most = 5
	if len(names) <= most {
		return names
	}
	return append(names[:most:most], fmt.Sprintf("and %d more", len(names)-most))
}

// unanswered holds the gates that were asked for to an answer.
func (r *Run) unanswered(a *Result) []string {
	var idle, unsure, unsearched []string
	for _, g := range a.Gates {
		if !slices.Contains(r.required, g.Name) {
			continue
		}
		results := slices.DeleteFunc(slices.Clone(a.Results), func(c checks.Result) bool { return c.Gate != g.Name })
		switch {
		case g.Outcome == checks.Failed && !storeUnsearched(results):
		case g.Examined == 0 && g.Outcome != checks.Failed:
			idle = append(idle, g.Name)
		case !slices.ContainsFunc(results, answers):
			unsure = append(unsure, g.Name)
		case len(r.in.Stores) > 0 && storeUnsearched(results):
			unsearched = append(unsearched, g.Name)
		}
	}
	return slices.Concat(
		because("required by --gate but examined nothing", idle),
		because("required by --gate but inconclusive", unsure),
		because("required by --gate, but the store's files could not be searched", unsearched),
	)
}

// answers reports whether a check gave all the answer that it can. A one-sided
// test that stays silent has; a check that is inconclusive for want of evidence has not.
func answers(c checks.Result) bool {
	return c.Outcome.Checked() && (c.Outcome != checks.Inconclusive || !c.Lacking)
}

// storeUnsearched reports whether the checks on a store's files were left without an answer.
func storeUnsearched(results []checks.Result) bool {
	outcome, lacking := checks.NotApplicable, false
	for _, c := range results {
		if c.Level == physical {
			if c.Outcome == checks.Inconclusive && c.Lacking {
				return true
			}
			outcome, lacking = outcome.Graver(c.Outcome), lacking || c.Lacking
		}
	}
	return !outcome.Checked() && lacking
}

// empty names the evidence that was asked for and holds nothing, as when an export job broke or a volume was not mounted.
func (r *Run) empty() []string {
	if r.env.Profile.Letter == ephemeral {
		return nil
	}
	var exports, stores []string
	for _, source := range r.in.Exports {
		if r.exportsRead && !r.in.Erasure() && r.seen.Named.ItemsOf(source) == 0 {
			exports = append(exports, r.show(source.Path))
		}
	}
	for _, source := range r.in.Stores {
		if slices.ContainsFunc(r.selected(), reads(inputs.Store)) && source.IsEmpty() {
			stores = append(stores, r.show(source.Path))
		}
	}
	return slices.Concat(
		because("the export holds no record, so export it again (after an erasure, add --deleted or --before)", few(exports)),
		because("the store is empty, so check that it is mounted and that this is its path", few(stores)),
	)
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
