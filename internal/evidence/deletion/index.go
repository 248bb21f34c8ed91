package deletion

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/zeebo/xxh3"
)

// itemIndex finds items by a text or a name, and by their subject, so that
// many owners of one text do not each meet all the others' items.
type itemIndex struct {
	// order lists the items by the hash of their key, and then by their subject. The other two go with it.
	order    []int
	hashes   []uint64
	subjects []string
}

func newItemIndex(items []Item, key func(*Item) string) (x itemIndex) {
	hashes := make([]uint64, len(items))
	for i := range items {
		if key := key(&items[i]); key != "" {
			hashes[i], x.order = xxh3.HashString(key), append(x.order, i)
		}
	}
	slices.SortFunc(x.order, func(a, b int) int {
		if hashes[a] != hashes[b] {
			return cmp.Compare(hashes[a], hashes[b])
		}
		return cmp.Or(cmp.Compare(items[a].Subject, items[b].Subject), a-b)
	})
	x.hashes, x.subjects = make([]uint64, len(x.order)), make([]string, len(x.order))
	for at, i := range x.order {
		x.hashes[at], x.subjects[at] = hashes[i], items[i].Subject
	}
	return x
}

func textOf(item *Item) string { return strings.TrimSpace(item.Text) }

// equalRange returns the bounds of the values of a sorted list that are equal to one.
func equalRange[T cmp.Ordered](list []T, value T) (from, to int) {
	from, found := slices.BinarySearch(list, value)
	if !found {
		return from, from
	}
	return from, from + sort.Search(len(list)-from, func(i int) bool { return list[from+i] > value })
}

// all returns the items with a key.
func (x itemIndex) all(key string) []int {
	from, to := equalRange(x.hashes, xxh3.HashString(key))
	return x.order[from:to:to]
}

// of returns the items with a key and a subject.
func (x itemIndex) of(key, subject string) []int {
	from, to := equalRange(x.hashes, xxh3.HashString(key))
	first, end := equalRange(x.subjects[from:to], subject)
	return x.order[from+first : from+end : from+end]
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
