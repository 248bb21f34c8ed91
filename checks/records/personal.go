package records

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

var underratedPersonalData = rule{
	Check: checks.Check{
		ID:          "personal-data-marked-low",
		Clause:      "Way:P1 §2.1",
		Title:       "A record of low sensitivity holds personal data",
		Demands:     "A record's sensitivity reflects what it holds.",
		Needs:       needsExport,
		Limits:      "Finds e-mail addresses, and phone, card, bank and identity numbers, in any field but an id. It cannot see names, addresses or health data.",
		Remedy:      "Raise the record's sensitivity, or leave the data out.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Content | export.Sensitivity,
	absent: "no record has the lowest sensitivity",
	each: func(p *checks.Pass, it *Item) {
		if it.Sensitivity != p.Standard.Sensitivities[0] {
			return
		}
		p.Examined(1)
		reportRecord(p, it, personalData, func(p *checks.Pass, at checks.Place, where string, s *sighting) {
			p.Flagf(at, "%s holds personal data (%s) at byte %d, and its sensitivity is %s", where, s.kind, s.offset, it.Sensitivity)
		})
	},
}

var unmarkedPersonalData = rule{
	Check: checks.Check{
		ID:          "personal-data-unmarked",
		Clause:      "Way:P1 §2.4",
		Title:       "A record with no sensitivity holds a card, bank, identity or phone number",
		Demands:     "Text is screened for personal data before it is stored.",
		Needs:       needsExport,
		Limits:      "Knows a number by its form, its check digits or the words before it, in any field but an id. E-mail addresses are only counted. It cannot see names, addresses or health data.",
		Remedy:      "Delete or mask the number if the agent does not need it, and screen text before storing it.",
		Criticality: checks.Important,
	},
	reads:  export.Content,
	absent: "every record states its sensitivity",
	each: func(p *checks.Pass, it *Item) {
		if it.Sensitivity == "" {
			inRecords(personalData, reportNumber)(p, it)
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		inAsides(personalData, reportNumber)(p, x)
		addresses := 0
		for _, b := range x.batches {
			addresses += b.withEmail
		}
		if addresses > 0 {
			p.Statef("records that hold an e-mail address: %d", addresses)
		}
	},
}

func reportNumber(p *checks.Pass, at checks.Place, where string, s *sighting) {
	if s.kind != secrets.Email {
		p.Flagf(at, "%s holds personal data (%s) at byte %d", where, s.kind, s.offset)
	}
}
