package jsontree

// Cleared remembers, by position, the leaves that an earlier search found
// nothing in. Items of one file repeat most of their keys and values. The zero value is ready.
type Cleared struct {
	spans [64]string
	// position counts the members of the current search.
	position uint
}

// SearchLeaves calls search for every string and number in the value, at any
// depth, with its key; an array's values have the array's key. It leaves out
// arrays that start with a number, which are mostly vectors, and each member
// that is written as one for which search has returned false.
func (v Value) SearchLeaves(cleared *Cleared, search func(key string, leaf Value) (found bool)) {
	switch cleared.position = 0; v.Kind() {
	case String, Number:
		search(v.p.nodes[v.i].key, v)
	case Array, Object:
		v.searchMembers(cleared, search)
	default:
	}
}

// searchMembers walks the flat tree, and descends by a call only into arrays, whose values have no key.
func (v Value) searchMembers(cleared *Cleared, search func(string, Value) bool) {
	p, first := v.p, &v.p.nodes[v.i]
	nodes, from := p.nodes[:first.next], first.start
	for i := int(v.i); i < len(nodes); i++ {
		switch n := &nodes[i]; n.kind {
		case String, Number:
			// The span starts where the last leaf ended, so it holds the key.
			span, known := p.text[from:n.end], &cleared.spans[cleared.position%uint(len(cleared.spans))]
			if from, cleared.position = n.end, cleared.position+1; span != *known && !search(n.key, Value{p, int32(i)}) {
				*known = span
			}
		case Array:
			Value{p, int32(i)}.searchElements(n.key, cleared, search)
			from, i = n.end, int(n.next)-1
		default:
		}
	}
}

func (v Value) searchElements(key string, cleared *Cleared, search func(string, Value) bool) {
	if v.First().Kind() == Number {
		return
	}
	for element := range v.Elements() {
		switch element.Kind() {
		case String, Number:
			search(key, element)
		case Array:
			element.searchElements(key, cleared, search)
		case Object:
			element.searchMembers(cleared, search)
		default:
		}
	}
}
