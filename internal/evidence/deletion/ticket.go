package deletion

import (
	"fmt"

	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// addTicketed adds the memories of the person's ticket. Each goes by its number until the evidence shows its id.
func (g *Gatherer) addTicketed() error {
	if g.Person == nil {
		return nil
	}
	g.hasher, g.unnamed = g.Person.Key.Hasher(), map[keyed.Digest]int{}
	for i := range g.Person.Memories {
		m := &g.Person.Memories[i]
		if m.ID != (keyed.Digest{}) {
			g.unnamed[m.ID] = len(g.facts.Items)
		}
		if err := g.add(Item{Item: residue.Item{ID: fmt.Sprintf("ticket-item-%d", i+1), Digests: &m.Memory}, Origin: Requested}); err != nil {
			return err
		}
	}
	return nil
}

// name gives their ids to the ticket's items that have one of these.
func (g *Gatherer) name(ids ...string) {
	for _, id := range ids {
		if len(g.unnamed) == 0 || g.byID.has(idKey(id)) {
			continue
		}
		digest := g.hasher.Whole(id)
		if i, found := g.unnamed[digest]; found {
			delete(g.unnamed, digest)
			g.facts.Items[i].ID = id
			g.byID.add(idKey(id), i)
		}
	}
}

// nameTicketed names the ticket's items by the ids in the exports and the stores.
func (g *Gatherer) nameTicketed() error {
	if len(g.unnamed) == 0 {
		return nil
	}
	if s := g.facts.Stores; s != nil {
		for _, ids := range []*stores.IDs{&s.Live, &s.Deleted} {
			for id := range ids.All() {
				g.name(id)
			}
		}
	}
	for _, tombstone := range g.tombstones {
		g.name(tombstone.ID)
	}
	return g.replay(func(r *record) {
		// Somebody else's record may have the same id in another collection.
		if g.name(r.parents...); r.subject() == "" || r.flags.has(sharedScope) || g.subjectOf(r) != nil {
			g.name(r.ID)
		}
	})
}
