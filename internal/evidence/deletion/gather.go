package deletion

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/person"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// The deleted items are held in memory, within these limits.
const (
	maxItems      = 1_000_000
	maxTextBytes  = 32 << 20
	maxComponents = 32 << 20
)

// Evidence is what the user supplied.
type Evidence struct {
	Reader export.Reader
	// Exports are those that [Gatherer.Observe] is shown, and Copies the logs, backups and restores.
	Exports, Deleted, Before, Replicas, Store, Copies []evidence.Source
	// Person, if set, asked to be erased.
	Person *person.Person
	Now    time.Time
	// Complete says that the export is declared whole.
	Complete bool
	// CompareAll lifts the budget for comparing vectors.
	CompareAll bool
	// Thresholds and Expansion are as in [residue.Scanner].
	Thresholds residue.Thresholds
	Expansion  int64
}

// Gatherer collects the facts: first from the export pass, then in [Gatherer.Finish].
type Gatherer struct {
	Evidence
	facts Facts
	// exported keeps the records of the export until it is known what was deleted.
	exported   evidence.Spool
	tombstones []Item
	// byID indexes facts.Items by [idKey].
	byID                  itemTable
	textBytes, components int
	// earlier holds the version of each record of the earlier export.
	earlier map[uint64]bool
	// parents holds what each record is or was derived from.
	parents map[string][]string
	// copies holds the ids of the exported records that are, or repeat, a deleted item.
	copies map[string]bool
	// hidden lists the records that have only expired.
	hidden []residue.Item

	recogniser *person.Recogniser
	// holdings indexes facts.Holdings, and sharedOn holds the ids of the person's shared facts that live on.
	holdings map[Holding]int
	sharedOn map[string]bool
	// lastOther spares the scan an owner that it has just been told of.
	lastOther string
	// unnamed holds the ticket's items by the digest of their id, until that is seen.
	unnamed map[keyed.Digest]int
	hasher  *keyed.Hasher
}

// NewGatherer reads the lists of deleted items.
func NewGatherer(ctx context.Context, e Evidence) (*Gatherer, error) {
	g := &Gatherer{
		Evidence: e, parents: map[string][]string{}, copies: map[string]bool{},
		recogniser: e.Person.Recogniser(), holdings: map[Holding]int{}, sharedOn: map[string]bool{},
		facts: Facts{HasExport: len(e.Exports) > 0, Person: e.Person, Doomed: map[*stores.Table]*Doomed{}},
	}
	g.facts.HasList = len(e.Deleted) > 0 || len(e.Before) > 0 && (g.facts.HasExport || g.recogniser != nil) || e.Person != nil && len(e.Person.Memories) > 0
	files, err := evidence.Files(e.Deleted)
	for _, file := range files {
		if err == nil {
			err = readList(ctx, file, g.add)
		}
	}
	return g, cmp.Or(err, g.addTicketed())
}

func (g *Gatherer) add(item Item) error {
	g.byID.add(idKey(item.ID), len(g.facts.Items))
	if n := len(g.facts.Items); n == cap(g.facts.Items) {
		g.facts.Items = append(make([]Item, 0, max(2*n, 16)), g.facts.Items...) // append would copy a long list five times over
	}
	g.facts.Items = append(g.facts.Items, item)
	g.textBytes, g.components = g.textBytes+len(item.Text), g.components+len(item.Vector)
	if len(g.facts.Items) > maxItems || g.textBytes > maxTextBytes || g.components > maxComponents {
		return fmt.Errorf("the deleted items exceed the limit of %d items, %d MiB of text or %d million vector components; audit them in parts with --deleted",
			maxItems, maxTextBytes>>20, maxComponents>>20)
	}
	return nil
}

// Observe is the observer of the export pass.
func (g *Gatherer) Observe() export.Visitor { return g.observe(0) }

