package records

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

const noLinks = "no record links to another"

var circularLink = rule{
	Check: checks.Check{
		ID:          "circular-link",
		Clause:      "Way:P3 §2.2",
		Title:       "A record links to itself, or records supersede or derive from each other",
		Demands:     "Supersession and derivation lead one way, so that one record is the current one and one the origin.",
		Needs:       needsExport,
		Limits:      "Sees only cycles that lie wholly within the export. Two records may contest each other.",
		Remedy:      "Remove the link that points back.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Links,
	absent: noLinks,
	finish: func(p *checks.Pass, x *Index) {
		var supersessions, derivations []arc
		for e := range x.edges(supersedes, derivedFrom, invalidatedBy, contestedBy) {
			switch p.Examined(1); {
			case e.dest == nil:
			case e.dest == e.source:
				p.Failf(x.place(e.source).As(e.relation.String()), "%s names the record itself", e.relation)
			case e.relation == supersedes:
				supersessions = append(supersessions, arc{e.position, e.to})
			case e.relation == invalidatedBy:
				supersessions = append(supersessions, arc{e.to, e.position})
			case e.relation == derivedFrom:
				derivations = append(derivations, arc{e.position, e.to})
			}
		}
		report := func(kind, verb string, arcs []arc) {
			for _, cycle := range cycles(len(x.records), arcs) {
				// The ids name a cycle the same way however the export is ordered.
				slices.SortFunc(cycle, func(a, b int32) int { return cmp.Compare(x.id(x.records[a]), x.id(x.records[b])) })
				p.Failf(x.place(x.records[cycle[0]]).As(kind), "%d records %s each other in a cycle, this one and %s among them", len(cycle), verb, x.name(x.records[cycle[1]]))
			}
		}
		report("supersession cycle", "supersede", supersessions)
		report("derivation cycle", "derive from", derivations)
	},
}

var danglingLink = rule{
	Check: checks.Check{
		ID:          "dangling-link",
		Clause:      "Way:P3 Way:P2",
		Title:       "A link points to a record that is missing, and not marked as deleted",
		Demands:     "Links can be followed to a record or to the proof of its deletion.",
		Needs:       needsExport,
		Limits:      "An export is often one page of a listing, so this is a flag unless export_complete is declared. contested_by may name a person, and is always a flag.",
		Remedy:      "Export the whole store with its tombstones, or remove links when their target goes.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Links,
	absent: noLinks,
	finish: func(p *checks.Pass, x *Index) {
		doubt := ""
		switch {
		case x.summary.CutOff != "":
			doubt = "; the export looks like one page of a listing"
		case !x.declared.Complete:
			doubt = "; the export is not declared complete"
		}
		for e := range x.edges(supersedes, derivedFrom, invalidatedBy, contestedBy) {
			if p.Examined(1); e.dest == nil && !x.isTombstoned(e.id.String()) {
				p.Reportf(severity.FailIf(doubt == "" && e.relation != contestedBy), x.placeOf(e), "%s names %s, which is not in the export%s", e.relation, checks.Name(e.id.String()), doubt)
			}
		}
	},
}

var staleSupersedes = rule{
	Check: checks.Check{
		ID:          "stale-supersedes-fresh",
		Clause:      "Way:P3 §2.2",
		Title:       "An older record replaces a newer one",
		Demands:     "A fresh fact is not displaced by a stale one.",
		Needs:       needsExport,
		Limits:      "Compares valid_at where both have it, and otherwise when they were written. A later record that backdates the fact may be a correction, and is a flag unless it is model output.",
		Remedy:      "Resolve conflicts by when each fact became true, and restore the newer record.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Links | export.CreatedAt,
	absent: "no dated record supersedes another in the export",
	finish: func(p *checks.Pass, x *Index) {
		for e := range x.edges(supersedes) {
			winner, loser := e.source, e.dest
			if loser == nil || loser == winner {
				continue
			}
			written := e.revised != noTime && loser.created != noTime
			inWorld := winner.validAt != noTime && loser.validAt != noTime && winner.validAt != loser.validAt
			if !written && !inWorld {
				continue
			}
			older := written && e.revised < loser.created
			switch p.Examined(1); {
			case inWorld && winner.validAt < loser.validAt:
				p.Reportf(severity.FailIf(older || winner.is(modelOutput) || winner.created <= loser.created), x.placeOf(e).As("valid_at"),
					"it supersedes %s, whose fact became true later than its own", x.name(loser))
			case !inWorld && older:
				p.Failf(x.placeOf(e).As("created_at"), "it supersedes %s, which was written after it", x.name(loser))
			}
		}
	},
}
