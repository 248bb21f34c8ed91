// Package schema checks that records and tombstones have the shape of §2.1.
package schema

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

const needsExport = "an export (--export)"

// Malformed finds items that cannot be read at all.
var Malformed = checks.Check{
	ID:          "malformed-record",
	Clause:      "Way:P2 §2.1",
	Title:       "An item of the export cannot be read",
	Demands:     "Every item is whole JSON in UTF-8, with no key twice, so that all readers see the same record.",
	Needs:       needsExport,
	Limits:      "In JSON Lines the other lines are still audited; in any other layout, damage can hide what follows it.",
	Remedy:      "Export again, and write the file whole before anything reads it.",
	Criticality: checks.Critical,
	Profiles:    "AB",
}

// ReportMalformed records one damaged item in a pass of Malformed.
func ReportMalformed(p *checks.Pass, m export.Malformed) {
	p.Failf(checks.Place{Path: m.Path, Line: m.Line, Kind: m.Problem}, "%s: %s", m.Problem, m.Detail)
}

// Damaged is [Malformed] with its logic.
var Damaged = checks.Stream[export.Malformed, *export.Summary]{Check: Malformed, Each: ReportMalformed, Finish: countItems}

func countItems(p *checks.Pass, s *export.Summary) {
	p.Examined(s.Records + s.Tombstones + s.Malformed)
	switch {
	case s.Records+s.Tombstones+s.Malformed > 0:
	case p.Profile.Letter == "C":
		p.Nothing("the export is empty, as Profile C demands")
	default:
		p.Lacks("the export is empty; if the system has memories, export them again")
		p.Limitf("the export is empty, so no record was checked")
	}
}

// Conclude finishes the passes of Malformed, Record and Tombstone.
func Conclude(malformed, records, tombstones *checks.Pass, s *export.Summary) {
	countItems(malformed, s)
	noRecord(records, s)
	noTombstone(tombstones, s)
}
