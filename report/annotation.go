package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

// SARIF's levels, which annotations share.
const (
	levelError   = "error"
	levelWarning = "warning"
	levelNote    = "note"
)

// annotation is a finding for a service that shows it beside the code.
type annotation struct {
	checks.Finding
	check, level, remedy string
	// rank is the finding's position in its check; count is the check's exact count.
	rank, count int
}

// annotations lists the findings so that any first few cover the most: errors
// first, and a finding of every check before the second of any.
func (r *Report) annotations() []annotation {
	var all []annotation
	for _, e := range r.entries() {
		for rank, f := range heldFindings(e.Result) {
			level := levelWarning
			if f.Standing.Accepted() {
				level = levelNote
			} else if f.Outcome == checks.Failed || r.Config.Strict {
				level = levelError
			}
			all = append(all, annotation{f, e.ID, level, e.Check.Remedy, rank, e.Count})
		}
	}
	slices.SortStableFunc(all, func(a, b annotation) int {
		return cmp.Or(ahead(a.level == levelError, b.level == levelError), ahead(a.level == levelWarning, b.level == levelWarning), cmp.Compare(a.rank, b.rank))
	})
	return all
}

func (a annotation) text() string {
	return join(" ", line(a.Finding),
		when(a.Standing != "", "("+string(a.Standing)+")"),
		when(a.rank == 0 && a.count > 1, fmt.Sprintf("(the first of %d findings of this check)", a.count)))
}

func (r *Report) level() string {
	if r.Verdict == Red {
		return levelError
	}
	return levelNote
}

// remarks are what a format made of findings must still say: conformance, statements and exceptions.
func (r *Report) remarks() []string {
	lines := r.auditorLines()
	if r.Conformance != "" {
		lines = append(lines, r.Conformance)
	}
	if line := r.invariantsLine(); line != "" {
		lines = append(lines, line)
	}
	lines = append(lines, r.statements()...)
	for _, e := range r.Exceptions {
		lines = append(lines, fmt.Sprintf("exception (%s) for %s: %s", e.Status, excepts(e),
			join("; ", e.Reason, when(e.Owner != "", "owner "+e.Owner), when(e.Expires != "", "expires "+e.Expires))))
	}
	return lines
}
