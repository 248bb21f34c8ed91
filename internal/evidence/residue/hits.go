package residue

import (
	"cmp"
	"slices"
)

// orderHits sorts hits, and keeps of a repository's many objects the one that holds most of an item.
func orderHits(hits []Hit) []Hit {
	slices.SortFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Item, b.Item), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Path, b.Path),
			cmp.Compare(b.Share, a.Share), cmp.Compare(a.Member, b.Member))
	})
	kept := hits[:0]
	for _, b := range hits {
		if n := len(kept) - 1; n >= 0 && kept[n].covers(b) {
			kept[n].absorb(b)
		} else {
			kept = append(kept, b)
		}
	}
	for i := range kept {
		kept[i].History = orderHistory(kept[i].History)
	}
	return kept
}

// covers reports whether two hits are of one item in one file or repository.
func (h *Hit) covers(b Hit) bool {
	return h.Item == b.Item && h.Kind == b.Kind && h.Path == b.Path && (h.Medium == Git || h.repository != "" && h.repository == b.repository || h.Member == b.Member)
}

// absorb makes the hit stand for a lesser one in the same file or repository too.
func (h *Hit) absorb(lesser Hit) {
	if h.Trace && !lesser.Trace {
		*h, lesser = lesser, *h
	}
	h.History = append(h.History, lesser.History...)
}

// Add takes the hits of another scan of the same files, whose Item indexes the same items.
func (r *Result) Add(hits []Hit) { r.Hits = orderHits(append(r.Hits, hits...)) }
