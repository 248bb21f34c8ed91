// Package export reads memory exports of any known format as Way records.
//
// An export can be far larger than memory, so it is read once, as a stream, on
// all cores, and every observer sees every item during that one pass.
package export

import (
	"cmp"
	"context"
	"fmt"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// An Observer is called, on any core, for each batch of items, and returns
// the visitor of that batch.
type Observer func() Visitor

// Visitor sees one batch in order, on one core. Any of its functions may be nil.
type Visitor struct {
	Record    func(*Record)
	Tombstone func(*Tombstone)
	Aside     func(*Aside)
	Malformed func(Malformed)
	// Engram sees each whole Engram store, and a bundle one memory at a time.
	// It may keep what it sees.
	Engram func(*engram.Store)
	// Note sees each Markdown file, after its records. It may keep what it sees.
	Note      func(*notes.Note)
	Reference func(*Reference)
	Entity    func(*Entity)
	// Merge runs after the batch. The Merges of all batches run one at a time,
	// in input order, so this is where shared state may be changed.
	Merge func()
}

// Reader reads exports. The zero value knows the built-in formats.
type Reader struct {
	mapping  *mapping
	mapped   *Format
	overlays map[*Format]*Format
	// MaxRecords bounds the records of one pass, since checks keep a little of each. Zero stands for the default.
	MaxRecords int
	// MappingLast keeps the mapping for files of no known format, so that whoever wrote it cannot steer the reading of any other.
	MappingLast bool
}

const defaultMaxRecords = 10_000_000

// batch is a run of items from one file.
type batch struct {
	in     *input
	layout *layout
	// decode delivers the items. It is nil in the batch that ends the file.
	decode func(*decoder)
}

// Read makes the pass over the sources. A damaged item is shown to the
// observers; a file that cannot be read or recognised is an error.
func (rd Reader) Read(ctx context.Context, sources []evidence.Source, observers ...Observer) (*Summary, error) {
	summary, limit := new(Summary), cmp.Or(rd.MaxRecords, defaultMaxRecords)
	produce := func(emit func(batch) error) error {
		taken := map[string]bool{}
		for _, source := range sources {
			taken[source.Path] = true
		}
		for _, source := range sources {
			if err := rd.readSource(ctx, source, taken, emit); err != nil {
				return err
			}
		}
		return nil
	}
	newWorker := func() func(batch) func() error {
		d := new(decoder)
		return func(b batch) func() error {
			if b.decode == nil {
				return func() error {
					e := summary.export(b.in.source, b.layout.format)
					e.addCut(b.in)
					if b.in.reading != "" {
						e.Readings = append(e.Readings, Reading{b.in.path, b.in.reading})
					}
					e.LeftOut = append(e.LeftOut, b.in.leftOut...)
					return nil
				}
			}
			merge := d.run(b, observers, summary)
			return func() error {
				if merge(); summary.Records > limit {
					return fmt.Errorf("read %s: more than the limit of %d records; each million needs about 150 MB of memory, so raise records.max_records in the config if the machine has it", b.in.source, limit)
				}
				return nil
			}
		}
	}
	err := parallel.Ordered(ctx, produce, newWorker)
	summary.settleCuts()
	return summary, err
}

// run decodes a batch, and returns the step that merges what was seen in it.
func (d *decoder) run(b batch, observers []Observer, summary *Summary) func() {
	visitors, tally := make([]Visitor, len(observers)), new(Tally)
	for i, observe := range observers {
		visitors[i] = observe()
	}
	d.layout, d.origin = b.layout, Origin{Path: b.in.path, Format: b.layout.format}
	d.visitors, d.tally, d.pages, d.realm = visitors, tally, nil, ""
	b.decode(d)
	pages := d.pages
	return func() {
		b.in.listing.add(pages, b.in.count, b.layout.format)
		b.in.count += tally.Records + tally.Tombstones
		summary.add(tally)
		summary.export(b.in.source, b.layout.format).add(tally)
		for _, v := range visitors {
			if v.Merge != nil {
				v.Merge()
			}
		}
	}
}
