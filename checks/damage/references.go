package damage

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
)

var brokenReference = stream{
	Check: checks.Check{
		ID:          "broken-reference",
		Clause:      "§2.1",
		Title:       "A link points to something that is missing or belongs to someone else",
		Demands:     "Each file that an index or import names exists. So does each entity in a relation and each row that a foreign key names, and it has the same owner.",
		Needs:       needsExport,
		Limits:      "A key that only a column's name suggests is a flag. A file above the audited folder or in a home directory is not looked for. A listing of a graph may be partial, so a missing entity is a flag there unless export_complete is declared, and no finding where the listing is known to be cut off.",
		Remedy:      "Restore what is missing, or remove the link. In SQLite, PRAGMA foreign_keys=ON prevents this.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		r := it.Reference
		if r == nil || r.Kind.OfIndex() {
			return
		}
		if p.Examined(max(r.Sound, 1)); r.Sound > 0 {
			return
		}
		switch at, outcome := placeOfReference(r), severity.FailIf(r.Certain); r.Kind {
		case export.ToTopic:
			at.Subject, at.Key = r.To, r.From
			p.Reportf(outcome, at, "listed in the index, but the file does not exist")
		case export.ToImport:
			at.Subject, at.Key = r.To, r.From
			p.Reportf(outcome, at, "imported here, but the file does not exist")
		case export.ToBlock:
			p.Reportf(outcome, at, "the agent has the block %s, which is not in the file", checks.Name(r.To))
		case export.ToGroup:
			p.Reportf(outcome, at, "the row belongs to a row of table %s that has another owner or project", checks.Name(r.To))
		default:
			p.Reportf(outcome, at, "the row belongs to a row of table %s that is gone", checks.Name(r.To))
		}
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		otherwise("the export has no index, import, relation or foreign key")(p, f)
		hasEntities := map[*export.Format]bool{}
		for key := range f.Groups {
			hasEntities[key.Format] = true
		}
		for i := range f.Edges {
			edge := &f.Edges[i]
			if !hasEntities[edge.Format] && !edge.Certain {
				continue // a listing of facts alone
			}
			group, found := f.Groups[integrity.EntityKey{Format: edge.Format, Name: edge.To}]
			if !found && !edge.Certain && f.Summary.CutOff != "" {
				continue // a part of a listing, which export-cut-off reports
			}
			switch p.Examined(1); {
			case !found:
				p.Reportf(severity.FailIf(edge.Certain || f.Complete), placeOfReference(edge), "its relation leads to the entity %s, which is not in the export", checks.Name(edge.To))
			case group != edge.Group && group != "" && edge.Group != "":
				p.Failf(placeOfReference(edge).As(string(export.ToGroup)), "the fact is in group %s, and its entity %s in group %s", checks.Name(edge.Group), checks.Name(edge.To), checks.Name(group))
			}
		}
	},
}

func placeOfReference(r *export.Reference) checks.Place {
	return checks.Place{Subject: r.From, Path: r.Path, Line: r.Line, Kind: string(r.Kind), Key: r.To}
}

var indexOutOfStep = stream{
	Check: checks.Check{
		ID:          "search-index-out-of-step",
		Clause:      "§2.5",
		Title:       "A search index or vector table does not match the memories",
		Demands:     "Each live row is in its table's search and vector indexes, with its present text, and they hold no other.",
		Needs:       "a SQLite export with a search or vector table (--export)",
		Limits:      "Compares which rows are indexed and, for FTS5, their words; not whether a vector fits its text. It fails for a known system, and is a flag for any other, which may index only some rows on purpose.",
		Remedy:      "Rebuild the index: INSERT INTO NAME(NAME) VALUES('rebuild') for FTS, or embed the named rows again. Then write rows and index in one transaction.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		switch r := it.Reference; {
		case r == nil || !r.Kind.OfIndex():
		case r.Sound > 0:
			p.Examined(r.Sound)
		case r.Kind == export.ToIndex:
			p.Reportf(severity.FailIf(r.Certain), placeOfReference(r), "the row is not in %s, so a search there never finds it", checks.Name(r.To))
		case r.Kind == export.StaleInIndex:
			p.Reportf(severity.FailIf(r.Certain), placeOfReference(r), "%s has other words for this row than the row has now, so a search goes by its old text", checks.Name(r.To))
		default:
			p.Reportf(severity.FailIf(r.Certain), placeOfReference(r), "%s still has this entry, and its row is gone", checks.Name(r.To))
		}
	},
	Finish: otherwise("the export has no search or vector table"),
}
