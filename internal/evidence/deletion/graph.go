package deletion

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// orphanedBy returns the deleted episodes that a graph's fact was drawn from, if it has no others.
func (t *tracer) orphanedBy(r *record) (items []int) {
	for _, id := range r.episodes {
		if !t.byID.has(idKey(id)) {
			return nil
		}
		items = append(items, t.withID(id)...)
	}
	return items
}

// collectedIn returns the deleted items of its own group that stand in a summary, as a line or a sentence of it.
func (t *tracer) collectedIn(r *record) (items []int) {
	if !r.flags.has(collects) {
		return nil
	}
	for line := range strings.Lines(r.Text) {
		for _, part := range append(strings.SplitAfter(line, ". "), line) {
			if part = strings.TrimSpace(part); len(part) >= residue.MinText {
				items = append(items, t.byText.find(part, r)...)
			}
		}
	}
	// A fact is copied to both of its entities, so a deleted entity's summary may be a part of another's.
	items = slices.DeleteFunc(items, func(i int) bool {
		earlier := t.facts.Items[i].earlier
		return earlier != nil && earlier.flags.has(collects)
	})
	for _, i := range items {
		t.collectors[collected{i, r.ID}] = r.subject()
	}
	return items
}

// collected is a deleted item in the summary with this id.
type collected struct {
	item    int
	summary string
}

// isRestated reports whether a summary has a deleted text only because a fact that lives on says the same.
func (t *tracer) isRestated(l Leftover) bool {
	return l.Relation == Summarised && t.kept[[2]string{t.collectors[collected{l.Item, l.ID}], textOf(&t.facts.Items[l.Item])}]
}
