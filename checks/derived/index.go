package derived

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/lineage"
)

var indexMismatch = checks.Rule[Facts]{
	Check: checks.Check{
		ID:      "index-mismatch",
		Clause:  "MAQS:C4 §2.5",
		Title:   "The vector index and the records do not hold the same ids",
		Demands: "After a deletion or a migration of ids, each vector has its record and each record its vector.",
		Needs:   "an export (--export), and the ids in the vector index (derived.index or derived.index_ids in wayaudit.yaml) unless the export has the vectors",
		Limits: "An entry belongs to the record with its id, or with that embedding.vector_id; chunks with ids of their own are not matched. " +
			"A vector with no record fails only if the export is declared complete or the record is known to be deleted. Take both listings at one moment.",
		Remedy:      "Delete the vectors that have no record and embed the records that have no vector, or rebuild the index from the records.",
		Criticality: checks.Critical,
		Profiles:    "AB",
		Edition:     edition,
	},
	Run: func(p *checks.Pass, f Facts) {
		if f.hasNoVectors(p) {
			return
		}
		reported := map[*lineage.Record]bool{}
		for _, index := range f.Indexes {
			f.compareIDs(p, index, reported)
		}
		f.findEmptyVectors(p, reported)
	},
}

func (f Facts) compareIDs(p *checks.Pass, index *lineage.Index, reported map[*lineage.Record]bool) {
	owner := map[*lineage.Entry]*lineage.Record{}
	var missing []*lineage.Record
	for _, r := range f.Export.Records {
		if entry := index.Of(r); entry != nil {
			owner[entry] = r
		} else if r.Indexed && !r.Retired {
			missing = append(missing, r)
		}
	}
	if !index.Named && len(owner) <= len(missing) {
		p.Limitf("most records have no vector in %s, so it was not taken for their index; if it is, name it under derived.index", checks.Name(index.Entries[0].Path))
		return
	}
	p.Examined(len(index.Entries) + len(missing))
	for _, r := range missing {
		if !reported[r] {
			reported[r] = true
			p.Reportf(severity.FailIf(!index.Partial), place(r).As("record without vector"), "the index has no vector for it, so a search by meaning cannot find it")
		}
	}
	for _, entry := range index.Entries {
		at := checks.Place{Subject: entry.ID, Path: entry.Path, Line: entry.Line, Kind: "vector without record"}
		switch r := owner[entry]; {
		case r != nil && !r.Deleted:
		case r != nil || f.Export.Tombstoned[entry.ID]:
			p.Failf(at, "its record is deleted, and the index still has this vector")
		case f.Complete:
			p.Failf(at, "the index has this vector, and no record has its id")
		case f.wasExported(entry.ID):
			p.Flagf(at, "its record was in the earlier export and is not in this one, and the index still has this vector; if the export is the whole store, set export_complete")
		case index.Named:
			p.Flagf(at, "the index has this vector, and no record of the export has its id; if the export is the whole store, set export_complete")
		default: // a store has every user's vectors, and a listing one user's records
			p.Limitf("%s has vectors whose records are not in the export; to judge them, export the whole store and set export_complete", checks.Name(entry.Path))
		}
	}
}

func (f Facts) wasExported(id string) bool {
	return f.Earlier != nil && f.Earlier.Gone[id] != lineage.Content{}
}

// findEmptyVectors judges the files that hold each record together with its vector, and so are their own index.
func (f Facts) findEmptyVectors(p *checks.Pass, reported map[*lineage.Record]bool) {
	showsVectors := map[string]bool{}
	for _, r := range f.Export.Records {
		showsVectors[r.Path] = showsVectors[r.Path] || r.Inline && r.Vector != 0
	}
	for _, r := range f.Export.Records {
		if !showsVectors[r.Path] || !r.Indexed || r.Retired || reported[r] {
			continue
		}
		p.Examined(1)
		if r.Vector == 0 && !slices.ContainsFunc(f.Indexes, func(index *lineage.Index) bool { return index.Of(r) != nil }) {
			p.Flagf(place(r).As("empty vector"), "it has no vector, or one of zeros, where other records of its file have one")
		}
	}
}
