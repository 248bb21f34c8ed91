package residue

import "math/bits"

// sieve finds the places at which a known window of one width may start.
//
// It does not hash a file at every byte. It cuts the file into grams of half a
// window, so that every window holds one whole, and looks closer only around a known one.
type sieve struct {
	width int
	// lanes selects the bits that are clear in the high byte of most UTF-16. It is zero for other sieves.
	lanes uint64
	// grams has those that look like the sieve's encoding, and those that do not.
	// The second filter is small, so that other data is sampled within the cache.
	grams   [2]filter
	windows filter
	// sizes counts what the three filters are to hold.
	sizes [3]int
}

// class returns 0 if the first eight bytes of b look like the sieve's encoding, and 1 otherwise.
func (s *sieve) class(b []byte) (class int) {
	const each = 0x0101010101010101
	word := le.Uint64(b)
	odd := (word - 0x20*each) &^ word & (0x80 * each) // a control character
	if s.lanes != 0 {
		odd = min(word&s.lanes, word&(s.lanes>>8))
	}
	if odd != 0 {
		class = 1
	}
	return class
}

// reserve makes room for a form.
func (s *sieve) reserve(data []byte, windows int) {
	for at := 0; at+s.width/2 <= len(data); at++ {
		s.sizes[s.class(data[at:])]++
	}
	s.sizes[2] += windows
}

// reset empties the sieve.
func (s *sieve) reset() {
	s.grams, s.windows = [2]filter{newFilter(s.sizes[0]), newFilter(s.sizes[1])}, newFilter(s.sizes[2])
}

// slot returns that of the gram with which b starts.
func (s *sieve) slot(b []byte) slot {
	class := s.class(b)
	var h uint64
	switch {
	case s.sizes[class] == 0:
		// An empty filter has nothing in any slot.
	case s.width == wide:
		gram := (*[wide / 2]byte)(b)
		h = mix(hash16(gram[:16]), hash16(gram[16:]))
	default:
		h = hash16(b)
	}
	return s.grams[class].slot(h)
}

// add adds a window, of whose grams the first few may be known already.
func (s *sieve) add(window []byte, known int) {
	slots := append(make([]slot, 0, wide), s.windows.slot(hashWindow(window)))
	for at := known; at <= s.width/2; at++ {
		slots = append(slots, s.slot(window[at:]))
	}
	for _, slot := range slots {
		slot.set()
	}
}

// find visits the hash and the offset of each window of data that may be known.
func (s *sieve) find(data []byte, visit func(h uint64, at int)) {
	if s.sizes[2] == 0 {
		return
	}
	var room [64]slot
	for base, gram := 0, s.width/2; base+gram <= len(data); base += len(room) * gram {
		slots := room[:min(len(room), (len(data)-base)/gram)]
		for i := range slots {
			slots[i] = s.slot(data[base+i*gram:])
		}
		for known := whichAreSet(slots); known != 0; known &= known - 1 {
			s.around(data, base+gram*bits.TrailingZeros64(known), visit)
		}
	}
}

// whichAreSet returns a bit for each of up to 64 slots. It does not branch on what it reads.
func whichAreSet(slots []slot) (set uint64) {
	for i, slot := range slots {
		var bit uint64
		if slot.isSet() {
			bit = 1
		}
		set |= bit << (i & 63)
	}
	return set
}

// around tries the windows that start less than a gram before the one at p, and so hold it.
func (s *sieve) around(data []byte, p int, visit func(uint64, int)) {
	gram, half := s.width/2, s.width/4
	known := func(at int) bool {
		return at >= 0 && at+gram <= len(data) && s.slot(data[at:]).isSet()
	}
	// Such a window also holds the gram half a gram before, or after.
	first, last := p-gram+1, p
	if !known(p - half) {
		first = p - half + 1
	}
	if !known(p + half) {
		last = p - half
	}
	for at := max(first, 0); at <= min(last, len(data)-s.width); at++ {
		if h := hashWindow(data[at : at+s.width]); s.windows.has(h) {
			visit(h, at)
		}
	}
}
