package derived

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/lineage"
)

var staleSummary = checks.Rule[Facts]{
	Check: checks.Check{
		ID:      "stale-summary",
		Clause:  "MAQS:C4 §2.5",
		Title:   "A summary or other derived record was not updated when its source changed",
		Demands: "A summary, a chunk or a consolidated fact is made again when its source changes.",
		Needs:   "an export whose records name their sources, and an earlier one (--export, and --before, not from a pipe)",
		Limits: "It fails if it still has the source's whole earlier text; that is a flag if it changed too and the source grew. " +
			"If it merely stayed as it was, that is a flag, since the change may not bear on it.",
		Remedy:      "Make the record again from its sources, or retire it.",
		Criticality: checks.Critical,
		Edition:     edition,
	},
	Run: func(p *checks.Pass, f Facts) {
		if f.Earlier == nil {
			return
		}
		p.Nothing("no record that another was made from changed between the two exports")
		for _, r := range f.Export.Records {
			for _, source := range f.Export.SourcesOf(r) {
				if !r.Retired && !source.Deleted {
					f.judgeSummary(p, r, source)
				}
			}
		}
	},
}

// fewestWords is the length below which a text may be in another by chance.
const fewestWords = 3

func (f Facts) judgeSummary(p *checks.Pass, summary, source *lineage.Record) {
	versions := f.Earlier.Versions[source]
	if !slices.ContainsFunc(versions, func(was lineage.Version) bool { return was.Text != source.Text }) {
		return
	}
	p.Examined(1)
	at, own := place(summary), f.Earlier.Versions[summary]
	at.Key = source.ID
	unchanged := len(own) > 0 && !slices.ContainsFunc(own, func(was lineage.Version) bool { return was.Text != summary.Text })
	kept := slices.IndexFunc(versions, func(was lineage.Version) bool {
		return strings.Count(was.Words, " ") > fewestWords && strings.Contains(summary.Words, was.Words)
	})
	switch {
	case kept >= 0:
		// A source that grew may still have its old text, and so may a summary that was made again from it.
		grew := source.Length > versions[kept].Length
		p.Reportf(severity.FailIf(unchanged || !grew), at.As("old text"), "it still holds the text that its source %s had in the earlier export", checks.Name(source.ID))
	case unchanged:
		p.Flagf(at.As("unchanged"), "its source %s changed since the earlier export, and it did not", checks.Name(source.ID))
	}
}
