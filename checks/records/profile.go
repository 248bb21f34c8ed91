package records

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var outsideProfile = rule{
	Check: checks.Check{
		ID:          "outside-profile",
		Clause:      "Way:P4 §4",
		Title:       "A record has a scope or retention mode that the profile does not allow",
		Demands:     "Records keep to the scopes and retention modes of the profile that the system claims.",
		Needs:       "an export (--export) and --profile",
		Limits:      "Only Profile B lists retention modes. A legal hold, which the standard added for it, is a flag under another.",
		Remedy:      "Move the record to a scope of the profile, or claim the profile that fits.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Scope,
	absent: "no record has a scope or a retention mode",
	each: func(p *checks.Pass, it *Item) {
		profile := &p.Profile
		if profile.Letter == "" || it.Scope == "" && it.RetentionMode == "" {
			return
		}
		p.Examined(1)
		if it.Scope != "" && !slices.Contains(profile.Scopes, it.Scope) {
			p.Failf(it.place().As("scope"), "the scope is not one of Profile %s's: %s", profile.Letter, strings.Join(profile.Scopes, ", "))
		}
		switch modes := profile.RetentionModes; {
		case it.RetentionMode == "" || slices.Contains(modes, it.RetentionMode):
		case len(modes) > 0:
			p.Failf(it.place().As("retention mode"), "the retention mode is not one of Profile %s's: %s", profile.Letter, strings.Join(modes, ", "))
		case it.RetentionMode == legalHold:
			p.Flagf(it.place().As("retention mode"), "the record is on legal hold, for which Profile %s does not provide", profile.Letter)
		}
	},
	finish: func(p *checks.Pass, _ *Index) {
		if p.Profile.Letter == "" {
			p.Lacks("no profile is claimed; pass --profile")
		}
	},
}

var storedWhenEphemeral = rule{
	Check: checks.Check{
		ID:          "stored-under-profile-c",
		Clause:      "Way:P4 §4",
		Title:       "An ephemeral system has stored a record",
		Demands:     "Under Profile C nothing is written.",
		Needs:       "an export (--export), which may be empty, and --profile C",
		Limits:      "An empty export shows only that the export has nothing; a probe tests the system.",
		Remedy:      "Turn writing off and delete what is stored, or claim Profile A or B.",
		Criticality: checks.Critical,
		Profiles:    "C",
	},
	finish: func(p *checks.Pass, x *Index) {
		if p.Profile.Letter != "C" {
			p.NotApplicable("only Profile C forbids storing")
			return
		}
		if x.exported {
			p.Examined(max(1, len(x.records)))
		}
		for _, e := range x.records {
			p.Failf(x.place(e), "the record is stored, and Profile C stores nothing")
		}
	},
}
