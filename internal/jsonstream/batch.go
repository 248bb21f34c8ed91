package jsonstream

// Batcher gathers items into batches large enough to be worth handing to another core.
type Batcher struct {
	// Emit receives each full batch and may keep it.
	Emit func([]Item) error

	items []Item
	size  int
}

// Add takes one item; it suits [Splitter.Split].
func (b *Batcher) Add(item Item) error {
	const maxBytes, maxItems = 1 << 20, 2048
	b.items = append(b.items, item)
	if b.size += len(item.Raw); b.size < maxBytes && len(b.items) < maxItems {
		return nil
	}
	return b.Flush()
}

// Flush emits what has been gathered, if anything.
func (b *Batcher) Flush() error {
	items := b.items
	if len(items) == 0 {
		return nil
	}
	b.items, b.size = make([]Item, 0, len(items)), 0
	return b.Emit(items)
}
