package records

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

const noneAlive = "no record is marked alive"

func (it *Item) isAlive() bool { return it.Has.Has(export.Alive) && it.Doc.Get("alive").IsTrue() }

var aliveOverCap = rule{
	Check: checks.Check{
		ID:          "alive-over-cap",
		Clause:      "MAQS:E10 §2.4",
		Title:       "More records are protected from decay (alive) than the limit allows",
		Demands:     "The cap on alive records holds for each subject within each scope. This is a recommendation.",
		Needs:       "an export (--export), and records.alive_cap in wayaudit.yaml",
		Limits:      "Counts the records in the export, which may be only some.",
		Remedy:      "Deny new protection at the cap, and log each denial as cap_overflow.",
		Criticality: checks.Recommended,
	},
	reads:  export.Alive,
	absent: noneAlive,
	finish: func(p *checks.Pass, x *Index) {
		counts, limit := map[uint64]int{}, x.declared.AliveCap
		for _, e := range x.records {
			switch {
			case !e.is(alive) || e.is(repeated) || e.state == deleted:
			case limit == nil:
				p.Lacks("records are marked alive, and no cap is declared; set records.alive_cap in wayaudit.yaml")
				return
			default:
				p.Examined(1)
				if counts[e.partition]++; counts[e.partition] > *limit {
					p.Flagf(x.place(e), "this is alive record number %d of its subject and scope, and the cap is %d", counts[e.partition], *limit)
				}
			}
		}
	},
}

func summarises(step export.Step) bool {
	return opIs(step.Op, "summar", "compress", "condens", "consolidat")
}

var aliveDecayed = rule{
	Check: checks.Check{
		ID:          "alive-but-decayed",
		Clause:      "MAQS:E10 §2.4",
		Title:       "A protected (alive) record decayed or was summarised",
		Demands:     "While alive is true, a record is exempt from decay and summarisation. This is a recommendation.",
		Needs:       needsExport,
		Limits:      "Cannot see when the mark was set, so what happened before that is flagged too.",
		Remedy:      "Skip alive records in the decay and summary jobs, or clear the mark and log the eviction.",
		Criticality: checks.Recommended,
	},
	reads:  export.Alive,
	absent: noneAlive,
	each: func(p *checks.Pass, it *Item) {
		if !it.isAlive() {
			return
		}
		p.Examined(1)
		if slices.ContainsFunc(it.History, func(s export.Step) bool { return opIs(s.Op, "decay") }) {
			p.Flagf(it.place().As("decayed"), "the record is alive, and its history has a step of decay")
		}
		if slices.ContainsFunc(it.History, summarises) {
			p.Flagf(it.place().As("summarised"), "the record is alive, and its history has a step that summarises")
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		for _, e := range x.records {
			if e.is(alive) && e.state == stale {
				p.Flagf(x.place(e).As("stale"), "the record is alive, and has decayed to the state stale")
			}
		}
		for e := range x.edges(summarisedFrom) {
			if e.dest != nil && e.dest.is(alive) {
				at := x.place(e.dest).As("summarised")
				at.Key = x.id(e.source)
				p.Flagf(at, "the record is alive, and was summarised into %s", x.name(e.source))
			}
		}
	},
}

var silentCap = rule{
	Check: checks.Check{
		ID:          "cap-without-escalation",
		Clause:      "MAQS:E10 §2.4",
		Title:       "A cap on alive records is declared without escalate_after_denials",
		Demands:     "A system with a cap declares after how many denials the owner is told; there is no default. This is a recommendation.",
		Needs:       "records.alive_cap in wayaudit.yaml",
		Limits:      "Judges the declaration, not whether the owner is told.",
		Remedy:      "Set records.escalate_after_denials.",
		Criticality: checks.Recommended,
	},
	absent: "no cap on alive records is declared",
	finish: func(p *checks.Pass, x *Index) {
		if x.declared.AliveCap == nil {
			return
		}
		if p.Examined(1); x.declared.EscalateAfterDenials == 0 {
			p.Flagf(checks.Place{Subject: "records.alive_cap", Path: x.declared.Path}, "a cap is declared, and escalate_after_denials is not")
		}
	},
}

var unsourcedCritical = rule{
	Check: checks.Check{
		ID:          "critical-without-provenance",
		Clause:      "MAQS:E11 §2.4",
		Title:       "A record is labelled critical and does not say by whom",
		Demands:     "critical is an explicit label with provenance: the owner or an authorised process.",
		Needs:       needsExport,
		Limits:      "Does not show that the named party had the authority.",
		Remedy:      `Write critical as {"label": …, "provenance": …}.`,
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Critical,
	absent: "no record is labelled critical",
	each: func(p *checks.Pass, it *Item) {
		if !it.Has.Has(export.Critical) {
			return
		}
		critical := it.Doc.Get("critical")
		if critical.IsFalse() || critical.Get("label").IsFalse() {
			return
		}
		if p.Examined(1); !saysSomething(critical.Get("provenance")) {
			p.Failf(it.place(), "critical has no provenance")
		}
	},
}

// saysSomething reports whether there is any text in v.
func saysSomething(v jsontree.Value) bool {
	for _, member := range v.Members() {
		if saysSomething(member) {
			return true
		}
	}
	return strings.TrimSpace(v.Str()) != "" || v.Len() > 0 && saysSomething(v.First())
}

var unknownLayer = rule{
	Check: checks.Check{
		ID:          "unknown-layer",
		Clause:      "MAQS:I15",
		Title:       "A record names an unknown memory layer",
		Demands:     "layer, if present, is persistent, session or transient. I15 is a recommendation, and calls this RED at probe level.",
		Needs:       needsExport,
		Limits:      "A record without a layer is counted as unknown, and never guessed.",
		Remedy:      "Use one of the three layers, or leave the field out.",
		Criticality: checks.Recommended,
	},
	reads:  export.Layer,
	absent: "no record declares a layer",
	each: func(p *checks.Pass, it *Item) {
		if !it.Has.Has(export.Layer) {
			return
		}
		if p.Examined(1); !slices.Contains(p.Standard.Layers, it.Doc.Get("layer").Str()) {
			p.Flagf(it.place(), "layer is not one of %s; I15 calls this RED at probe level", strings.Join(p.Standard.Layers, ", "))
		}
	},
	finish: func(p *checks.Pass, x *Index) {
		if n, declared := x.summary.Records, x.summary.Present(export.Layer); declared > 0 {
			p.Statef("layers: %d of %d records declare one, and %d are unknown", declared, n, n-declared)
		} else if n > 0 {
			p.Nothing("no record declares a layer, so all %d are counted as unknown", n)
		}
	},
}
