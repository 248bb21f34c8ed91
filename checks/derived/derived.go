// Package derived checks that vectors and summaries follow the records that
// they were made from (C4), and that nothing is made from a badly extracted record (A4).
package derived

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/lineage"
)

// Facts are the export and what is held against it.
type Facts struct {
	Export *lineage.Export
	// Complete is set if the export is the whole store.
	Complete bool
	// Earlier is nil without an earlier export.
	Earlier     *lineage.Earlier
	Indexes     []*lineage.Index
	Extractions lineage.Extractions
}

// Rules lists the checks.
var Rules = []checks.Rule[Facts]{staleVector, reusedVector, indexMismatch, staleSummary, builtOnDegraded, unmarkedDegraded}

const edition = "0.4"

func place(r *lineage.Record) checks.Place {
	return checks.Place{Subject: r.ID, Path: r.Path, Line: r.Line}
}
