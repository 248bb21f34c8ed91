package deletion

import (
	"cmp"
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// search looks for the deleted items and the person in all the evidence, and compares the items with the survivors.
func (g *Gatherer) search(ctx context.Context) error {
	f := &g.facts
	s := &survivors{nearest: newNearest(f.Items, g.CompareAll), scanner: g.newScanner()}
	t, err := g.newTracer(s.scanner)
	if err != nil {
		return err
	}
	err = g.replay(func(r *record) {
		if theirs := g.isTheirs(r); !t.trace(r) || theirs {
			g.copies[r.ID] = true
		} else if !r.flags.has(inReplica) {
			t.keep(r.subject(), r.Text)
			s.add(r.Item, true)
			g.noteOther(s.scanner, r.subjectID)
			s.nearest.add(r.Vector, Neighbour{ID: r.ID, Path: r.path, Line: r.line, Owner: t.ownerAmongItems(r)})
		}
	})
	if err != nil {
		return err
	}
	for _, item := range g.hidden {
		s.add(item, false)
	}
	t.conclude()
	if s.scanner != nil && f.Stores != nil {
		g.addFromStores(t.newRowJudge(), s)
	}
	if f.Similarity = s.nearest.result(); s.scanner == nil {
		return ctx.Err()
	}
	// Of what has been built, the scan keeps only the scanner from the collector.
	scanner := s.scanner
	if err := g.searchStores(ctx, scanner); err != nil {
		return err
	}
	return cmp.Or(g.searchCopies(ctx, scanner), ctx.Err())
}

// newScanner returns nil if there is nothing to search for.
func (g *Gatherer) newScanner() *residue.Scanner {
	items := make([]residue.Item, len(g.facts.Items))
	for i, item := range g.facts.Items {
		items[i] = item.Item
	}
	if g.Person == nil && !slices.ContainsFunc(items, hasContent) {
		return nil
	}
	scanner := residue.NewScanner(items, stores.Layouts(), g.Thresholds)
	if scanner.Expansion = g.Expansion; g.Person != nil {
		scanner.Seek(g.Person.Key, marks(g.Person), items)
	}
	return scanner
}

func (g *Gatherer) searchStores(ctx context.Context, scanner *residue.Scanner) (err error) {
	if g.facts.Stores == nil {
		return nil
	}
	scanner.Skip, scanner.Unpacked = g.listings(), g.facts.Stores.Unpacked
	if g.facts.Scan, err = scanner.Scan(ctx, g.Store...); err != nil {
		return err
	}
	scanner.Skip = nil
	if err := g.searchEngramIDs(ctx); err != nil {
		return err
	}
	g.confirmByAbsence()
	return nil
}

func hasContent(item residue.Item) bool { return item.Text != "" || len(item.Vector) > 0 }

// survivors hands each surviving record to those who need it.
type survivors struct {
	scanner *residue.Scanner // nil without a store
	nearest *nearest
}

func (s *survivors) add(item residue.Item, asControl bool) {
	if s.scanner == nil {
		return
	}
	if s.scanner.Survivor(item); asControl {
		s.scanner.Control(item)
	}
}

// addFromStores adds the survivors that the stores list, since an export is often one subject's.
// They are controls only for want of an export: they cannot show that this is the export's store.
func (g *Gatherer) addFromStores(rows *rowJudge, s *survivors) {
	f := &g.facts
	noExport, noVectors := !s.scanner.HasControls(), s.nearest.empty()
	add := func(live stores.Survivor) {
		if !rows.survives(live) {
			return
		}
		// Only a memory's blob is known to be a vector.
		isMemory := live.Row.Table == nil || live.Row.Table.Primary
		if s.add(live.Item, noExport && (isMemory || len(live.Vector) == 0)); noVectors && live.Current {
			s.nearest.add(live.Vector, Neighbour{ID: live.ID, Path: live.Path, Owner: live.Owner})
		}
	}
	if f.Stores.Survivors(add); noExport {
		f.Stores.Lagging(add)
		f.Stores.Fragments(add)
	} else if f.Stores.Lags() && !rows.owners()[""] {
		// Somebody else's record is a survivor even if it lags behind a delete.
		f.Stores.Lagging(func(live stores.Survivor) {
			if rows.isOthers(live) {
				add(live)
			}
		})
	}
	rows.conclude()
}

// confirmByAbsence lifts the doubt from an item of which a sighted scan found nothing.
func (g *Gatherer) confirmByAbsence() {
	f := &g.facts
	if !f.Scan.Text.ControlFound || len(f.Scan.Limits) > 0 {
		return
	}
	open := make([]bool, len(f.Items))
	for _, hit := range f.Scan.Hits {
		open[hit.Item] = true
	}
	for _, i := range f.Scan.Text.Indistinct {
		open[i] = true
	}
	for i, item := range f.Items {
		if item.Doubt != "" && !open[i] && item.Text != "" && !f.Stores.Live.Has(item.ID) {
			f.Items[i].Doubt = ""
		}
	}
}
