package deletion

import (
	"context"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// engramID returns an id without the scope that an export of Engram puts before it.
func engramID(id string) (local string, scoped bool) {
	scope, local, _ := strings.Cut(id, ":")
	if scope != string(engram.Workspace) && scope != string(engram.Global) {
		return id, false
	}
	local, _, _ = strings.Cut(local, "@") // the folder of an archived memory
	return local, true
}

// wordsInID returns the words of a text that its id has. If it has none, as where
// the auditor chose the id, it returns those that Engram would have begun one with.
func wordsInID(id, text string) string {
	const opening = 48 // well within the shortest name that Engram cuts a text to
	slug := engram.Slug(text)
	if words := engram.Wording(id); len(words) >= residue.MinText && strings.Contains(slug, words) {
		return words
	}
	return slug[:min(len(slug), opening)]
}

// searchEngramIDs adds to the scan the places that still have the id of a
// deleted memory of Engram, where that id was made from the memory's text. It is
// short beside the text, so it is sought by itself, and has to be found whole.
func (g *Gatherer) searchEngramIDs(ctx context.Context) error {
	f := &g.facts
	ofEngram := slices.ContainsFunc(g.Store, func(s evidence.Source) bool { return s.IsDir() && len(engram.RootsAt(s.FS)) > 0 })
	var ids []residue.Item
	for i, item := range f.Items {
		id, scoped := engramID(item.ID)
		if !scoped && !ofEngram {
			continue
		}
		if words := wordsInID(id, item.Text); len(words) >= residue.MinText {
			if ids == nil {
				ids = make([]residue.Item, len(f.Items))
			}
			ids[i].Text = words
		}
	}
	if ids == nil {
		return nil
	}
	scanner := residue.NewScanner(ids, stores.Layouts(), g.Thresholds)
	scanner.Expansion = g.Expansion
	err := g.replay(func(r *record) {
		if !g.copies[r.ID] {
			scanner.Survivor(residue.Item{Text: r.ID + " " + engram.Slug(r.Text)})
		}
	})
	if err != nil {
		return err
	}
	found, err := scanner.Scan(ctx, g.Store...)
	if err != nil {
		return err
	}
	hits := slices.DeleteFunc(found.Hits, func(h residue.Hit) bool { return h.Trace })
	for i, hit := range hits {
		hits[i].Share *= float64(len(ids[hit.Item].Text)) / float64(len(f.Items[hit.Item].Text))
		hits[i].Encodings = []string{"as the id that Engram made from it"}
	}
	f.Scan.Add(hits)
	return nil
}
