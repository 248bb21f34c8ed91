package jsontree

import "math/bits"

// noModel stands for a node that the last text does not have.
const noModel = -1

// keepAsModel sets the present tree aside for the next text to follow, and returns its root.
func (p *Parser) keepAsModel() int {
	const largest, mostKeys = 256 << 10, 256 // more is not worth its memory
	if p.err != nil || p.text == "" || len(p.text) > largest || len(p.unescaped) > mostKeys {
		p.last.text, p.unescaped = "", nil
		return noModel
	}
	p.tree, p.last = p.last, p.tree
	return 0
}

func (t *tree) firstElement(array int) int {
	if array == noModel || t.nodes[array].kind != Array || t.nodes[array].size == 1 {
		return noModel
	}
	return array + 1
}

// follow takes the members of an object, from i on, for as long as they have the
// keys of its model, and returns where the last of them ends. Those that are
// written the same are copied, with their marks; they were sound once, so they are again.
func (p *Parser) follow(i, depth, model int) int {
	if model == noModel || p.last.nodes[model].kind != Object {
		return i
	}
	members := p.last.nodes[:model+int(p.last.nodes[model].size)]
	// from is to the last text what i is to this one.
	for next, from := model+1, members[model].start+1; next < len(members); {
		first, shift := next, int32(i)-from
		same := from + int32(commonPrefix(p.last.text[from:], p.text[i:]))
		// The byte after a value has to be the same too, since a number could go on.
		for next < len(members) && members[next].end() < same {
			from, next = members[next].end(), after(members, next)
		}
		if !p.copyNodes(members[first:next], shift) {
			break
		}
		if i = int(from + shift); next == len(members) || members[next].start > same {
			break
		}
		changed := &members[next]
		key, start := changed.name, p.space(int(changed.start+shift))
		key.lead += int32(start) - changed.start - shift
		i, from, next = p.value(start, key, depth, next), changed.end(), after(members, next)
	}
	return i
}

// copyNodes appends nodes that now stand shift bytes later, if there is room for them.
func (p *Parser) copyNodes(nodes []node, shift int32) bool {
	if len(nodes) > cap(p.nodes)-len(p.nodes) {
		return false
	}
	copies := p.nodes[len(p.nodes):][:len(nodes)]
	for i := range nodes {
		copies[i] = nodes[i]
		copies[i].start += shift
	}
	p.nodes = p.nodes[:len(p.nodes)+len(nodes)]
	return true
}

func commonPrefix(a, b string) (n int) {
	a = a[:min(len(a), len(b))]
	b = b[:len(a)]
	for ; n < len(a)-16; n += 16 {
		x, y := a[n:n+16], b[n:n+16]
		if differ := eight(x) ^ eight(y); differ != 0 {
			return n + bits.TrailingZeros64(differ)/8
		}
		if differ := eight(x[8:]) ^ eight(y[8:]); differ != 0 {
			return n + 8 + bits.TrailingZeros64(differ)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
