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

// add adds a window, of whose grams the first few may be known already.
func (s *sieve) add(window []byte, known int) {
	s.windows.add(hashWindow(window))
	for at, gram := known, s.width/2; at <= gram; at++ {
		s.grams[s.class(window[at:])].add(hashGram(window[at : at+gram]))
	}
}

// find visits the hash and the offset of each window of data that may be known.
func (s *sieve) find(data []byte, visit func(h uint64, at int)) {
	if s.sizes[2] == 0 {
		return
	}
	gram := s.width / 2
	for base := 0; base+gram <= len(data); base += 64 * gram {
		// With no branch on a look-up, the cache misses of many overlap.
		var known uint64
		for i, p := 0, base; i < 64 && p+gram <= len(data); i, p = i+1, p+gram {
			g := data[p : p+gram]
			known |= s.grams[s.class(g)].bit(hashGram(g)) << (i & 63)
		}
		for ; known != 0; known &= known - 1 {
			s.around(data, base+gram*bits.TrailingZeros64(known), visit)
		}
	}
}

// around tries the windows that start less than a gram before the one at p, and so hold it.
func (s *sieve) around(data []byte, p int, visit func(uint64, int)) {
	gram, half := s.width/2, s.width/4
	known := func(at int) bool {
		return at >= 0 && at+gram <= len(data) && s.grams[s.class(data[at:])].has(hashGram(data[at:at+gram]))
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
