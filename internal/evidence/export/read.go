// Package export reads memory exports of any known format as Way records.
//
// An export can be far larger than memory, so it is read once, as a stream, on
// all cores, and every observer sees every item during that one pass.
package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/notes"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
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
		for _, source := range sources {
			if err := rd.readSource(ctx, source, emit); err != nil {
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

func (rd Reader) readSource(ctx context.Context, source evidence.Source, emit func(batch) error) error {
	roots, files, err := contents(source)
	if err != nil {
		return err
	}
	for _, root := range roots {
		if err := readEngram(source, root, emit); err != nil {
			return err
		}
	}
	pages, ofNotes := &noteSender{source: source, folder: notesIn(source), emit: emit}, source.IsDir() && source.Only == nil && holdsNotes(files)
	ofChroma := slices.ContainsFunc(files, func(f evidence.File) bool { return f.Name == "chroma.sqlite3" })
	var leftOut []string
	for _, file := range files {
		in := &input{Reader: rd, source: source.Path, path: file.Path, emit: emit}
		switch {
		case isSidecar(source, file):
			err = file.Read(func(*bufio.Reader) (evidence.Content, error) { return evidence.Content{Format: "sqlite-sidecar"}, nil })
		case ofChroma && isAttachment(file.Name):
			continue // its vectors, which the format says that it omits
		case ofNotes && isAttachment(file.Name):
			err = errAttachment
		case notes.IsMarkdown(file.Name):
			err = pages.read(file)
		default:
			err = in.read(ctx, source, file)
		}
		switch {
		case ofNotes && errors.Is(err, errUnknown):
			leftOut, err = append(leftOut, file.Path), nil
		case err != nil && source.Only != nil && ctx.Err() == nil && !evidence.IsScratch(err):
			// Nobody asked for this file, so it does not end the audit.
			in.format = cmp.Or(in.format, Markdown)
			err = in.malformed(0, "unreadable file", "it looks like an agent's memory and cannot be read; give it to --export to see why")
		}
		if err != nil {
			return err
		}
	}
	if err := pages.flush(); err != nil || leftOut == nil {
		return err
	}
	return emit(batch{in: &input{source: source.Path, leftOut: leftOut}, layout: &layout{format: Markdown}})
}

var errAttachment = fmt.Errorf("%w: an attachment", errUnknown)

// contents divides a source into Engram stores and the files outside them. The
// rest of a project that has a store is the project's own, and no export.
func contents(source evidence.Source) (roots []string, files []evidence.File, err error) {
	if source.Only != nil {
		files, err = source.Files()
		return nil, files, err
	}
	if source.IsDir() {
		if roots = engram.RootsAt(source.FS); len(roots) > 0 {
			return roots, nil, nil
		}
	}
	if files, err = source.Files(); err != nil || !source.IsDir() {
		return nil, files, err
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	roots = engram.RootsAmong(source.FS, names)
	return roots, slices.DeleteFunc(files, func(file evidence.File) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(file.Name, engram.Project(root)+"/") })
	}), nil
}
