package receipts

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

var missingLevel = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "level-without-receipt",
		Clause:      "Way:P5 §3.3",
		Title:       "A deletion level is claimed without a receipt",
		Demands:     "Each level of deletion that a system claims has a receipt, for every request.",
		Needs:       needsReceipts + ", and the levels claimed (receipts.levels, or --profile)",
		Limits:      "Knows only the requests that have some receipt. Whether a level was really reached is judged by the other checks of this gate.",
		Remedy:      "Write a receipt that names the level in level or levels, or withdraw the claim.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		claimed := f.Levels
		// A profile claims its own levels, however few the config lists.
		if len(claimed) > 0 || slices.ContainsFunc(f.Entries, func(e Entry) bool { return len(e.Levels) > 0 || e.erasure != nil }) {
			claimed = slices.Concat(claimed, slices.DeleteFunc(slices.Clone(p.Profile.Deletion), func(level string) bool {
				return slices.ContainsFunc(f.Levels, func(own string) bool { return strings.EqualFold(own, level) })
			}))
		}
		if len(claimed) == 0 {
			p.Lacks("needs receipts that name their level, and the levels claimed (receipts.levels, or --profile)")
			return
		}
		requests, vouched := []Entry{}, map[string][]string{}
		for _, e := range f.Entries {
			if e.ledger != nil && e.erasure == nil {
				continue // a line that holds no receipt
			}
			if _, known := vouched[e.Request]; !known {
				requests = append(requests, e)
			}
			vouched[e.Request] = append(vouched[e.Request], e.Levels...)
		}
		for _, level := range claimed {
			level = strings.ToUpper(level)
			if len(requests) == 0 {
				p.Failf(checks.Place{Subject: level, Kind: level}, "%s is claimed, and no receipt at all was supplied", level)
			}
			for _, e := range requests {
				p.Examined(1)
				switch at := (checks.Place{Subject: e.Request, Path: e.Path, Line: e.Line, Kind: level}); {
				case slices.Contains(vouched[e.Request], level):
				case e.erasure != nil:
					p.Failf(at, "%s is claimed, and no receipt of this request verifies all of its artifacts at that level", level)
				default:
					p.Failf(at, "%s is claimed, and no receipt of this request names it", level)
				}
			}
		}
	},
}
