package deletion

import (
	"cmp"
	"slices"
	"strings"
)

// tracer relates the exported records to the deleted items.
type tracer struct {
	*Gatherer
	byText map[string][]int
	// exported marks the items whose own record is still there.
	exported map[int]bool
	// subjects holds the first two subjects of the export: enough to know if there is only one.
	subjects []string
}

func (g *Gatherer) newTracer() (*tracer, error) {
	t := &tracer{Gatherer: g, byText: map[string][]int{}, exported: map[int]bool{}}
	for i, item := range g.facts.Items {
		if text := strings.TrimSpace(item.Text); text != "" {
			t.byText[text] = append(t.byText[text], i)
		}
		if item.earlier != nil && item.earlier.ID != item.ID && item.earlier.ID != "" {
			g.byID[item.earlier.ID] = append(g.byID[item.earlier.ID], i)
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
	sameText := t.byText[strings.TrimSpace(r.Text)]
	for _, i := range slices.Concat(t.byID[r.ID], t.byID[r.localID], sameText) {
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
		case item.Text != "" && strings.Contains(r.Text, item.Text) && !related[i]:
			note(i, DerivedText)
			survivor = false
		case slices.Contains(r.parents, item.ID):
			note(i, Derived)
		}
	}
	for _, i := range sameText {
		switch item := &t.facts.Items[i]; {
		case t.earlier[r.version()] || related[i] || item.Origin == Shown:
		case item.excludes(r):
		case item.Subject == "" && item.earlier == nil && len(t.subjects) > 1, item.Subject != "" && r.subject() == "":
			note(i, SameTextElsewhere)
		default:
			note(i, SameText)
			survivor = false
		}
	}
	return survivor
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
	if item.Origin == Listed {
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
			seen[id], items = true, append(items, t.byID[id]...)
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
	f.Leftovers = slices.DeleteFunc(f.Leftovers, func(l Leftover) bool { return f.Items[l.Item].Survives && l.Relation != SameID })
	for i, item := range f.Items {
		r := item.earlier
		if r != nil && f.HasExport && !t.exported[i] && item.Requester != "" && r.flags.has(sharedScope) &&
			slices.ContainsFunc(r.visibleTo, func(reader string) bool { return reader != item.Requester }) {
			f.Shared = append(f.Shared, SharedFact{Item: i, Path: r.path, Line: r.line, Gone: true})
		}
	}
}
