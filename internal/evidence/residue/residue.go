// Package residue searches a store's files for deleted texts and vectors.
//
// Pages split values and indexes transform them, so it looks for pieces, in
// several encodings, and decodes what hides them. Files are read once, as a
// stream, on all cores. Each block is surveyed first, and a search then samples
// only the parts that can hold what it looks for.
package residue

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// Item is a memory. Either its text or its vector may be empty.
type Item struct {
	ID, Text string
	Vector   []float32
	// Digests stand in for the text and the vector of an item in a ticket.
	Digests *keyed.Memory
}

// Has reports whether the item's text, or its vector, is known or has digests.
func (item Item) Has(kind Kind) bool {
	if kind == Text {
		return item.Text != "" || item.Digests != nil && item.Digests.Text != nil
	}
	return len(item.Vector) > 0 || item.Digests != nil && len(item.Digests.Vectors) > 0
}

// Kind is the part of an item that was found.
type Kind string

// The kinds.
const (
	Text   Kind = "text"
	Vector Kind = "vector"
)

// Hit is what one file holds of one deleted item.
type Hit struct {
	// Item is an index into the deleted items.
	Item int
	Kind Kind
	// Path is the file on disk, and Member the file or object inside an archive or a repository.
	Path, Member string
	// Offset is where the first piece starts in the file or member; negative for text rebuilt from an index.
	Offset int64
	// Share is how much was recovered of what tells the item from the survivors.
	Share float64
	// Trace marks a piece too small to show that it came from this item.
	Trace bool
	// Encodings says how it was written.
	Encodings []string
	// Where says what holds it in a SQLite file.
	Where  []Place
	Medium Medium
	// History lists all the objects of a repository that hold the item. Member is the one that holds most.
	History []GitObject

	// repository is set for an object of git.
	repository string
}

// Limit is a file that the scan could not see through.
type Limit struct {
	Path, Member, Reason string
	// Unread is set where bytes could not be read at all.
	Unread bool
	// Hides lists what may lie in bytes that were read and could not be decoded.
	Hides  []Kind
	Medium Medium
}

// Search says how far the search for one kind can be trusted.
type Search struct {
	// Indistinct lists the items that are too short, or too like a survivor, to be told apart.
	Indistinct []int
	// Controls counts the survivors looked for, and ControlFound says that one turned up.
	Controls     int
	ControlFound bool
	// MostFound says that half of the texts did, and LongFound that one of the LongControls did, each for the most part.
	MostFound, LongFound bool
	LongControls         int
	// Known says that the files include those in which a known system keeps this kind.
	Known bool
}

// Result is what a scan found.
type Result struct {
	// Hits is ordered by item, path and member.
	Hits         []Hit
	Marks        []Mark
	Limits       []Limit
	Text, Vector Search
	// Encoded counts those of the Files that had something to decode.
	Files, Encoded int
	Bytes          int64
	// Unknown says that a file is neither text nor of a known format.
	Unknown bool
}

// Scanner looks for one set of deleted items. It serves one goroutine.
type Scanner struct {
	// Expansion, if set, replaces [codec.DefaultExpansion].
	Expansion int64
	// Skip, if set, tells the files that are not to be searched.
	Skip func(evidence.Source, evidence.File) bool
	// Unpacked holds, by their paths, the archives whose members are at hand.
	Unpacked map[string]*Unpacked

	digests                        *digests
	layouts                        []Layout
	enough                         Thresholds
	deleted                        index
	shortTexts, longTexts, vectors candidates
	// budget is shared by all scans.
	budget codec.Budget
}

// index finds the texts and the vectors of some items.
type index struct {
	texts   *textIndex
	vectors *vectorIndex
}

func newIndex(items []Item) (x index) {
	var both sync.WaitGroup
	both.Go(func() { x.vectors = newVectorIndex(items) })
	x.texts = newTextIndex(items)
	both.Wait()
	return x
}

// NewScanner prepares the search for the deleted items, in files that may have one of the layouts.
func NewScanner(deleted []Item, layouts []Layout, enough Thresholds) *Scanner {
	return &Scanner{layouts: slices.Concat(layouts, commonLayouts), enough: enough, deleted: newIndex(deleted)}
}

