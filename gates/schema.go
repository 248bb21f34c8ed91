package gates

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/schema"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var schemaGate = Gate{
	Name:   "schema",
	Title:  "Records and tombstones have the standard's shape",
	Checks: append([]checks.Check{schema.Malformed, schema.CutOff, schema.Record, schema.Tombstone}, describe(schema.Fields)...),
	start:  startSchema,
}

func startSchema(r *run) (func() error, error) {
	// A store that was only found makes no claim to be Way records.
	demanded := len(r.found) > 0 && (slices.Contains(r.required, "schema") || r.env.Profile.Letter != "")
	if len(r.exports) == 0 && !demanded {
		if len(r.found) > 0 {
			r.pass(schema.Malformed).Lacks("an Engram store is held to §2.1 only when asked; pass --export %s", checks.Name(r.found[0].Path))
		}
		return nil, nil
	}
	validator, err := schema.Compile(r.env.Standard)
	if err != nil {
		return nil, err
	}
	records, tombstones := r.pass(schema.Record), r.pass(schema.Tombstone)
	observe := r.observe
	if demanded {
		observe = r.observeFound
	}
	observe(func() export.Visitor {
		recordFork, tombstoneFork := records.Fork(), tombstones.Fork()
		return export.Visitor{
			Record:    func(rec *export.Record) { validator.Record(recordFork, rec) },
			Tombstone: func(t *export.Tombstone) { validator.Tombstone(tombstoneFork, t) },
			Merge: func() {
				records.Merge(recordFork)
				tombstones.Merge(tombstoneFork)
			},
		}
	})
	return func() error {
		summary := r.summary
		if demanded {
			summary = r.withFound
		}
		schema.Conclude(r.pass(schema.Malformed), records, tombstones, summary)
		judge(r, schema.Fields, summary)
		return nil
	}, nil
}

// malformedObserver reports damaged items. It joins every pass over an export,
// whichever gates run, since a verdict on the rest must not hide them.
func (r *run) malformedObserver() export.Observer {
	pass := r.pass(schema.Malformed)
	return func() export.Visitor {
		fork := pass.Fork()
		return export.Visitor{
			Malformed: func(m export.Malformed) { schema.ReportMalformed(fork, m) },
			Merge:     func() { pass.Merge(fork) },
		}
	}
}