func (g *Gatherer) observe(mark flags) export.Visitor {
	// With nothing else to go by, only a tombstone can say that a record is deleted, and it does so by id.
	content := g.facts.HasList || len(g.Store) > 0 || g.Person != nil
	records := batch{data: make([]byte, 0, 64<<10)} // about what a batch comes to
	var tombstones []Item
	return export.Visitor{
		Record: func(rec *export.Record) {
			if content || rec.Format == export.Way {
				r := recordOf(rec, content)
				r.flags |= mark
				records.add(r)
			}
		},
		Tombstone: func(t *export.Tombstone) {
			if t.OfRecord != "" {
				tombstones = append(tombstones, Item{Item: residue.Item{ID: strings.Clone(t.OfRecord)}, Origin: Tombstoned, Path: t.Path, Line: t.Line})
			}
		},
		Merge: func() {
			records.each(func(entry []byte) { _ = g.exported.Add(entry) }) // replay returns the error
			g.tombstones = append(g.tombstones, tombstones...)
		},
	}
}

// Finish reads the rest of the evidence, once the export pass is over.
func (g *Gatherer) Finish(ctx context.Context, summary *export.Summary) (_ *Facts, err error) {
	defer g.exported.Close()
	f := &g.facts
	if f.Records = summary.Records; !g.Complete {
		f.CutOff = summary.CutOff
	}
	if len(g.Store) > 0 {
		if f.Stores, err = stores.Inspect(ctx, g.Store, g.Expansion); err != nil {
			return nil, err
		}
		defer f.Stores.Close()
	}
	for _, item := range f.Items {
		g.recogniser.Find(item.Subject)
	}
	if len(g.Before) > 0 {
		if err := g.infer(ctx, summary); err != nil {
			return nil, err
		}
	}
	if err := g.nameTicketed(); err != nil {
		return nil, err
	}
	if err := g.addImplied(); err != nil || len(f.Items) == 0 && g.Person == nil {
		return f, err
	}
	if len(g.Replicas) > 0 {
		if _, err := g.read(ctx, "replica", g.Replicas, func() export.Visitor { return g.observe(inReplica) }); err != nil {
			return nil, err
		}
	}
	if err := g.search(ctx); err != nil || f.Stores == nil {
		return f, err
	}
	return f, f.Stores.NoRoom
}

// addImplied adds what tombstones name, and without a list what the stores show to be deleted.
func (g *Gatherer) addImplied() error {
	var implied []Item
	if f := &g.facts; !f.HasList && f.Stores != nil {
		for _, remnant := range f.Stores.Remnants {
			if remnant.Text != "" || len(remnant.Vector) > 0 {
				implied = append(implied, Item{Item: remnant.Item, Origin: Shown, Path: remnant.Path})
			}
		}
	}
	for _, item := range slices.Concat(implied, g.tombstones) {
		if g.byID.has(idKey(item.ID)) {
			continue
		}
		if err := g.add(item); err != nil {
			return err
		}
	}
	return nil
}

// read makes a pass over exports of which no item may be damaged, since what it hides could be the deleted one.
func (g *Gatherer) read(ctx context.Context, kind string, sources []evidence.Source, observe export.Observer) (*export.Summary, error) {
	var damaged error
	summary, err := g.Reader.Read(ctx, sources, observe, func() export.Visitor {
		var first error
		return export.Visitor{
			Malformed: func(m export.Malformed) {
				if first == nil {
					first = fmt.Errorf("read %s %s: line %d: %s: %s; export it again", kind, m.Path, m.Line, m.Problem, m.Detail)
				}
			},
			Merge: func() {
				if damaged == nil {
					damaged = first
				}
			},
		}
	})
	return summary, cmp.Or(err, damaged)
}

// eachRecord returns an observer that hands take the records in order, each its own.
func (g *Gatherer) eachRecord(take func(record)) export.Observer {
	return func() export.Visitor {
		var records batch
		return export.Visitor{
			Record: func(rec *export.Record) {
				r := recordOf(rec, true)
				// mem0's get_all leaves out what has expired, unless it is asked not to.
				if rec.Format.Name == "mem0" && rec.ValidTo.Valid && rec.ValidTo.Before(g.Now) {
					r.flags |= expired
				}
				records.add(r)
			},
			Merge: func() {
				var r record
				records.each(func(entry []byte) {
					r.Vector = nil
					r.decode(entry)
					take(r)
				})
			},
		}
	}
}
