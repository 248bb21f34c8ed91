package wiring

// memo keeps what a parser made of each text, since a file is read again for each way in which it is called.
type memo[K comparable, V any] struct {
	made map[K]V
	size int
}

// get calls parse unless its result for the key is known. size is that of the text, in bytes.
func (m *memo[K, V]) get(key K, size int, parse func() V) V {
	const maxKept, overhead = 2 << 20, 256
	made, known := m.made[key]
	if known {
		return made
	}
	if m.size += size + overhead; m.made == nil || m.size > maxKept {
		m.made, m.size = map[K]V{}, size
	}
	made = parse()
	m.made[key] = made
	return made
}
