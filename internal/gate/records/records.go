// Package records is the gate on rules that span fields and records.
package records

import (
	"github.com/wayaudit/wayaudit/checks/records"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/lifecycle"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate builds an index of the records, which holds only ids and hashes.
var Gate = gate.Gate{
	Name:            "records",
	Title:           "Content, origin, expiry and visibility of memories",
	Checks:          gate.DescribeStreams(records.All()),
	Reads:           []inputs.Kind{inputs.Export},
	Discovers:       true,
	JudgesAnyMemory: true,
	Start:           start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	section, exported := in.Config.Records, len(in.Exports)+len(in.Found) > 0
	eventFiles, err := in.ConfiguredFiles("lifecycle events", section.LifecycleEvents)
	if err != nil || !exported && len(eventFiles) == 0 && section.AliveCap == nil {
		return work, err
	}
	events, err := lifecycle.Read(eventFiles)
	if err != nil {
		return work, err
	}
	keys, err := in.Keyring()
	if err != nil {
		return work, err
	}
	all, earlier := gate.Feed(a, records.All()...), evidence.Rereadable(in.Before)
	index := records.NewIndex(a.Env(), &records.Declarations{
		Records: section, Path: in.ConfigPath, Complete: in.Config.ExportComplete, Keys: keys,
		EmbeddingModel: in.Config.System.EmbeddingModel, HasEarlier: len(earlier) > 0,
	})
	observe := func() export.Visitor {
		batch := index.NewBatch()
		judge, merge := all.BatchWith(func() { index.Merge(batch) })
		return export.Visitor{
			Record:    func(rec *export.Record) { judge(batch.Add(rec)) },
			Tombstone: batch.AddTombstone,
			Aside:     batch.AddAside,
			Merge:     merge,
		}
	}
	return gate.Work{Exports: []export.Observer{observe}, Found: []export.Observer{observe}, Finish: func(seen gate.Seen) error {
		index.Close(exported, seen.All, events)
		if err := compareEarlier(a, index, earlier); err != nil {
			return err
		}
		if len(in.Exports) > 0 && seen.All.Records+seen.All.Tombstones == 0 {
			for _, check := range records.All() {
				a.Pass(check.Check).Nothing("the export is empty, or none of its items can be read")
			}
		}
		all.Finish(index)
		return nil
	}}, nil
}

func compareEarlier(a gate.Audit, index *records.Index, files []evidence.Source) error {
	in := a.Inputs()
	if len(files) == 0 || len(in.Exports) == 0 {
		return nil
	}
	_, err := in.Reader.Read(a.Context(), files, func() export.Visitor {
		earlier := new(records.Earlier)
		return export.Visitor{
			Record: func(rec *export.Record) { index.Compare(earlier, rec) },
			Merge:  func() { index.MergeEarlier(earlier) },
		}
	})
	return err
}
