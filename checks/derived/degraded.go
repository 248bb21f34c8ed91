package derived

import (
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
)

var builtOnDegraded = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "derived-from-degraded",
		Clause:      "MAQS:A4 §2.4",
		Title:       "A record was made from one whose extraction partly failed",
		Demands:     "What a fallback extractor, a timeout or a partial parse produced stays out of summaries, graph edges and consolidated facts until it is extracted again.",
		Needs:       "an export in which such records are marked `degraded` (--export)",
		Limits:      "Follows links.derived_from and the history. A record that supersedes the degraded one is taken for its new extraction.",
		Remedy:      "Extract the source again and clear its mark, or make the record again without it.",
		Criticality: checks.Important,
		Edition:     edition,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing("no record is marked degraded")
		for _, r := range f.Export.Records {
			if r.Degraded {
				p.Examined(1)
			}
			for _, source := range f.Export.SourcesOf(r) {
				if at := place(r); source.Degraded && !r.Retired {
					at.Key = source.ID
					p.Failf(at, "it was made from %s, which is marked degraded", checks.Name(source.ID))
				}
			}
		}
	},
}

var unmarkedDegraded = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "unmarked-degraded-record",
		Clause:      "MAQS:A4 §2.4",
		Title:       "A record from a partly failed extraction is not marked as such",
		Demands:     "What a fallback extractor, a timeout or a partial parse produced is marked until it is extracted again.",
		Needs:       "an export (--export), and a log with extraction_degraded events (--log)",
		Limits:      "A later extraction_completed event clears the record. One that changed later with no such event is a flag, since that may have been the new extraction.",
		Remedy:      "Set `degraded` on the record when it is written: to true, or to fallback, timeout or partial_parse.",
		Criticality: checks.Important,
		Edition:     edition,
	},
	Run: func(p *checks.Pass, f Facts) {
		if len(f.Extractions) > 0 {
			p.Nothing("the logs show no record of the export whose latest extraction was degraded")
		}
		// sameWrite is how far a record's own time may lag behind the log's entry for it.
		const sameWrite = time.Minute
		for _, r := range f.Export.Records {
			last := f.Extractions[r.ID]
			if !last.Degraded || r.Retired {
				continue
			}
			if p.Examined(1); !r.Degraded {
				changedSince := r.Revised != 0 && r.Revised > last.At.Add(sameWrite).Unix()
				p.Reportf(severity.FailIf(!changedSince), place(r), "%s:%d says that its extraction was degraded, and it is not marked", checks.Name(last.Path), last.Line)
			}
		}
	},
}
