package deletion

import (
	"cmp"
	"math/bits"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// setOf returns a function that gives the set of some value of the items. Most audits never ask.
func (g *Gatherer) setOf(value func(*Item) (_ string, counts bool)) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for i := range g.facts.Items {
			if v, counts := value(&g.facts.Items[i]); counts {
				set[v] = true
			}
		}
		return set
	})
}

// itemTable finds items by a hash, and can be added to. Unlike a map of
// slices, it leaves the collector nothing to follow. The zero value is empty.
type itemTable struct {
	// last and an entry's previous count the entries from one.
	last    map[uint64]int32
	entries []struct{ item, previous int32 }
}

func idKey(id string) uint64 { return xxh3.HashString(id) }

func (g *Gatherer) withID(id string) []int { return g.byID.get(idKey(id)) }

func (t *itemTable) add(key uint64, item int) {
	if t.last == nil {
		t.last = map[uint64]int32{}
	}
	t.entries = append(t.entries, struct{ item, previous int32 }{int32(item), t.last[key]})
	t.last[key] = int32(len(t.entries))
}

func (t *itemTable) has(key uint64) bool { return t.last[key] > 0 }

// get returns the items in the order in which they were added.
func (t *itemTable) get(key uint64) (items []int) {
	for n := t.last[key]; n > 0; n = t.entries[n-1].previous {
		items = append(items, int(t.entries[n-1].item))
	}
	slices.Reverse(items)
	return items
}

// itemIndex finds items by a text or a name, and by their subject, so that
// many owners of one text do not each meet all the others' items.
type itemIndex struct {
	// order lists the items by the hash of their key, and then by their subject. The next two go with it.
	order    []int
	hashes   []uint64
	subjects []string
	// starts says where each of some equal ranges of hashes starts, which spares a search most of its cache misses.
	starts []int32
}

func newItemIndex(items []Item, key func(*Item) string) (x itemIndex) {
	type entry struct {
		hash uint64
		item int
	}
	entries := make([]entry, 0, len(items))
	for i := range items {
		if key := key(&items[i]); key != "" {
			entries = append(entries, entry{xxh3.HashString(key), i})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Or(cmp.Compare(items[a.item].Subject, items[b.item].Subject), a.item-b.item)
	})
	n := len(entries)
	x = itemIndex{make([]int, n), make([]uint64, n), make([]string, n), make([]int32, n/8+2)}
	for at, e := range entries {
		x.order[at], x.hashes[at], x.subjects[at] = e.item, e.hash, items[e.item].Subject
		x.starts[x.bucket(e.hash)+1]++
	}
	for b := 1; b < len(x.starts); b++ {
		x.starts[b] += x.starts[b-1]
	}
	return x
}

func (x itemIndex) bucket(hash uint64) uint64 {
	b, _ := bits.Mul64(hash, uint64(len(x.starts)-1))
	return b
}

func textOf(item *Item) string { return strings.TrimSpace(item.Text) }

// equalRange narrows a range of a sorted list to the values that are equal to one.
func equalRange[T cmp.Ordered](list []T, from, to int, value T) (int, int) {
	at, _ := slices.BinarySearch(list[from:to], value)
	from += at
	return from, from + sort.Search(to-from, func(i int) bool { return list[from+i] > value })
}

func (x itemIndex) rangeOf(key string) (from, to int) {
	hash := xxh3.HashString(key)
	return equalRange(x.hashes, int(x.starts[x.bucket(hash)]), int(x.starts[x.bucket(hash)+1]), hash)
}

// all returns the items with a key.
func (x itemIndex) all(key string) []int {
	from, to := x.rangeOf(key)
	return x.order[from:to:to]
}

// of returns the items with a key and a subject.
func (x itemIndex) of(key, subject string) []int {
	from, to := x.rangeOf(key)
	from, to = equalRange(x.subjects, from, to, subject)
	return x.order[from:to:to]
}

// groups returns the items with a key that are not known to be of another subject than r's.
func (x itemIndex) groups(key string, r *record) (groups [][]int) {
	switch all := x.all(key); {
	case len(all) == 0:
		return nil
	case r.subject() == "":
		return [][]int{all}
	}
	for _, subject := range append(r.owners(), "") {
		if group := x.of(key, subject); len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func (x itemIndex) find(key string, r *record) []int { return slices.Concat(x.groups(key, r)...) }
