// Package damage finds what goes wrong in memory stores of any format:
// references that lead nowhere, content that is silently lost, and junk.
package damage

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
)

type stream = checks.Stream[*integrity.Item, *integrity.Facts]

// All lists the checks, in the order of the report.
var All = []checks.Stream[*integrity.Item, *integrity.Facts]{
	junkText, brokenVector, wrongTime,
	brokenReference, unindexedNote, indexOutOfStep,
	pastLoadLimit, mergeConflict, tornFile, storeWiped, lostMetadata,
	itemSchema, memoryInGit,
}

const needsExport = "an export (--export), or memory files in DIR"

func placeOf(r *export.Record, kind string) checks.Place {
	return checks.Place{Subject: r.ID, Path: r.Path, Line: r.Line, Kind: kind}
}

func placeAt(m integrity.Mention, kind string) checks.Place {
	return checks.Place{Subject: m.ID, Path: m.Path, Line: m.Line, Kind: kind}
}

// otherwise returns a Finish that says why nothing was examined, if there was an export to examine.
func otherwise(reason string) func(*checks.Pass, *integrity.Facts) {
	return func(p *checks.Pass, f *integrity.Facts) {
		if f.Exported {
			p.Nothing("%s", reason)
		}
	}
}
