package records

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

var secretInContent = rule{
	Check: checks.Check{
		ID:            "secret-in-content",
		Clause:        "Way:P1 §2.4",
		Title:         "A record holds a credential",
		Demands:       "Text is screened for secrets before it is stored.",
		Needs:         needsExport,
		Limits:        "Searches the content, the source reference, and parts of a foreign export that are no memories. A key of a known form, or one in a URL or header, fails; a value that only its name suggests is a flag. No key is tried.",
		Remedy:        "Revoke the credential, delete the record, and screen text before storing it.",
		Criticality:   checks.Critical,
		FailsAnywhere: true,
		Profiles:      "AB",
	},
	reads:  export.Content,
	absent: noContent,
	each: withContent(func(p *checks.Pass, it *Item) {
		for _, field := range [...]struct{ name, text string }{{"content", it.Content}, {"source reference", it.Source.Ref}} {
			for _, m := range onePerRule(secrets.Find(field.text)) {
				at := it.place().As(m.Rule)
				at.Key = field.name
				p.Reportf(failIf(m.Certain), at, "the %s holds a credential (%s) at byte %d", field.name, m.Rule, m.Start)
			}
		}
	}),
	finish: func(p *checks.Pass, x *Index) {
		for _, b := range x.batches {
			for _, at := range b.exposed {
				p.Failf(at, "this part of the export, which is no memory, holds a credential (%s)", at.Kind)
			}
		}
	},
}

// AddAside searches a part of the export that is no memory. It may be program
// text, where many names suggest a secret, so only certain matches count.
func (b *Batch) AddAside(aside *export.Aside) {
	var found []secrets.Match
	var search func(v jsontree.Value)
	search = func(v jsontree.Value) {
		if text := v.Str(); aside.Credentials && !secrets.Placeholder(text) {
			found = append(found, secrets.Match{Rule: "exported-secret", Certain: true})
		} else {
			found = append(found, secrets.Find(text)...)
		}
		for element := range v.Elements() {
			search(element)
		}
		for _, member := range v.Members() {
			search(member)
		}
	}
	search(aside.Doc)
	for _, m := range onePerRule(found) {
		if m.Certain {
			b.exposed = append(b.exposed, keep(checks.Place{Subject: aside.Name, Path: aside.Path, Line: aside.Line, Kind: m.Rule}))
		}
	}
}

// onePerRule keeps the first match of each rule, or its first certain one.
func onePerRule(found []secrets.Match) []secrets.Match {
	kept := found[:0]
	for _, m := range found {
		if i := slices.IndexFunc(kept, func(k secrets.Match) bool { return k.Rule == m.Rule }); i < 0 {
			kept = append(kept, m)
		} else if m.Certain && !kept[i].Certain {
			kept[i] = m
		}
	}
	return kept
}
