package deletion

import (
	"context"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Retest is what the stores show of the artifacts that Tombstone's receipts call erased.
type Retest struct {
	Claims []receipt.Claim
	// Live holds, by index into Claims, the file in which a store still lists the artifact's key.
	Live map[int]string
	// Listed says that the stores list the ids of their live records.
	Listed bool
	// Scan is the search for the start of each vector. Its items are the claims.
	Scan *residue.Result
}

// Retester repeats Tombstone's physical test. It has a search of its own, since
// a receipt gives only a piece of a vector, and holds that piece itself.
type Retester struct {
	claims  []receipt.Claim
	byKey   map[string][]int
	scanner *residue.Scanner
}

// NewRetester takes the claims that an artifact is physically gone.
func NewRetester(claims []receipt.Claim, enough residue.Thresholds, expansion int64) *Retester {
	t := &Retester{claims: slices.DeleteFunc(claims, func(c receipt.Claim) bool { return !c.Passed("PHYSICAL") }), byKey: map[string][]int{}}
	items := make([]residue.Item, len(t.claims))
	for i, c := range t.claims {
		if items[i] = (residue.Item{ID: c.Key, Vector: c.Vector}); c.Key != "" {
			t.byKey[c.Key] = append(t.byKey[c.Key], i)
		}
	}
	t.scanner = residue.NewScanner(items, stores.Layouts(), enough)
	t.scanner.Expansion = expansion
	return t
}

// Observe takes the survivors from the export pass.
func (t *Retester) Observe() export.Visitor {
	var survivors []residue.Item
	return export.Visitor{
		Record: func(rec *export.Record) {
			if len(t.byKey[rec.ID]) == 0 && rec.Embedding.Dimension() > 0 {
				survivors = append(survivors, residue.Item{Vector: recordOf(rec, true).Vector})
			}
		},
		Merge: func() {
			for _, item := range survivors {
				t.survivor(item)
			}
		},
	}
}

func (t *Retester) survivor(item residue.Item) {
	t.scanner.Survivor(item)
	t.scanner.Control(item)
}

// Finish searches the stores, leaving out the receipts and the rest of Tombstone's own folder.
func (t *Retester) Finish(ctx context.Context, sources []evidence.Source, known *stores.Stores) (*Retest, error) {
	r := &Retest{Claims: t.claims, Live: map[int]string{}}
	known.Survivors(func(live stores.Survivor) {
		r.Listed = r.Listed || live.ID != ""
		for _, i := range t.byKey[live.ID] {
			r.Live[i] = live.Path
		}
		if len(t.byKey[live.ID]) == 0 {
			t.survivor(residue.Item{Vector: live.Vector})
		}
	})
	if !slices.ContainsFunc(t.claims, func(c receipt.Claim) bool { return len(c.Vector) > 0 }) {
		return r, nil
	}
	own := map[string]bool{}
	for _, c := range t.claims {
		own[c.In.Path] = true
	}
	t.scanner.Skip = func(_ evidence.Source, file evidence.File) bool {
		return own[file.Path] || strings.Contains("/"+file.Name, "/.tombstone/")
	}
	var err error
	r.Scan, err = t.scanner.Scan(ctx, sources...)
	return r, err
}
