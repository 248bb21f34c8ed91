package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

// examplesShown is how many findings of one kind a document lists.
const examplesShown = 10

// entry is a check that has findings.
type entry struct {
	checks.Result
	Check  checks.Check
	Groups []group
}

// group is the findings of one kind. More counts those that are not listed.
type group struct {
	Kind        string
	Count, More int
	Findings    []checks.Finding
}

// entries lists the checks with findings by priority: what blocks (a missing baseline last), then failures, then by criticality.
func (r *Report) entries() []entry {
	var entries []entry
	for _, result := range r.Results.Checks {
		if result.Count > 0 {
			entries = append(entries, entry{result, describe(result), groups(result, r.Config.AllFindings)})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(ahead(a.Blocks, b.Blocks), ahead(a.ID != baselineMissing || !a.Blocks, b.ID != baselineMissing || !b.Blocks),
			ahead(a.Outcome == checks.Failed, b.Outcome == checks.Failed), cmp.Compare(a.Check.Criticality, b.Check.Criticality))
	})
	return entries
}

// ahead orders what has a quality before what lacks it.
func ahead(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func groups(result checks.Result, all bool) []group {
	if len(result.Kinds) == 0 {
		return []group{{"", result.Count, result.Count - len(result.Findings), result.Findings}}
	}
	byKind := map[string][]checks.Finding{}
	for _, f := range result.Findings {
		if all || len(byKind[f.Kind]) < examplesShown || f.Standing == checks.New {
			byKind[f.Kind] = append(byKind[f.Kind], f)
		}
	}
	var groups []group
	for _, kind := range result.Kinds {
		shown := byKind[kind.Kind]
		if shown == nil {
			shown = []checks.Finding{kind.First}
		}
		groups = append(groups, group{kind.Kind, kind.Count, kind.Count - len(shown), shown})
	}
	return groups
}

// heldFindings lists every finding that a result holds in full, with the first of each kind that lies past the cap.
func heldFindings(result checks.Result) []checks.Finding {
	findings := slices.Clone(result.Findings)
	for _, kind := range result.Kinds {
		if !slices.ContainsFunc(result.Findings, func(f checks.Finding) bool { return f.Kind == kind.Kind }) {
			findings = append(findings, kind.First)
		}
	}
	return findings
}

// open counts the findings that neither an exception nor --since accepts.
func (e entry) open() int { return e.Count - e.Excepted - e.Known }

// openFindings lists those of them that the result holds, failures first.
func (e entry) openFindings() []checks.Finding {
	findings := slices.DeleteFunc(heldFindings(e.Result), func(f checks.Finding) bool { return f.Standing.Accepted() })
	slices.SortStableFunc(findings, func(a, b checks.Finding) int { return ahead(a.Outcome == checks.Failed, b.Outcome == checks.Failed) })
	return findings
}

// isListed reports whether the entry's flags differ in so little that one line can list them.
func (e entry) isListed(all bool) bool {
	return e.Check.Listed && e.Outcome == checks.Flagged && !e.Blocks && !all
}

// distinct lists the values that the findings have, once each and without the empty one.
func (e entry) distinct(value func(checks.Finding) string) (values []string) {
	seen := map[string]bool{"": true}
	for _, f := range e.Findings {
		if v := value(f); !seen[v] {
			values, seen[v] = append(values, v), true
		}
	}
	return values
}

// Tally counts the entry's findings in words.
func (e entry) Tally() string {
	mixed := len(e.Failures) > 0 && len(e.Flags) > 0
	return join(", ",
		plural(e.Count, "finding")+when(mixed, fmt.Sprintf(", %d only flagged", len(e.Flags))),
		when(e.Excepted > 0, fmt.Sprintf("%d excepted", e.Excepted)),
		when(e.Known > 0, fmt.Sprintf("%d known, %d new", e.Known, e.Count-e.Excepted-e.Known)),
		when(e.Examined > 0, fmt.Sprintf("%d examined", e.Examined)))
}

// Label is the outcome, and why a failure does not block.
func (e entry) Label() string { return word(e.Outcome) + accepted([]checks.Result{e.Result}) }

// Remarks says how a finding differs from its check as a whole.
func (e entry) Remarks(f checks.Finding) string {
	return join(", ", when(f.Outcome != e.Outcome, word(f.Outcome)), string(f.Standing))
}

// accepted explains results that fail and leave the verdict alone.
func accepted(results []checks.Result) string {
	var excepted, known bool
	for _, result := range results {
		if result.Blocks {
			return ""
		}
		if result.Outcome == checks.Failed {
			excepted, known = excepted || result.Excepted > 0, known || result.Known > 0
		}
	}
	return when(excepted, ", excepted") + when(known, ", known")
}
