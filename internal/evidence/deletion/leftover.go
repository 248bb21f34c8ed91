package deletion

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// tracer relates the exported records to the deleted items.
type tracer struct {
	*Gatherer
	scanner        *residue.Scanner // nil where there is nothing to search
	byText, byName itemIndex
	// byKey holds the items by the key of their earlier record.
	byKey itemTable
	// related counts the records that have repeated the text of each group of items, by the group's first.
	related map[int]int
	// kept holds the owner and the text of each survivor that has a deleted text.
	kept       map[[2]string]bool
	itemOwners func() map[string]bool
	// exported marks the items whose own record is still there.
	exported map[int]bool
	// subjects holds the first two subjects of the export: enough to know if there is only one.
	subjects []string
	// collectors holds the owner of each summary that has a deleted text.
	collectors map[collected]string
}

func (g *Gatherer) newTracer(scanner *residue.Scanner) (*tracer, error) {
	t := &tracer{
		Gatherer: g, scanner: scanner, byText: newItemIndex(g.facts.Items, textOf), byName: newItemIndex(g.facts.Items, func(item *Item) string { return item.ID }),
		related: map[int]int{}, kept: map[[2]string]bool{}, exported: map[int]bool{},
		collectors: map[collected]string{},
	}
	t.itemOwners = g.setOf(func(item *Item) (string, bool) { return item.owner(), true })
	for i, item := range g.facts.Items {
		if item.earlier != nil {
			t.byKey.add(item.earlier.key(), i)
		}
		if item.earlier != nil && item.earlier.ID != item.ID && item.earlier.ID != "" {
			g.byID.add(idKey(item.earlier.ID), i)
		}
	}
	return t, g.replay(func(r *record) {
		if len(r.parents) > 0 {
			g.parents[r.ID] = slices.Concat(g.parents[r.ID], r.parents)
		}
		if len(t.subjects) < 2 && !slices.Contains(t.subjects, r.subject()) {
			t.subjects = append(t.subjects, r.subject())
		}
	})
}

// trace notes what a record has of the deleted items, and reports whether it is a rightful survivor.
func (t *tracer) trace(r *record) (survivor bool) {
	survivor = true
	related := map[int]bool{}
	note := func(i int, relation Relation) {
		if related[i] {
			return
		}
		related[i] = true
		// Only the store says that such an item is deleted, and the export may be older than the store.
		if t.facts.Items[i].Origin != Shown {
			t.facts.Leftovers = append(t.facts.Leftovers, Leftover{i, relation, r.ID, r.path, r.line, r.flags.has(inReplica)})
		}
	}
	for _, i := range slices.Concat(t.withID(r.ID), t.byName.find(r.localID, r), t.byKey.get(r.key())) {
		if item := &t.facts.Items[i]; related[i] || !item.is(r) {
			if item.mayBe(r) {
				note(i, SameLocalID)
			}
			continue
		}
		if t.exported[i] = true; t.livesOn(i, r) {
			related[i] = true
		} else if survivor = false; !r.flags.has(withdrawn) || r.Text != "" {
			note(i, SameID)
		}
	}
	for _, i := range t.ancestors(r) {
		switch item := &t.facts.Items[i]; {
		case !related[i] && t.holdsItem(r.Text, i):
			note(i, DerivedText)
			survivor = false
		case slices.Contains(r.parents, item.ID):
			note(i, Derived)
		}
	}
	for _, i := range t.orphanedBy(r) {
		note(i, Orphaned)
	}
	for _, i := range t.collectedIn(r) {
		note(i, Summarised)
		survivor = false
	}
	for _, i := range t.withTextOf(r) {
		switch item := &t.facts.Items[i]; {
		case related[i] || item.Origin == Shown:
		case item.Subject == "" && item.earlier == nil && len(t.subjects) > 1, item.Subject != "" && r.subject() == "":
			note(i, SameTextElsewhere)
		default:
			note(i, SameText)
			survivor = false
		}
	}
	return survivor
}

// withTextOf returns the items whose text a new record has, and that may be of its subject.
func (t *tracer) withTextOf(r *record) (items []int) {
	if t.earlier[r.version()] {
		return nil
	}
	for _, group := range t.byText.groups(strings.TrimSpace(r.Text), r) {
		// Each item has its finding from the first few records. To pair all with all would take too long.
		const few = 16
		if t.related[group[0]]++; t.related[group[0]] > few {
			group = group[:1]
		}
		items = append(items, group...)
	}
	return items
}

