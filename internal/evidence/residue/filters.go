package residue

// sieve returns the one that finds the windows of a form, or nil if the form is matched whole.
func (x *textIndex) sieve(f form) *sieve {
	switch {
	case f.width == narrow:
		return &x.utf8
	case f.width != wide:
		return nil
	case f.scope == inBlocks:
		return &x.blocks
	case f.scope == 0:
		return &x.long
	}
	return &x.utf16
}

// buildFilters makes them anew, of the windows whose hashes are wanted, which are that share of all.
func (x *textIndex) buildFilters(share float64, wanted func(h uint64) bool) {
	for _, s := range []*sieve{&x.utf8, &x.long, &x.utf16, &x.blocks} {
		s.reset(share)
	}
	x.short.reset()
	var slots []slot
	for _, t := range x.texts {
		for _, f := range t.forms() {
			slots = x.appendSlots(slots[:0], f, wanted)
			for _, slot := range slots {
				slot.set()
			}
		}
	}
}

// appendSlots appends those that a form takes in the filters. A short one takes so few that it is added at once.
func (x *textIndex) appendSlots(slots []slot, f form, wanted func(uint64) bool) []slot {
	s, previous := x.sieve(f), -wide
	for start, window := range f.windows() {
		switch h := hashWindow(window); {
		case !wanted(h):
		case s != nil:
			slots, previous = s.appendSlots(slots, f.data, start, previous, h), start
		default:
			x.short.add(window)
		}
	}
	return slots
}

// reserve sizes the filters, and counts the windows.
func (x *textIndex) reserve() (windows int) {
	for _, t := range x.texts {
		for _, f := range t.forms() {
			windows += f.count()
			if s := x.sieve(f); s != nil {
				s.reserve(f.data, f.count())
			} else {
				x.short.count++
			}
		}
	}
	return windows
}
