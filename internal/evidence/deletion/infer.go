package deletion

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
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
	// versions comes to zero if both exports have the same records.
	var versions uint64
	err := g.replay(func(r *record) {
		versions += r.version() + uint64(len(r.visibleTo))
		if now.listings[r.listing()] = true; !r.flags.has(withdrawn) {
			now.audiences[r.key()] = int32(len(r.visibleTo))
		}
	})
	if err != nil {
		return err
	}
	g.earlier = map[uint64]bool{}
	listedTexts := newItemIndex(g.facts.Items, func(item *Item) string { return item.Text })
	// sameStore is set once the store is seen to know a record of this export.
	sameStore, taken := false, map[uint64]bool{}
	var tooMany error
	take := func(r record) {
		g.earlier[r.version()] = true
		versions -= r.version() + uint64(len(r.visibleTo))
		if len(r.parents) > 0 {
			g.parents[r.ID] = r.parents
		}
		if s := g.facts.Stores; s != nil {
			sameStore = sameStore || s.Live.Has(r.ID) || s.Deleted.Has(r.ID)
		}
		audience, kept := now.audiences[r.key()]
		if kept && r.flags.has(sharedScope) && audience > 0 && int(audience) < len(r.visibleTo) {
			g.facts.Narrowed++
		}
		item := Item{Item: r.Item, Origin: Requested, Path: r.path, Line: r.line, Subject: r.subject(), earlier: &r}
		switch theirs := g.subjectOf(&r) != nil; {
		case g.complete(r, kept, listedTexts) || taken[r.key()] || tooMany != nil:
			return
		case theirs:
		// An audit of one person does not ask what became of the records of others.
		case kept || !g.facts.HasExport || r.flags.has(withdrawn) || g.recogniser != nil && r.subject() != "":
			return
		case g.hasOnlyExpired(&r):
			g.hidden, g.facts.Expired = append(g.hidden, r.Item), g.facts.Expired+1
			return
		default:
			item.Origin, item.Doubt = Inferred, g.doubt(&r, now, summary)
		}
		taken[r.key()] = true
		item.ID = cmp.Or(r.ID, fmt.Sprintf("line %d", r.line))
		tooMany = g.add(item)
	}
	_, err = g.read(ctx, "before", g.Before, g.eachRecord(take))
	g.facts.Unchanged = versions == 0 && len(g.earlier) > 0
	g.askStore(sameStore)
	return cmp.Or(err, tooMany)
}

// complete gives a listed item what its earlier record adds, and reports whether the record is that of a listed item.
func (g *Gatherer) complete(r record, kept bool, byText itemIndex) (isListed bool) {
	candidates := g.withID(r.ID)
	if len(candidates) == 0 && !kept && r.Text != "" {
		// A list may name a record otherwise than the export does.
		candidates = byText.find(r.Text, &r)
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

// hasOnlyExpired reports whether expiry explains a missing record, and nothing shows that it was deleted too.
func (g *Gatherer) hasOnlyExpired(r *record) bool {
	s := cmp.Or(g.facts.Stores, new(stores.Stores))
	return r.flags.has(expired) && !s.Deleted.Has(r.ID) && (s.Live.Has(r.ID) || s.Live.Empty() && !g.Complete)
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
		case s.Live.Has(item.ID) && !s.Deleted.Has(item.ID):
			g.facts.Items[i].Doubt = "the store still lists it, so the later export is not whole"
		case s.Deleted.Has(item.ID) || !s.Live.Empty() && len(s.Unread) == 0:
			g.facts.Items[i].Doubt = ""
		}
	}
}
