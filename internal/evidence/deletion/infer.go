package deletion

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// present is what the later export has.
type present struct {
	// audiences holds, by key, the length of each record's visible_to.
	audiences map[uint64]int32
	listings  map[string]bool
}

// infer adds what the earlier export has and the later one lacks, and completes the listed items from it.
func (g *Gatherer) infer(ctx context.Context, summary *export.Summary) error {
	now := present{map[uint64]int32{}, map[string]bool{}}
	err := g.replay(func(r *record) {
		if now.listings[r.listing()] = true; !r.flags.has(withdrawn) {
			now.audiences[r.key()] = int32(len(r.visibleTo))
		}
	})
	if err != nil {
		return err
	}
	g.earlier = map[uint64]bool{}
	listedTexts := map[string][]int{}
	for i, item := range g.facts.Items {
		listedTexts[item.Text] = append(listedTexts[item.Text], i)
	}
	// sameStore is set once the store is seen to know a record of this export.
	sameStore, taken := false, map[uint64]bool{}
	var tooMany error
	take := func(r record) {
		g.earlier[r.version()] = true
		if len(r.parents) > 0 {
			g.parents[r.ID] = r.parents
		}
		if s := g.facts.Stores; s != nil {
			sameStore = sameStore || s.Live[r.ID] || s.Deleted[r.ID]
		}
		audience, kept := now.audiences[r.key()]
		if kept && r.flags.has(sharedScope) && audience > 0 && int(audience) < len(r.visibleTo) {
			g.facts.Narrowed++
		}
		if g.complete(r, kept, listedTexts[r.Text]) || kept || !g.HasExport || r.flags.has(withdrawn) || taken[r.key()] || tooMany != nil {
			return
		}
		taken[r.key()] = true
		item := Item{Item: r.Item, Origin: Inferred, Path: r.path, Line: r.line, Subject: r.subject(), Doubt: g.doubt(&r, now, summary), earlier: &r}
		item.ID = cmp.Or(r.ID, fmt.Sprintf("line %d", r.line))
		tooMany = g.add(item)
	}
	err = g.read(ctx, "before", g.Before, func() export.Visitor {
		var records batch
		return export.Visitor{
			Record: func(rec *export.Record) { records.add(recordOf(rec, true)) },
			Merge: func() {
				records.each(func(entry []byte) {
					var r record
					r.decode(entry)
					take(r)
				})
			},
		}
	})
	g.askStore(sameStore)
	return cmp.Or(err, tooMany)
}

// complete gives a listed item what its earlier record adds, and reports whether the record is that of a listed item.
func (g *Gatherer) complete(r record, kept bool, sameText []int) (isListed bool) {
	candidates := g.byID[r.ID]
	if len(candidates) == 0 && !kept && r.Text != "" {
		// A list may name a record otherwise than the export does.
		candidates = sameText
	}
	for _, i := range candidates {
		item := &g.facts.Items[i]
		if item.Origin != Listed || item.earlier != nil && item.earlier.key() != r.key() {
			continue
		}
		item.earlier, item.Subject, item.Text, isListed = &r, cmp.Or(item.Subject, r.subject()), cmp.Or(item.Text, r.Text), true
		if len(item.Vector) == 0 {
			item.Vector = r.Vector
		}
	}
	return isListed
}

func (g *Gatherer) doubt(r *record, now present, summary *export.Summary) string {
	switch {
	case summary.Malformed > 0:
		return "the later export is damaged"
	case g.Complete:
		return ""
	case summary.CutOff != "":
		return "the later export looks cut off (" + strings.TrimSuffix(summary.CutOff, ".") + ")"
	case len(now.listings) == 0:
		return "the later export is empty"
	case r.listing() != "" && !now.listings[r.listing()]:
		return "the later export has no record of that subject at all"
	}
	return ""
}

// askStore lets a store that keeps ids confirm or refute what was inferred.
func (g *Gatherer) askStore(sameStore bool) {
	s := g.facts.Stores
	if !sameStore {
		return
	}
	for i, item := range g.facts.Items {
		switch {
		case item.Origin != Inferred:
		case s.Live[item.ID] && !s.Deleted[item.ID]:
			g.facts.Items[i].Doubt = "the store still lists it, so the later export is not whole"
		case s.Deleted[item.ID] || len(s.Live) > 0 && len(s.Unread) == 0:
			g.facts.Items[i].Doubt = ""
		}
	}
}
