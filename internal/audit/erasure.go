package audit

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// Proof is what the results say of one erasure.
type Proof struct {
	// Outcome is Passed, Failed or Inconclusive, and Gap says why it is the last.
	Outcome checks.Outcome
	Gap     Gap
	// The standard's four levels of deletion, and the copies outside the store.
	Logical, Physical, Copies, Semantic, Model Answer
}

// Answer sums up the checks that look in one place.
type Answer struct {
	Outcome  checks.Outcome
	Findings int
	// Partial marks a pass that leaves out the items which cannot be told from a survivor's.
	Partial bool
}

// Gap is why an erasure is not proven, though nothing of it was found.
type Gap int

// The gaps.
const (
	// OpenQuestion is a place that was not searched, or not with a clear result.
	OpenQuestion Gap = iota + 1
	// NeverShown is a person whom no evidence has ever held.
	NeverShown
	// AuditFailed is a red verdict for another reason.
	AuditFailed
	// NotListed is a search for a person, without their memories.
	NotListed
)

// Prove judges an erasure. Neither an exception nor --since changes what was found.
func Prove(e *gate.Erasure, results []checks.Result, green bool) Proof {
	p := Proof{Outcome: checks.Inconclusive}
	p.Logical, _ = answer(results, "LOGICAL", "shared-fact-masking-leak")
	p.Copies, _ = answer(results, "", "residue-outside-store")
	p.Semantic, _ = answer(results, "SEMANTIC", "")
	p.Model, _ = answer(results, "MODEL", "")
	var lacking bool
	// What others also have, word for word, cannot be told from theirs. That leaves the rest of the search as sound as it was.
	if p.Physical, lacking = answer(results, physical, ""); p.Physical.Outcome == checks.Inconclusive && !lacking && e.Indistinct > 0 && e.Indistinct < e.Texts {
		p.Physical.Outcome, p.Physical.Partial = checks.Passed, true
	}
	switch {
	case slices.ContainsFunc([]Answer{p.Logical, p.Physical, p.Copies, p.Semantic, p.Model}, func(a Answer) bool { return a.Outcome == checks.Failed }):
		p.Outcome = checks.Failed
	case p.Logical.Outcome != checks.Passed || p.Physical.Outcome != checks.Passed || p.Copies.Outcome != checks.Passed && p.Copies.Outcome.Checked():
		p.Gap = OpenQuestion
	case e.SubjectsNeverShown > 0:
		p.Gap = NeverShown
	case !green:
		p.Gap = AuditFailed
	case !e.Listed:
		p.Gap = NotListed
	default:
		p.Outcome = checks.Passed
	}
	return p
}

// answer sums up the checks of a level and the one with an id. lacking says that one of them wanted evidence.
func answer(results []checks.Result, level, id string) (a Answer, lacking bool) {
	a.Outcome = checks.NotChecked
	for _, r := range results {
		if level != "" && r.Level == level || r.ID == id {
			a.Outcome, a.Findings = a.Outcome.Graver(r.Outcome), a.Findings+r.Count
			lacking = lacking || r.Outcome == checks.Inconclusive && r.Lacking
		}
	}
	return a, lacking
}
