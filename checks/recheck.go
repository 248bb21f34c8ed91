package checks

import (
	"slices"

	"github.com/wayaudit/wayaudit/standard"
)

// Recheck returns a pass for judging the same evidence again on other terms. It
// reports only the findings that p lacks, and merging it into p adds nothing else.
func (p *Pass) Recheck(profile standard.Profile, conformance bool) *Pass {
	again := p.Fork()
	again.Env, again.had = new(*p.Env), &had{p.result.Failures.Sorted(), p.result.Flags.Sorted()}
	again.Profile, again.Conformance = profile, conformance
	return again
}

// Lenient returns a pass for evidence that nobody named, and that so claims
// nothing. It has no profile, and only flags, unless the check [Check.FailsAnywhere].
// Merging it into p adds its findings and their count of things examined, and no metric or want of evidence.
func (p *Pass) Lenient() *Pass {
	lenient := p.Fork()
	lenient.Env, lenient.lenient = new(*p.Env), true
	lenient.Profile, lenient.Conformance = standard.Profile{}, false
	return lenient
}

// had holds the findings of an earlier pass, sorted.
type had struct{ failures, flags Fingerprints }

// covers reports whether the earlier pass had the finding, and no milder.
func (h *had) covers(outcome Outcome, id Fingerprint) bool {
	if h == nil {
		return false
	}
	_, failed := slices.BinarySearch(h.failures, id)
	_, flagged := slices.BinarySearch(h.flags, id)
	return failed || flagged && outcome == Flagged
}
