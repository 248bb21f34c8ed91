package counters

import (
	"cmp"
	"iter"
	"slices"
	"time"
)

// window decides which earlier events count together with a new one.
type window struct {
	size     time.Duration
	tumbling bool
}

// end returns the first instant at which an event at t no longer counts. A
// sliding window keeps what is strictly later than now minus its size; a
// tumbling one, what lies in the same multiple of its size since the Unix epoch.
func (w window) end(t int64) int64 {
	size := int64(w.size)
	if w.tumbling {
		t -= (t%size + size) % size
	}
	return t + size
}

// holds reports whether, with events[i], the window has at least n of the events, which are in order.
func (w window) holds(events []event, i, n int) bool {
	return i+1 >= n && events[i].at < w.end(events[i+1-n].at)
}

// bySignature sorts the events, and yields those of each signature in order of time.
func bySignature(events []event) iter.Seq[[]event] {
	slices.SortFunc(events, func(a, b event) int {
		if a.signature != b.signature {
			return cmp.Compare(a.signature, b.signature)
		}
		return compareEvents(a, b)
	})
	return func(yield func([]event) bool) {
		for rest := events; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].signature == rest[0].signature {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// grouped returns the events of each signature in order of time.
func grouped(lists ...[]event) map[uint64][]event {
	groups := map[uint64][]event{}
	for group := range bySignature(slices.Concat(lists...)) {
		groups[group[0].signature] = group
	}
	return groups
}
