package baseline

import "github.com/wayaudit/wayaudit/checks"

var missing = checks.Rule[Facts]{Check: checks.Check{
	ID:          "baseline-missing",
	Clause:      clause,
	Title:       "The repository has no baseline",
	Demands:     "A sudden change shows only against counts that were recorded earlier, so a baseline must exist.",
	Needs:       "a repository (DIR)",
	Limits:      "Looks only where --baseline or baseline.file point, or at schemas/baseline.json and baselines/baseline.json.",
	Remedy:      "Run `wayaudit init`, or `wayaudit baseline record --reason TEXT`, and commit the file. An outside auditor keeps it elsewhere with --baseline.",
	Criticality: checks.Important,
	Profiles:    "ABC",
}, Run: func(p *checks.Pass, f Facts) {
	if f.OnlyMemory && !p.Conformance {
		p.NotApplicable("the folder holds only memory, and is no repository")
		p.Statef("this is a folder of memories; give it as --export, and damage in it fails the audit")
		return
	}
	p.Examined(1)
	if f.Current == nil && f.Corrupt == nil {
		p.Failf(checks.Place{Subject: "baseline", Path: f.Path}, "there is no baseline, so a sudden change in counts would go unnoticed")
	}
}}

var corrupt = checks.Rule[Facts]{Check: checks.Check{
	ID:          "baseline-corrupt",
	Clause:      clause,
	Title:       "The baseline cannot be read",
	Demands:     "The baseline is a JSON object with at least one named counter, each a number.",
	Needs:       needs,
	Limits:      "Cannot tell whether the values were true when they were recorded.",
	Remedy:      "Restore the file from git, or delete it and run `wayaudit baseline record --reason TEXT`.",
	Criticality: checks.Important,
}, Run: func(p *checks.Pass, f Facts) {
	if f.Current != nil || f.Corrupt != nil {
		p.Examined(1)
	}
	if f.Corrupt != nil {
		p.Failf(checks.Place{Subject: "baseline", Path: f.Path, Line: f.Corrupt.Line}, "the baseline is corrupt: %s", f.Corrupt.Reason)
	}
}}

var incomplete = checks.Rule[Facts]{Check: checks.Check{
	ID:          "baseline-incomplete",
	Clause:      clause,
	Title:       "The baseline lacks its commit, its date or a counter",
	Demands:     "The baseline holds every tracked counter, with the commit and the date at which it was taken.",
	Needs:       needs,
	Limits:      "Does not look the commit up: a tag or a release name serves as well.",
	Remedy:      "Run `wayaudit baseline record --reason TEXT`.",
	Criticality: checks.Recommended,
}, Run: func(p *checks.Pass, f Facts) {
	if f.Current == nil {
		return
	}
	p.Examined(1)
	at := checks.Place{Subject: "provenance", Path: f.Path}
	if blank(f.Current.Provenance.Commit) {
		p.Flagf(at.As("no-commit"), "the baseline does not say at which commit it was recorded")
	}
	if blank(f.Current.Provenance.Date) {
		p.Flagf(at.As("no-date"), "the baseline does not say on which date it was recorded")
	}
	for _, reading := range f.Readings {
		if _, recorded := f.Current.Counter(reading.Name); !recorded {
			p.Flagf(f.at(reading.Name).As("unrecorded"), "the counter has no recorded value, so its drift goes unseen")
		}
	}
}}
