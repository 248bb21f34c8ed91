// Package schema is the gate on the shape of records and tombstones.
package schema

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/schema"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate is the only one that --gate turns into a question of conformance.
var Gate = gate.Gate{
	Name:            "schema",
	Title:           "Format of records and deletion markers",
	Checks:          append([]checks.Check{schema.Malformed, schema.CutOff, schema.Record, schema.Tombstone}, gate.Describe(schema.Fields)...),
	Reads:           []inputs.Kind{inputs.Export},
	Discovers:       true,
	AsksConformance: true,
	Start:           start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	// A store that was only found makes no claim to be Way records.
	withFound := len(in.Found) > 0 && a.Env().Conformance
	if len(in.Exports) == 0 && !withFound {
		if len(in.Found) > 0 {
			a.Pass(schema.Malformed).Lacks("an Engram store is held to §2.1 only when asked; pass --export %s", checks.Name(in.Found[0].Path))
		}
		return work, nil
	}
	validator, err := schema.Compile(in.Standard)
	if err != nil {
		return work, err
	}
	recordCheck, tombstoneCheck := validator.Streams()
	records, tombstones := gate.Feed(a, recordCheck), gate.Feed(a, tombstoneCheck)
	work.Exports = []export.Observer{func() (v export.Visitor) {
		v.Tombstone, v.Merge = tombstones.Batch()
		v.Record, v.Merge = records.BatchWith(v.Merge)
		return v
	}}
	if withFound {
		work.Found = work.Exports
	}
	work.Finish = func(seen gate.Seen) error {
		summary := seen.Named
		if withFound {
			summary = seen.All
		}
		gate.Feed(a, schema.Damaged).Finish(summary)
		records.Finish(summary)
		tombstones.Finish(summary)
		gate.Judge(a, summary, schema.Fields...)
		return nil
	}
	return work, nil
}
