package logging

import (
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

var secret = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "secret-in-log",
		Clause:      "MAQS:I13 §3.4",
		Title:       "A log holds a credential",
		Demands:     "Credentials are masked before anything is logged, in URLs too.",
		Needs:       needsLog,
		Limits:      "Finds known kinds of key, and values that a name, a header or a place in a URL gives away. A value that only looks like a credential is a flag; an encoded one escapes it.",
		Remedy:      "Revoke the credential, purge the log, and put one redactor in front of every logger, those of dependencies included.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		text, last := it.searchable(p), ""
		for i, m := range secrets.Find(text) {
			if text[m.Start:m.End] == last { // JSON inside a string is searched as both
				continue
			}
			last = text[m.Start:m.End]
			at := place(it.Entry, "", m.Rule)
			at.Key += strconv.Itoa(i)
			p.Reportf(severity.FailIf(m.Certain), at, "an unmasked credential (%s, %d characters)", m.Rule, m.End-m.Start)
		}
	},
}

var personalData = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "personal-data-in-log",
		Clause:      "MAQS:I13 §3.4",
		Title:       "A log holds personal data",
		Demands:     "Personal data is filtered before it is logged, unless the system opts in.",
		Needs:       needsLog,
		Limits:      "Finds e-mail addresses and phone, card, account and insurance numbers by their form, and no names. Always a flag, since the standard allows an opt-in.",
		Remedy:      "Log a keyed hash or an internal id in place of the value.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		text, last := it.searchable(p), ""
		for _, m := range secrets.Personal(text) {
			// The password and host of a URL have the form of an address.
			if m.Rule != last && !isUserinfo(text[:m.Start]) {
				p.Flagf(place(it.Entry, "", m.Rule), "unmasked personal data (%s)", m.Rule)
				last = m.Rule
			}
		}
	},
}

func isUserinfo(before string) bool {
	const reach = 128
	before = before[max(0, len(before)-reach):]
	i := strings.LastIndex(before, "://")
	return i >= 0 && !strings.ContainsAny(before[i+len("://"):], `/?" `)
}
