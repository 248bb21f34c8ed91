package jsontree

type tree struct {
	text  string
	nodes []node
}

// node is one value. Nodes lie in document order, so a container's first child
// follows it directly. Only start depends on where the value stands.
type node struct {
	start, length int32 // in the text
	size          int32 // counts this node and all that it contains
	name
	kind    Kind
	escaped bool // of a string
	marks   Mark
}

// name locates a member's key, without its quotes. It starts lead bytes before the value.
type name struct {
	// For a key with escapes, keyLength is the complement of its place in [Parser.unescaped].
	lead, keyLength int32
}

func (n *node) end() int32 { return n.start + n.length }

func (p *Parser) key(n *node) string {
	if n.keyLength < 0 {
		return p.unescaped[^n.keyLength]
	}
	return p.text[n.start-n.lead:][:n.keyLength]
}

// after returns the node that follows all that node i contains.
func after(nodes []node, i int) int {
	// The processor guesses this branch, and so need not wait for each size in turn.
	if nodes[i].size == 1 {
		return i + 1
	}
	return i + int(nodes[i].size)
}

// eight returns the first eight bytes of s, the first in the lowest place.
func eight(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 | uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}