// holdsItem reports whether text has all of an item's in it.
func (t *tracer) holdsItem(text string, i int) bool {
	if item := &t.facts.Items[i]; item.Digests == nil {
		return item.Text != "" && strings.Contains(text, item.Text)
	}
	return t.scanner != nil && slices.Contains(t.scanner.Within(text), i)
}

// ownerAmongItems returns whose r is, in the words of the deleted items: a list may give one label of a namespace.
func (t *tracer) ownerAmongItems(r *record) string {
	if len(r.Vector) > 0 && strings.Contains(r.tenant, "/") && !t.itemOwners()[r.subject()] {
		for _, owner := range r.owners() {
			if t.itemOwners()[owner] {
				return owner
			}
		}
	}
	return r.subject()
}

// keep notes a rightful survivor.
func (t *tracer) keep(owner, text string) {
	if text = strings.TrimSpace(text); len(t.byText.all(text)) > 0 {
		t.kept[[2]string{strings.Clone(owner), strings.Clone(text)}] = true
	}
}

// is reports whether r is the item's own record.
func (item *Item) is(r *record) bool {
	if item.earlier != nil {
		return item.earlier.key() == r.key()
	}
	switch {
	case item.ID == r.ID:
		return true
	// A local id is not unique, so something else has to agree as well.
	case !item.sharesName(r):
		return false
	case r.isObservation():
		return item.Text == r.Text
	case item.Text != "" && strings.Contains(r.Text, item.Text):
		return true
	}
	return r.isOf(item.Subject) || r.subject() == "" && item.Text == ""
}

// sharesName reports whether r has the item's id for its local one, and is not known to be of another subject.
func (item *Item) sharesName(r *record) bool { return item.ID == r.localID && !item.excludes(r) }

func (item *Item) excludes(r *record) bool {
	return item.Subject != "" && r.subject() != "" && !r.isOf(item.Subject)
}

// mayBe reports whether r shares the item's name, and neither a text nor a subject tells the two apart.
func (item *Item) mayBe(r *record) bool {
	return item.Origin == Listed && item.earlier == nil && item.sharesName(r) && (item.Text == "" || r.subject() == "")
}

// livesOn reports whether r is a shared fact that was rightly masked instead of removed.
func (t *tracer) livesOn(i int, r *record) bool {
	item := &t.facts.Items[i]
	if r.flags.has(withdrawn) || item.Origin == Inferred || !r.flags.has(sharedScope) && (item.Requester == "" || len(r.visibleTo) == 0) {
		return false
	}
	// A tombstone has only a hash of the requester.
	if item.Origin == Listed || item.Origin == Requested {
		item.Requester = cmp.Or(item.Requester, item.Subject, r.subjectID)
		fact := SharedFact{Item: i, Path: r.path, Line: r.line, Unrestricted: !r.flags.has(hasVisibleTo), Visible: slices.Contains(r.visibleTo, item.Requester)}
		if t.facts.Shared = append(t.facts.Shared, fact); fact.Unrestricted || fact.Visible {
			return false
		}
	}
	item.Survives = true
	return true
}

// ancestors returns the deleted items that r is or was derived from, at any remove.
func (t *tracer) ancestors(r *record) (items []int) {
	const farthest = 1000
	queue, seen := slices.Clone(t.parents[r.ID]), map[string]bool{}
	for next := 0; next < min(len(queue), farthest); next++ {
		if id := queue[next]; !seen[id] {
			seen[id], items = true, append(items, t.withID(id)...)
			if len(queue) < farthest {
				queue = append(queue, t.parents[id]...)
			}
		}
	}
	return items
}

// conclude notes the shared facts that were removed for everybody, and forgets what was derived from those that live on.
func (t *tracer) conclude() {
	f := &t.facts
	f.Leftovers = slices.DeleteFunc(f.Leftovers, func(l Leftover) bool { return f.Items[l.Item].Survives && l.Relation != SameID || t.isRestated(l) })
	for i, item := range f.Items {
		r := item.earlier
		if r != nil && f.HasExport && !t.exported[i] && item.Requester != "" && r.flags.has(sharedScope) &&
			slices.ContainsFunc(r.visibleTo, func(reader string) bool { return reader != item.Requester }) {
			f.Shared = append(f.Shared, SharedFact{Item: i, Path: r.path, Line: r.line, Gone: true})
		}
	}
}
