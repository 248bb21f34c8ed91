// Package coverage accounts for every requirement of the standard: the checks
// that evaluate it, and the part of it that none can see. docs/reference/coverage.md and
// the residual risks of a profile run both come from [Clauses].
package coverage

import (
	"cmp"
	"slices"
	"strings"
)

// Clause is a part of the standard.
type Clause struct {
	// ID is spelled as in a check's Clause: "Way:P1", "MAQS:E10" or "§2.2".
	ID, Title string
	// Profiles holds the letters of the profiles that the clause binds.
	Profiles string
	// Gate, if set, limits the clause to systems in which that gate finds something to examine.
	Gate string
	// Edition names the edition of the standard that brought it; empty for the first.
	Edition      string
	Requirements []Requirement
}

// Requirement is one demand. It has at least one of Checks, Auditor and Unseen.
type Requirement struct {
	Text string
	// Checks holds the ids of the checks that evaluate it, separated by spaces.
	Checks string
	// Auditor says how wayaudit meets a demand that is made of the audit itself.
	Auditor string
	// Unseen says what no check sees, and why.
	Unseen string
	// Profiles replaces the clause's.
	Profiles string
	// Keys holds the paths of the items in maqs-way-standard.json that state it, separated by spaces.
	Keys string
}

// Clauses lists the standard in its own order, then what 0.4 adds, and then Engram's evidence contract.
func Clauses() []Clause {
	return slices.Concat(principles, architecture, verification, observability, reporting, profiles, []Clause{invariantsClause()}, edition04, engram)
}

// Binding returns the letters of the profiles that one of the clause's requirements binds.
func (c Clause) Binding(r Requirement) string { return cmp.Or(r.Profiles, c.Profiles) }

// Unseen returns the requirements that bind a profile and that no check fully covers.
func (c Clause) Unseen(profile string) []Requirement {
	return slices.DeleteFunc(slices.Clone(c.Requirements), func(r Requirement) bool {
		return r.Unseen == "" || profile == "" || !strings.Contains(c.Binding(r), profile)
	})
}
