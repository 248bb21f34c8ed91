package logging

import "github.com/wayaudit/wayaudit/checks"

// Retention is what the system declares about keeping its logs.
type Retention struct {
	// Path is where it is declared.
	Path string
	// Months is nil if it is not declared.
	Months          *float64
	Regulated, WORM bool
}

var shortRetention = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "short-log-retention",
		Clause:      "§3.4",
		Title:       "Logs are not kept long enough",
		Demands:     "Logs are kept for at least 6 months. A regulated tenant's are under a write-once lock, and are meant to be kept for 6 years.",
		Needs:       "the declared retention (logging.retention_months in wayaudit.yaml)",
		Limits:      "Judges the declaration, not the storage.",
		Remedy:      "Lengthen the retention of the log store, then the declaration.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		r, rules := f.Retention, p.Standard.Logging
		if r.Months == nil {
			return
		}
		p.Examined(1)
		const monthsInYear = 12
		switch at := (checks.Place{Subject: "logging.retention_months", Path: r.Path}); {
		case *r.Months < float64(rules.MinimumMonths):
			p.Failf(at, "logs are kept for %g months; the minimum is %d", *r.Months, rules.MinimumMonths)
		case r.Regulated && *r.Months < float64(rules.RegulatedYears*monthsInYear):
			p.Flagf(at, "a regulated tenant's logs are kept for %g months; the standard provides for %d years", *r.Months, rules.RegulatedYears)
		}
		if r.Regulated && !r.WORM {
			p.Failf(checks.Place{Subject: "logging.worm", Path: r.Path}, "a regulated tenant's logs need a write-once lock, and none is declared")
		}
	},
}
