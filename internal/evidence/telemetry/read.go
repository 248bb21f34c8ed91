// Package telemetry reads logs: OTLP JSON, JSON Lines, MemoryOps' audit rows,
// Tombstone's chains and plain text, and our own lines for contexts and diagnostic queries.
//
// A log can be far larger than memory, so it is read once, as a stream, on all
// cores, and every observer sees every entry during that one pass.
package telemetry

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// An Observer is called, on any core, for each batch of entries. entry then
// sees the batch in order. The merges of all batches run one at a time, in
// input order, so that is where shared state may be changed.
type Observer func() (entry func(*Entry), merge func())

// Reader reads logs. The zero value knows the default names of fields.
type Reader struct {
	Mapping Mapping
	// Only, if set, is the format that every file must have.
	Only Format
}

type batch struct {
	items []jsonstream.Item
	file  *File
	// count is the file's running number of entries.
	count *int
	// first is set in the first batch of the file.
	first bool
}

// Read makes the pass over the files. A damaged item is shown to the
// observers; a file that cannot be read or recognised is an error.
func (r Reader) Read(ctx context.Context, files []evidence.File, observers ...Observer) error {
	// A log leaves little in memory, so the collector would run every few
	// batches. This block, never touched and so never resident, spaces it out.
	ballast := make([]byte, 64<<20)
	defer runtime.KeepAlive(ballast)

	produce := func(emit func(batch) error) error {
		for _, file := range files {
			err := file.ReadText(func(text io.Reader) (evidence.Content, error) { return r.split(file.Path, text, emit) })
			if err != nil {
				return err
			}
		}
		return nil
	}
	return parallel.Ordered(ctx, produce, func() func(batch) func() error {
		d := &decoder{keys: keyTree{mapping: r.Mapping}}
		return func(b batch) func() error { return d.run(b, observers) }
	})
}

func (d *decoder) run(b batch, observers []Observer) (merge func() error) {
	visits, merges, count := make([]func(*Entry), len(observers)), make([]func(), len(observers)), 0
	for i, observe := range observers {
		visits[i], merges[i] = observe()
	}
	d.file, d.visit = b.file, func(e *Entry) {
		if e.OpensFile, b.first = b.first, false; e.Kind != Frame {
			count++
		}
		for _, visit := range visits {
			visit(e)
		}
	}
	for _, item := range b.items {
		d.decode(item)
	}
	return func() error {
		*b.count += count
		for _, merge := range merges {
			merge()
		}
		return nil
	}
}

func (r Reader) split(path string, text io.Reader, emit func(batch) error) (evidence.Content, error) {
	head, err := io.ReadAll(io.LimitReader(text, headSize))
	if err != nil {
		return evidence.Content{}, err
	}
	layout, err := recognise(head, r.Only)
	if err != nil {
		return evidence.Content{}, err
	}
	file, count, batches := &File{path, layout.format}, new(int), 0
	batcher := jsonstream.Batcher{Emit: func(items []jsonstream.Item) error {
		batches++
		return emit(batch{items, file, count, batches == 1})
	}}
	switch text = io.MultiReader(bytes.NewReader(head), text); {
	case layout.json:
		err = jsonstream.New(text).Split(layout.lists, batcher.Add)
	case layout.table != nil:
		err = splitTable(layout.table, head, text, batcher.Add)
	default:
		err = splitLines(text, batcher.Add)
	}
	if err != nil {
		return evidence.Content{}, err
	}
	return evidence.Content{Format: string(layout.format), Records: count}, batcher.Flush()
}

// splitLines delivers each line that is not blank.
func splitLines(text io.Reader, yield func(jsonstream.Item) error) error {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, 64<<10), jsonstream.MaxItem)
	number := 1
	for ; scanner.Scan(); number++ {
		if line := bytes.TrimSpace(scanner.Bytes()); len(line) > 0 {
			if err := yield(jsonstream.Item{Raw: string(line), Line: number}); err != nil {
				return err
			}
		}
	}
	if errors.Is(scanner.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d is longer than the limit of %d MiB", number, jsonstream.MaxItem>>20)
	}
	return scanner.Err()
}
