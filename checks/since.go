package checks

import "slices"

// Since returns the result with only the findings that an earlier result of
// the check lacks. A flag that became a failure is new; the reverse is not.
func (r Result) Since(earlier Result) Result {
	softened := earlier.Failures.Minus(r.Failures)
	return r.only(r.Failures.Minus(earlier.Failures), r.Flags.Minus(append(softened, earlier.Flags...)))
}

// Until returns the result with only the findings that are gone from a later result of the check.
func (r Result) Until(later Result) Result {
	all := slices.Concat(later.Failures, later.Flags)
	return r.only(r.Failures.Minus(all), r.Flags.Minus(all.Minus(r.Failures)))
}

// only narrows the result to sorted subsets of its failures and flags. Of
// findings that are alike, the later ones stay.
func (r Result) only(failures, flags Fingerprints) Result {
	narrowed := Result{
		ID: r.ID, Gate: r.Gate, Clause: r.Clause, Level: r.Level, Outcome: r.Outcome, Examined: r.Examined,
		Count: len(failures) + len(flags), Findings: []Finding{}, Failures: failures, Flags: flags,
	}
	taken := map[Finding]int{}
	for _, f := range slices.Backward(r.Findings) {
		ids := flags
		if f.Outcome == Failed {
			ids = failures
		}
		alike := Finding{Outcome: f.Outcome, Fingerprint: f.Fingerprint}
		first, _ := slices.BinarySearch(ids, f.Fingerprint)
		if i := first + taken[alike]; i < len(ids) && ids[i] == f.Fingerprint {
			taken[alike]++
			narrowed.Findings = append(narrowed.Findings, f)
		}
	}
	slices.Reverse(narrowed.Findings)
	return narrowed
}
