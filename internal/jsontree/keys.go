package jsontree

// keySet finds a repeated key: by looking back over the siblings while they
// are few, and in a map once they are many.
type keySet struct {
	first, size int
	// seen has a bit for each key so far, which spares most keys the look back.
	seen uint64
	many map[string]bool
}

const fewKeys = 32

// keysFrom returns the set of an object whose members so far are the nodes from first on.
func (p *Parser) keysFrom(first int) keySet {
	k := keySet{first: first}
	for i := first; i < len(p.nodes); i = after(p.nodes, i) {
		k.isSurelyNew(p.key(&p.nodes[i]))
	}
	return k
}

// isSurelyNew takes each key. Where it cannot tell, repeats does.
func (k *keySet) isSurelyNew(key string) bool {
	if k.size++; key == "" {
		return false
	}
	seen := k.seen
	k.seen |= 1 << ((uint(len(key))*7 + uint(key[0])*3 + uint(key[len(key)-1])) % 64)
	return k.seen != seen && k.size <= fewKeys
}

func (k *keySet) repeats(key string, p *Parser) bool {
	if k.size <= fewKeys {
		for i := k.first; i < len(p.nodes); i = after(p.nodes, i) {
			if p.key(&p.nodes[i]) == key {
				return true
			}
		}
		return false
	}
	if k.many == nil {
		k.many = map[string]bool{}
		for i := k.first; i < len(p.nodes); i = after(p.nodes, i) {
			k.many[p.key(&p.nodes[i])] = true
		}
	}
	repeated := k.many[key]
	k.many[key] = true
	return repeated
}
