package deletion

import (
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// search looks for the deleted items in the exports and the stores, and compares them with the survivors.
func (g *Gatherer) search(ctx context.Context) error {
	f := &g.facts
	items := make([]residue.Item, len(f.Items))
	for i, item := range f.Items {
		items[i] = item.Item
	}
	s := &survivors{nearest: newNearest(items, g.CompareAll)}
	if f.Stores != nil && slices.ContainsFunc(items, hasContent) {
		s.scanner = residue.NewScanner(items, stores.Layouts(), g.Thresholds)
		s.scanner.Expansion = g.Expansion
	}
	t, err := g.newTracer()
	if err != nil {
		return err
	}
	err = g.replay(func(r *record) {
		if !t.trace(r) {
			g.copies[r.ID] = true
		} else if !r.flags.has(inReplica) {
			s.add(r.Item, true)
			s.nearest.add(r.Vector, Neighbour{ID: r.ID, Path: r.path, Line: r.line})
		}
	})
	if err != nil {
		return err
	}
	t.conclude()
	if s.scanner != nil {
		g.addFromStores(s)
		if f.Scan, err = s.scanner.Scan(ctx, g.Store...); err != nil {
			return err
		}
		g.confirmByAbsence()
	}
	f.Similarity = s.nearest.result()
	return ctx.Err()
}

func hasContent(item residue.Item) bool { return item.Text != "" || len(item.Vector) > 0 }

// survivors hands each surviving record to those who need it.
type survivors struct {
	scanner *residue.Scanner // nil without a store
	nearest *nearest
	// texts and vectors count the candidates for a positive control.
	texts, vectors int
}

func (s *survivors) add(item residue.Item, asControl bool) {
	if s.scanner == nil {
		return
	}
	if s.scanner.Survivor(item); !asControl {
		return
	}
	// The controls are the first few, and then ever fewer from the rest.
	chosen := func(count *int) bool { *count++; return *count <= 8 || *count&(*count-1) == 0 }
	if len(item.Text) >= residue.MinText && chosen(&s.texts) {
		const enough = 512
		s.scanner.Control(residue.Item{Text: item.Text[:min(len(item.Text), enough)]})
	}
	if len(item.Vector) >= residue.MinVector && chosen(&s.vectors) {
		s.scanner.Control(residue.Item{Vector: item.Vector})
	}
}

// addFromStores adds the survivors that the stores list, since an export is often one subject's.
// They are controls only for want of an export: they cannot show that this is the export's store.
func (g *Gatherer) addFromStores(s *survivors) {
	f := &g.facts
	noExport, noVectors := s.texts+s.vectors == 0, s.nearest.empty()
	add := func(live stores.Survivor) {
		if t := live.Row.Table; t != nil && t.Owned != "" && !t.Primary {
			return
		}
		if live.ID == "" && s.scanner.Holds(live.Text) || g.isDeleted(live) {
			return
		}
		if s.add(live.Item, noExport); noVectors && live.Current {
			s.nearest.add(live.Vector, Neighbour{ID: live.ID, Path: live.Path})
		}
	}
	if f.Stores.Survivors(add); noExport {
		f.Stores.Fragments(add)
	}
}

// isDeleted reports whether a store's live record is a deleted item or a copy of one, and notes a listed item that is still live.
func (g *Gatherer) isDeleted(live stores.Survivor) bool {
	f := &g.facts
	for _, i := range g.byID[live.ID] {
		// Another collection may use the same id for something else.
		if item := &f.Items[i]; item.Doubt == "" && !item.Survives && (live.Text == "" || live.Text == item.Text) {
			if item.Origin == Listed && live.Text != "" {
				f.Leftovers = append(f.Leftovers, Leftover{Item: i, Relation: LiveInStore, ID: live.ID, Path: live.Path})
			}
			return true
		}
	}
	return live.ID != "" && g.copies[live.ID]
}

// confirmByAbsence lifts the doubt from an item of which a sighted scan found nothing.
func (g *Gatherer) confirmByAbsence() {
	f := &g.facts
	if !f.Scan.Text.ControlFound || len(f.Scan.Limits) > 0 {
		return
	}
	open := map[int]bool{}
	for _, hit := range f.Scan.Hits {
		open[hit.Item] = true
	}
	for _, i := range f.Scan.Text.Indistinct {
		open[i] = true
	}
	for i, item := range f.Items {
		if !open[i] && item.Text != "" && !f.Stores.Live[item.ID] {
			f.Items[i].Doubt = ""
		}
	}
}
