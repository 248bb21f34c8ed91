package gates

import (
	"io/fs"
	"runtime/debug"
	"slices"

	"github.com/wayaudit/wayaudit/checks/records"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/lifecycle"
)

var recordsGate = Gate{
	Name:   "records",
	Title:  "Rules across fields and records",
	Checks: describeStreams(records.All()),
	start:  startRecords,
}

func startRecords(r *run) (func() error, error) {
	section := r.config.Records
	eventFiles, err := r.configuredFiles("lifecycle events", section.LifecycleEvents)
	if err != nil || len(r.exports)+len(r.found)+len(eventFiles) == 0 && section.AliveCap == nil {
		return nil, err
	}
	events, err := lifecycle.Read(eventFiles)
	if err != nil {
		return nil, err
	}
	keys, err := r.keyring()
	if err != nil {
		return nil, err
	}
	all := feed(r, records.All())
	earlier := r.rereadableBefore()
	index := records.NewIndex(r.env, &records.Declarations{
		Records: section, Path: r.configPath, Complete: r.config.ExportComplete, Keys: keys,
		EmbeddingModel: r.config.System.EmbeddingModel, HasEarlier: len(earlier) > 0,
	})
	var collector thriftyCollector
	r.observeFound(func() export.Visitor {
		fork, batch := all.fork(), index.NewBatch()
		return export.Visitor{
			Record:    func(rec *export.Record) { fork.each(batch.Add(rec)) },
			Tombstone: batch.AddTombstone,
			Aside:     batch.AddAside,
			Merge: func() {
				all.merge(fork)
				index.Merge(batch)
				collector.watch(index.Len())
			},
		}
	})
	return func() error {
		collector.tighten()
		defer collector.restore()
		index.Close(len(r.exports)+len(r.found) > 0, r.withFound, events)
		if err := r.compareEarlier(index, earlier); err != nil {
			return err
		}
		if len(r.exports) > 0 && r.withFound.Records+r.withFound.Tombstones == 0 {
			for _, check := range records.All() {
				r.pass(check.Check).Nothing("the export is empty, or none of its items can be read")
			}
		}
		all.finish(index)
		return nil
	}, nil
}

// thriftyCollector keeps a large index from costing twice its size, as it does
// under Go's default of letting the heap double. The index holds no pointers,
// so collecting more often costs little.
type thriftyCollector struct{ usual *int }

func (c *thriftyCollector) watch(records int) {
	const large, percent = 400_000, 35
	if records > large && c.usual == nil {
		c.usual = new(debug.SetGCPercent(percent))
	}
}

// tighten prepares for the checks across records, whose tables come on top of the whole index.
func (c *thriftyCollector) tighten() {
	const percent = 10
	if c.usual != nil {
		debug.SetGCPercent(percent)
		debug.FreeOSMemory()
	}
}

func (c *thriftyCollector) restore() {
	if c.usual != nil {
		debug.SetGCPercent(*c.usual)
	}
}

// rereadableBefore returns the earlier exports that can be read twice. A pipe
// can be read only once, and is left to the erasure gate.
func (r *run) rereadableBefore() []evidence.Source {
	return slices.DeleteFunc(slices.Clone(r.before), func(s evidence.Source) bool {
		if s.FS == nil {
			return true
		}
		info, err := fs.Stat(s.FS, s.Name)
		return err == nil && !info.IsDir() && !info.Mode().IsRegular()
	})
}

func (r *run) compareEarlier(index *records.Index, files []evidence.Source) error {
	if len(files) == 0 || len(r.exports) == 0 {
		return nil
	}
	_, err := r.reader.Read(r.ctx, files, func() export.Visitor {
		earlier := new(records.Earlier)
		return export.Visitor{
			Record: func(rec *export.Record) { index.Compare(earlier, rec) },
			Merge:  func() { index.MergeEarlier(earlier) },
		}
	})
	return err
}
