package audit

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// open holds the findings of one check that nothing has accepted.
type open struct{ failures, flags checks.Fingerprints }

func (o open) len() int { return len(o.failures) + len(o.flags) }

func (o open) without(accepted func(checks.Fingerprint) bool) open {
	return open{slices.DeleteFunc(slices.Clone(o.failures), accepted), slices.DeleteFunc(slices.Clone(o.flags), accepted)}
}

// accepted returns a test for the fingerprints that --since or an exception
// names. It decides only which findings are listed, never the verdict.
func (r *Run) accepted() func(checks.Fingerprint) bool {
	var ids checks.Fingerprints
	for _, result := range r.options.Since {
		ids = append(append(ids, result.Failures...), result.Flags...)
	}
	for _, e := range r.in.Config.Exceptions {
		var id checks.Fingerprint
		if id.UnmarshalText([]byte(e.Fingerprint)) == nil {
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	slices.Sort(ids)
	return func(id checks.Fingerprint) bool {
		_, found := slices.BinarySearch(ids, id)
		return found
	}
}

// applySince takes what the earlier report had out of remaining. A write to
// the audited tree is never old news, so the gate that checks the audit is left as it is.
func (r *Run) applySince(results []checks.Result, remaining []open) {
	for i := range results {
		result := &results[i]
		if r.gateOf[result.ID].Stage == gate.SelfCheck {
			continue
		}
		now := *result
		now.Failures, now.Flags = remaining[i].failures, remaining[i].flags
		// A kind's first finding may lie past the cap.
		now.Findings = slices.Clone(now.Findings)
		for _, kind := range result.Kinds {
			if !slices.Contains(result.Findings, kind.First) {
				now.Findings = append(now.Findings, kind.First)
			}
		}
		earlier := resultOf(r.options.Since, result.ID)
		if r.options.SinceByCount {
			earlier = matchByCount(earlier, *result)
		}
		fresh := now.Since(earlier)
		result.Known = remaining[i].len() - fresh.Count
		remaining[i] = open{fresh.Failures, fresh.Flags}

		isNew := map[checks.Finding]bool{}
		for _, f := range fresh.Findings {
			isNew[f] = true
		}
		eachShown(result, func(f *checks.Finding) {
			switch {
			case f.Standing != "":
			case isNew[*f]:
				f.Standing = checks.New
			default:
				f.Standing = checks.Known
			}
		})
	}
}

// matchByCount treats the present findings as the earlier ones, unless there
// are more of them. Which are the additional ones cannot be told, so then the
// fingerprints decide as usual. A failure may have become a flag.
func matchByCount(earlier, now checks.Result) checks.Result {
	alike := earlier
	if len(now.Failures) <= len(earlier.Failures) {
		alike.Failures = now.Failures
	}
	if fixed := max(0, len(earlier.Failures)-len(now.Failures)); len(now.Flags) <= len(earlier.Flags)+fixed {
		alike.Flags = now.Flags
	}
	return alike
}

func resultOf(results []checks.Result, id string) checks.Result {
	if i := slices.IndexFunc(results, func(r checks.Result) bool { return r.ID == id }); i >= 0 {
		return results[i]
	}
	return checks.Result{}
}

// eachShown visits every finding that a result lists.
func eachShown(result *checks.Result, visit func(*checks.Finding)) {
	for i := range result.Findings {
		visit(&result.Findings[i])
	}
	for i := range result.Kinds {
		visit(&result.Kinds[i].First)
	}
}

// openFirst puts the findings that need attention first, within the cap.
func openFirst(findings []checks.Finding, keep int) []checks.Finding {
	ordered := make([]checks.Finding, 0, len(findings))
	for _, accepted := range []bool{false, true} {
		for _, f := range findings {
			if f.Standing.Accepted() == accepted && (keep == 0 || len(ordered) < keep) {
				ordered = append(ordered, f)
			}
		}
	}
	return ordered
}