// Survivor leaves out of the search the pieces that a surviving record also has.
func (s *Scanner) Survivor(item Item) {
	s.deleted.texts.mask(item.Text)
	s.deleted.vectors.mask(item.Vector)
	s.digests.mask(item)
}

// Holds reports whether text has all of a deleted text in it.
func (s *Scanner) Holds(text string) bool {
	return s.deleted.texts.holds(text) || len(s.Within(text)) > 0
}

// Scan searches every file of the sources. A file that cannot be read is a
// limit of the result; an archive that expands too far is an error.
func (s *Scanner) Scan(ctx context.Context, sources ...evidence.Source) (*Result, error) {
	s.deleted.texts.seal()
	s.digests.seal()
	s.budget.Size = s.Expansion
	run := &scan{
		ctx: ctx, sources: sources, deleted: s.deleted, controls: s.newControls(), budget: &s.budget, kept: map[Kind]bool{}, gitDirs: map[gitDir]string{},
		digests: s.digests, skip: s.Skip, unpacked: s.Unpacked,
		layouts: s.layouts, enough: s.enough, buffers: sync.Pool{New: func() any { return new(buffer) }},
	}
	run.reach = max(s.deleted.texts.widest(), run.controls.texts.widest())
	if s.digests != nil {
		run.reach = max(run.reach, s.digests.index.Reach())
	}
	defer run.scratch.Close()
	err := parallel.Ordered(ctx, func(emit func(job) error) error {
		run.emit = emit
		for _, source := range sources {
			if err := run.source(source); err != nil {
				return err
			}
		}
		return nil
	}, func() func(job) func() error {
		w := &worker{scan: run}
		return func(j job) func() error {
			merge := j(w)
			return func() error { merge(); return run.refusal }
		}
	})
	if err := cmp.Or(err, run.noRoom); err != nil {
		return nil, err
	}
	r := &run.result
	r.Text = run.controls.search
	r.Text.Indistinct, r.Text.Known = slices.Clone(s.deleted.texts.indistinct), run.kept[Text]
	r.Vector = Search{
		Indistinct: s.deleted.vectors.indistinct(), Known: run.kept[Vector],
		Controls: run.controls.vectors.searchable(), ControlFound: run.controls.vectorFound.Load(),
	}
	s.digests.withIndistinct(&r.Text, Text)
	s.digests.withIndistinct(&r.Vector, Vector)
	nameBlobs(ctx, r.Hits, run.gitDirs)
	r.Hits = orderHits(r.Hits)
	slices.SortFunc(r.Limits, func(a, b Limit) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Member, b.Member), cmp.Compare(a.Reason, b.Reason))
	})
	r.Limits = slices.CompactFunc(r.Limits, func(a, b Limit) bool { return a.Path == b.Path && a.Member == b.Member && a.Reason == b.Reason })
	return r, nil
}

// scan is the state of one call of Scan.
type scan struct {
	ctx      context.Context
	sources  []evidence.Source
	layouts  []Layout
	enough   Thresholds
	deleted  index
	controls *controls
	digests  *digests
	skip     func(evidence.Source, evidence.File) bool
	unpacked map[string]*Unpacked
	budget   *codec.Budget
	buffers  sync.Pool
	// reach is how much is searched again on each side of what folding changes.
	reach int

	// These belong to the goroutine that reads.
	emit    func(job) error
	scratch evidence.Copies
	// gitDirs says where each repository can be opened until the scan ends.
	gitDirs map[gitDir]string

	// These belong to the merges.
	result      Result
	valueReader *worker
	// lastNamed is the last file on disk whose name was searched.
	lastNamed string
	// kept says which kinds the files of known systems keep, and refusal that parts of files have expanded too far.
	kept    map[Kind]bool
	refusal error
	// noRoom is the first failure to write a temporary file.
	noRoom error
}

// job runs on any core. The merges that jobs return run one at a time, in order.
type job func(*worker) (merge func())
