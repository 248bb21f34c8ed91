// Package portability checks P7: what an export loses when it is imported and exported again.
package portability

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// RoundTrip is an export and the export of its import.
type RoundTrip struct {
	Original, Copy *Listing
}

// Loss compares the two sides of a round trip.
var Loss = checks.Rule[RoundTrip]{
	Check: checks.Check{
		ID:          "roundtrip-loss",
		Clause:      "Way:P7 §3.2",
		Title:       "Export and import lose or change records",
		Demands:     "After an export is imported and exported again, every record is there under its id, with its content, subject, provenance, consent and sensitivity unchanged.",
		Needs:       "an export (--export) and its re-export after import (portability.reexport in the config)",
		Limits:      "Cannot tell whether the second file really went through an import. A foreign format is compared only on the fields that it can express.",
		Remedy:      "Make the import keep the ids and store these fields as given, without regenerating or defaulting them.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: findLoss,
}

func findLoss(p *checks.Pass, trip RoundTrip) {
	originals := trip.Original.entries
	if len(originals) == 0 {
		p.Lacks("the export holds no record to follow through the round trip")
		return
	}
	p.Examined(len(originals))
	partners, taken := pair(originals, trip.Copy.entries)
	damaged := 0
	for i := range originals {
		if !compare(p, &originals[i], partners[i], trip.Original.names) {
			damaged++
		}
	}
	for i, e := range trip.Copy.entries {
		if !taken[i] {
			p.Failf(e.place("new record"), "the re-export has a record that the export did not")
		}
	}
	p.Measure(checks.Metric{
		Name: "portability_roundtrip_loss", Value: float64(damaged) / float64(len(originals)), N: len(originals),
		Definition: "share of exported records that are lost, renamed or changed in the re-export",
	})
}

// pair finds each original's copy: by id and identity, then by id, then by identity.
func pair(originals, copies []entry) (partners []*entry, taken []bool) {
	type key struct {
		id       string
		identity uint64
	}
	partners, taken = make([]*entry, len(originals)), make([]bool, len(copies))
	for _, keyOf := range []func(*entry) key{
		func(e *entry) key { return key{e.id, e.identity} },
		func(e *entry) key { return key{id: e.id} },
		func(e *entry) key { return key{identity: e.identity} },
	} {
		free := map[key][]int{}
		for i := range copies {
			if k := keyOf(&copies[i]); !taken[i] {
				free[k] = append(free[k], i)
			}
		}
		for i := range originals {
			if k := keyOf(&originals[i]); partners[i] == nil && len(free[k]) > 0 {
				found := free[k][0]
				partners[i], taken[found], free[k] = &copies[found], true, free[k][1:]
			}
		}
	}
	return partners, taken
}

// compare reports the differences of one pair, and whether there were none.
func compare(p *checks.Pass, original, partner *entry, names map[uint32]string) (same bool) {
	if partner == nil {
		p.Failf(original.place("lost record"), "the record is not in the re-export")
		return false
	}
	if same = partner.id == original.id; !same {
		p.Failf(original.place("new id"), "the record came back under the new id %s", checks.Name(partner.id))
	}
	for _, f := range original.fields {
		verb := "changed"
		if i := slices.IndexFunc(partner.fields, func(g field) bool { return g.name == f.name }); i < 0 {
			verb = "lost"
		} else if partner.fields[i].value == f.value {
			continue
		}
		group, _, _ := strings.Cut(names[f.name], ".")
		at := partner.place(verb + " " + group)
		at.Subject, at.Key, same = original.id, names[f.name], false
		p.Failf(at, "%s was %s in the round trip", checks.Name(at.Key), verb)
	}
	return same
}

func (e *entry) place(kind string) checks.Place {
	return checks.Place{Subject: e.id, Path: e.path, Line: e.line, Kind: kind}
}
