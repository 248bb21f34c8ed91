package receipts

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

var contradicted = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "receipt-contradicted",
		Clause:      "Way:P5 §3.3",
		Title:       "The store still holds what a receipt calls erased",
		Demands:     "A receipt is reproducible: its test, repeated on the store, gives the same answer.",
		Needs:       needsTombstone + ", and the store's files (--store)",
		Limits:      "Searches for the 32 components that a receipt keeps of each vector, and for its key among the live records of a known store. Of a text the receipt has only a hash, so a text is searched for only if --deleted gives it. It cannot tell that these are the stores that the receipt names.",
		Remedy:      "Find how the artifact came back, such as by a restore or a new ingestion, and run the erasure again.",
		Criticality: checks.Critical,
	},
	Finish: func(p *checks.Pass, f *Facts) {
		r := f.Retest
		if r == nil {
			if len(f.Entries) > 0 && len(f.erasures()) == 0 {
				p.Nothing("no receipt keeps anything that could be searched for, as Tombstone's do")
			}
			return
		}
		p.Nothing("no receipt calls a vector erased, and the store does not list its records' ids in a known way")
		found, vectors := map[int]string{}, 0
		if r.Scan != nil {
			for _, hit := range slices.Backward(r.Scan.Hits) {
				if !hit.Trace {
					found[hit.Item] = hit.Path
				}
			}
		}
		for i, c := range r.Claims {
			at := erasurePlace(c.In, "vector")
			at.Key = c.Store + " " + c.ID
			if len(c.Vector) > 0 {
				vectors++
			} else if !r.Listed {
				continue
			}
			switch p.Examined(1); {
			case r.Live[i] != "":
				p.Failf(at.As("live"), "the receipt calls artifact %s erased, and %s still lists it as a live record", checks.Name(c.ID), checks.Name(r.Live[i]))
			case found[i] != "":
				p.Failf(at, "the receipt calls artifact %s erased, and its vector is still in %s", checks.Name(c.ID), checks.Name(found[i]))
			}
		}
		if vectors < len(r.Claims) {
			p.Limitf("a receipt has only the hash of an erased text, so the store was not searched for it; give the text to --deleted")
		}
		if vectors > 0 && len(found) == 0 {
			weighSilence(p, r.Scan)
		}
	},
}

// weighSilence says why finding no vector would not bear the receipts out.
func weighSilence(p *checks.Pass, scan *residue.Result) {
	switch {
	case !scan.Vector.ControlFound:
		p.Inconclusive("the search found no surviving record's vector either, so it may be blind to these files; supply the store's export, with its vectors (--export)")
	case len(scan.Vector.Indistinct) > 0:
		p.Inconclusive("a surviving record has the same vector as an erased one, so the two cannot be told apart")
	case slices.ContainsFunc(scan.Limits, func(l residue.Limit) bool { return l.Unread || slices.Contains(l.Hides, residue.Vector) }):
		p.Inconclusive("a file of the store could not be searched for vectors")
	}
}
