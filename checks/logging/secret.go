package logging

import (
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/jsontree"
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
		for i, m := range secrets.Find(it.searchable(p)) {
			at := place(it.Entry, "", m.Rule)
			at.Key += strconv.Itoa(i)
			p.Reportf(failIf(m.Certain), at, "an unmasked credential (%s, %d characters)", m.Rule, m.End-m.Start)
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

// searchable counts the entry as examined and returns its text, with each key
// next to its value and no escape in the way.
func (it *Item) searchable(p *checks.Pass) string {
	if it.Kind != telemetry.Frame {
		p.Examined(1)
	}
	if it.text != "" {
		return it.text
	}
	if it.text = it.Raw; it.Doc.Exists() && (it.Format == telemetry.OTLP || strings.Contains(it.Raw, `\`)) {
		var text strings.Builder
		text.Grow(len(it.Raw))
		if it.Format == telemetry.OTLP {
			for _, a := range it.Attributes {
				spellTyped(&text, a.Name, a.Value)
			}
		} else {
			spell(&text, "", it.Doc)
		}
		it.text = text.String()
	}
	return it.text
}

func spell(text *strings.Builder, key string, v jsontree.Value) {
	for name, member := range v.Members() {
		spell(text, name, member)
	}
	for element := range v.Elements() {
		spell(text, key, element)
	}
	for _, part := range [...]string{`"`, key, `":"`, v.Scalar(), "\"\n"} {
		text.WriteString(part)
	}
}

// spellTyped leaves out nested attributes, which the entry lists by themselves.
func spellTyped(text *strings.Builder, key string, v jsontree.Value) {
	for element := range v.Elements() {
		spellTyped(text, key, telemetry.Untyped(element))
	}
	if v.Kind() < jsontree.Array {
		spell(text, key, v)
	}
}
