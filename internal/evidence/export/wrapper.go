package export

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// decodeRest decodes the items that stand in a wrapper outside the lists that
// were opened: alone under a key, far down a mixed list, or deeper than lists are sought.
func (d *decoder) decodeRest(wrapper jsontree.Value, opened []string) {
	format := d.origin.Format
	if format.onlyLists {
		return
	}
	lists := make([]jsontree.Value, len(opened))
	for i, path := range opened {
		lists[i] = at(wrapper, path)
	}
	var visit func(jsontree.Value)
	visit = func(v jsontree.Value) {
		switch {
		case v.Kind() < jsontree.Array || slices.Contains(lists, v):
		case v != wrapper && format.recognises(v):
			d.seek(v)
			d.innerUsed = 0
			format.decode(d, v)
		default:
			for _, member := range v.Members() {
				visit(member)
			}
			for element := range v.Elements() {
				visit(element)
			}
		}
	}
	visit(wrapper)
}

// holdsAlone reports whether v is the format's own wrapper, with one item beside lists that may all be empty.
func (f *Format) holdsAlone(v jsontree.Value) bool {
	if f.onlyLists || !slices.ContainsFunc(f.lists, func(list string) bool { return at(v, list).Kind() == jsontree.Array }) {
		return false
	}
	for _, member := range v.Members() {
		if f.recognises(member) {
			return true
		}
	}
	return false
}
