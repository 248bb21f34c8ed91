// Package export reads memory exports of any known format as Way records.
//
// An export can be far larger than memory, so it is read once, as a stream, on
// all cores, and every observer sees every item during that one pass.
package export

import (
	"bytes"
	"context"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// An Observer is called, on any core, for each batch of items, and returns
// the visitor of that batch.
type Observer func() Visitor

// Visitor sees one batch in order, on one core. Any of its functions may be nil.
type Visitor struct {
	Record    func(*Record)
	Tombstone func(*Tombstone)
	Malformed func(Malformed)
	// Merge runs after the batch. The Merges of all batches run one at a time,
	// in input order, so this is where shared state may be changed.
	Merge func()
}

// Reader reads exports. The zero value knows the built-in formats.
type Reader struct{}

// batch is a run of items from one file.
type batch struct {
	items  []jsonstream.Item
	source string
	origin Origin
	// count is the file's running number of records and tombstones.
	count *int
}

// Read makes the pass over the sources. A damaged item is shown to the
// observers; a file that cannot be read or recognised is an error.
func (Reader) Read(ctx context.Context, sources []evidence.Source, observers ...Observer) (*Summary, error) {
	summary := new(Summary)
	produce := func(emit func(batch) error) error {
		for _, source := range sources {
			files, err := source.Files()
			if err != nil {
				return err
			}
			for _, file := range files {
				if err := split(source, file, emit); err != nil {
					return err
				}
			}
		}
		return nil
	}
	newWorker := func() func(batch) func() error {
		d := new(decoder)
		return func(b batch) func() error {
			visitors, tally := make([]Visitor, len(observers)), new(Tally)
			for i, observe := range observers {
				visitors[i] = observe()
			}
			d.origin, d.visitors, d.tally = b.origin, visitors, tally
			for _, item := range b.items {
				d.decode(item)
			}
			return func() error {
				*b.count += tally.Records + tally.Tombstones
				summary.add(tally)
				summary.export(b.source, b.origin.Format).add(tally)
				for _, v := range visitors {
					if v.Merge != nil {
						v.Merge()
					}
				}
				return nil
			}
		}
	}
	return summary, parallel.Ordered(ctx, produce, newWorker)
}

func split(source evidence.Source, file evidence.File, emit func(batch) error) error {
	return file.ReadText(func(text io.Reader) (evidence.Content, error) {
		splitter, count := jsonstream.New(text), new(int)
		if isEmpty(splitter.Head()) {
			return evidence.Content{Format: "empty", Records: count}, splitter.Split(nil, func(jsonstream.Item) error { return nil })
		}
		format, lists, err := recognise(splitter.Samples())
		if err != nil {
			return evidence.Content{}, err
		}
		batcher := jsonstream.Batcher{Emit: func(items []jsonstream.Item) error {
			return emit(batch{items, source.Path, Origin{Path: file.Path, Format: format}, count})
		}}
		if err := splitter.Split(lists, batcher.Add); err != nil {
			return evidence.Content{}, err
		}
		return evidence.Content{Format: format.Name, Records: count}, batcher.Flush()
	})
}

// isEmpty reports whether a file is blank or an empty array, and so of no format.
func isEmpty(head []byte) bool {
	const short = 4096
	if len(head) > short {
		return false
	}
	head = bytes.Join(bytes.Fields(head), nil)
	return len(head) == 0 || string(head) == "[]"
}
