package deletion

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Digest adds to the person the digests of all that the exports and the stores have of theirs.
func Digest(ctx context.Context, e Evidence) error {
	g := &Gatherer{Evidence: e, recogniser: e.Person.Recogniser()}
	var items []residue.Item
	known, texts := map[uint64]int{}, map[string]bool{}
	// A listing often has no vectors, and a store's row may then complete its record.
	add := func(item residue.Item) {
		key := xxh3.HashStringSeed(item.Text, xxh3.HashString(item.ID))
		if i, seen := known[key]; !seen {
			item.Vector = slices.Clone(item.Vector)
			known[key], items = len(items), append(items, item)
		} else if len(items[i].Vector) == 0 {
			items[i].Vector = slices.Clone(item.Vector)
		}
	}
	summary, err := g.read(ctx, "export", e.Exports, g.eachRecord(func(r record) {
		if g.subjectOf(&r) != nil {
			add(r.Item)
		}
	}))
	if err != nil {
		return err
	}
	if err := refuseCut(summary, e.Complete); err != nil {
		return err
	}
	if err := g.digestStores(ctx, add); err != nil {
		return err
	}
	for _, subject := range e.Person.Subjects {
		if !subject.Shown {
			return fmt.Errorf("no record belongs to the subject %s; check its spelling and letter case, and make the ticket before the erasure", subject.ID)
		}
	}
	for _, item := range items {
		texts[item.Text] = texts[item.Text] || item.ID != ""
	}
	hasher := e.Person.Key.Hasher()
	for _, item := range items {
		// A message that became a memory word for word adds nothing.
		if item.ID != "" || !texts[item.Text] {
			e.Person.AddMemory(hasher, item.ID, item.Text, item.Vector)
		}
	}
	return nil
}

// refuseCut refuses a part of a listing, since nobody would ever search for the rest.
func refuseCut(summary *export.Summary, complete bool) error {
	for _, e := range summary.Exports {
		for _, cut := range e.Cuts {
			if cut.Stated {
				return fmt.Errorf("export %s is cut off: %s; export every page", cut.Path, cut.Why)
			} else if !complete {
				return fmt.Errorf("export %s looks cut off: %s; export it again with a higher limit (in mem0, topK) or, if that is all of it, "+
					"say so with export_complete: true in a --config", cut.Path, cut.Why)
			}
		}
	}
	return nil
}

func (g *Gatherer) digestStores(ctx context.Context, add func(residue.Item)) error {
	s, err := stores.Inspect(ctx, g.Store, g.Expansion)
	if err != nil {
		return err
	}
	defer s.Close()
	digest := func(live stores.Survivor) {
		// A short message, such as a greeting, could be anybody's.
		const telling = 32
		switch table := live.Row.Table; {
		case g.recogniser.Find(append(live.Row.Scopes, live.Owner)...) == nil:
		case table == nil || table.Primary:
			add(live.Item)
		case len(live.Row.Links) == 0 && len(live.Text) >= telling:
			add(residue.Item{Text: live.Text})
		}
	}
	s.Survivors(digest)
	s.Lagging(digest)
	if unread := (&Facts{Stores: s}).Unread(); len(unread) > 0 {
		return fmt.Errorf("store file %s could not be read; repair it, or make the ticket from an export alone", unread[0])
	}
	return errors.Join(s.NoRoom, ctx.Err())
}
