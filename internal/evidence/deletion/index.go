package deletion

import (
	"slices"
	"strings"
)

// itemIndex finds items by a text or a name, and by their subject, so that
// many owners of one text do not each meet all the others' items.
type itemIndex struct {
	all       map[string][]int
	bySubject map[[2]string][]int
}

func newItemIndex(items []Item, key func(*Item) string) itemIndex {
	x := itemIndex{map[string][]int{}, map[[2]string][]int{}}
	for i := range items {
		if key := key(&items[i]); key != "" {
			both := [2]string{key, items[i].Subject}
			x.all[key], x.bySubject[both] = append(x.all[key], i), append(x.bySubject[both], i)
		}
	}
	return x
}

func textOf(item *Item) string { return strings.TrimSpace(item.Text) }

// groups returns the items with a key that are not known to be of another subject than r's.
func (x itemIndex) groups(key string, r *record) (groups [][]int) {
	if len(x.all[key]) == 0 {
		return nil
	}
	if r.subject() == "" {
		return [][]int{x.all[key]}
	}
	for _, subject := range append(r.owners(), "") {
		if group := x.bySubject[[2]string{key, subject}]; len(group) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func (x itemIndex) find(key string, r *record) []int { return slices.Concat(x.groups(key, r)...) }
