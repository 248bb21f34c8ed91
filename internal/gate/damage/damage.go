// Package damage is the gate on what goes wrong in stores of any format:
// broken references, silent loss and junk.
package damage

import (
	"github.com/wayaudit/wayaudit/checks/damage"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/shape"
)

// Gate sees each record as it is read, and then the store as a whole.
var Gate = gate.Gate{
	Name:            "damage",
	Title:           "Links, lost memories and junk",
	Needs:           "an export (--export), or memory files in DIR",
	Checks:          gate.DescribeStreams(damage.All),
	Reads:           []inputs.Kind{inputs.Export},
	Discovers:       true,
	JudgesAnyMemory: true,
	Start:           start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in, all := a.Inputs(), gate.Feed(a, damage.All...)
	earlier := evidence.Rereadable(in.Before)
	facts := &integrity.Facts{
		Exported: len(in.Exports) > 0, Complete: in.Config.ExportComplete, Remember: len(earlier) > 0,
		Erasure: len(in.Deleted)+len(in.Stores) > 0, Discovery: integrity.Discovery(in.Discovered), Staged: in.Options.Staged,
	}
	if facts.Schema, err = itemSchema(in); err != nil {
		return work, err
	}
	work.Exports = []export.Observer{func() export.Visitor {
		batch := facts.NewBatch()
		judge, merge := all.BatchWith(func() { facts.Merge(batch) })
		return batch.Visitor(judge, merge)
	}}
	work.Finish = func(seen gate.Seen) error {
		facts.Summary = seen.Named
		if facts.Exported && facts.Remember {
			facts.Export = in.Exports[0].Path
			if _, err := in.Reader.Read(a.Context(), earlier, facts.ObserveEarlier); err != nil {
				return err
			}
		}
		all.Finish(facts)
		return nil
	}
	return work, nil
}

func itemSchema(in *inputs.Set) (*shape.Schema, error) {
	file, text, err := in.Document("item schema", "json", in.Config.Records.ItemSchema)
	if err != nil || file == nil {
		return nil, err
	}
	schema, err := shape.Compile(text)
	return schema, file.Wrap(err)
}
