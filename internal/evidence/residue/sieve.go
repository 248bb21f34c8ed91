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

const eachByte = 0x0101010101010101

// class returns 0 if the first eight bytes of b look like the sieve's encoding, and 1 otherwise.
func (s *sieve) class(b []byte) (class int) {
	word := le.Uint64(b)
	odd := (word - 0x20*eachByte) &^ word & (0x80 * eachByte) // a control character
	if s.lanes != 0 {
		odd = min(word&s.lanes, word&(s.lanes>>8))
	}
	if odd != 0 {
		class = 1
	}
	return class
}

// anchor returns where the hashed part of a wide gram starts: at the first of its
// eight leading bytes whose low three bits are clear, as a space's are, or else at
// the last. Neighbouring grams mostly agree on that, so a filter holds far fewer.
func anchor(gram []byte) int {
	word := le.Uint64(gram)
	return bits.TrailingZeros64(^(word|word>>1|word>>2)&eachByte|1<<56) / 8
}

// reserve makes room for a form.
func (s *sieve) reserve(data []byte, windows int) {
	for at := 0; at+s.width/2 <= len(data); at++ {
		// A wide gram is new where it starts at its anchor, or has none.
		if class := s.class(data[at:]); s.width == narrow || s.sizes[class] == 0 || anchor(data[at:])%7 == 0 {
			s.sizes[class]++
		}
	}
	s.sizes[2] += windows
}

// reset empties the sieve.
func (s *sieve) reset() {
	for i, f := range []*filter{&s.grams[0], &s.grams[1], &s.windows} {
		if clear(f.words); f.words == nil {
			*f = newFilter(s.sizes[i])
		}
	}
}

// slot returns that of the gram with which b starts.
func (s *sieve) slot(b []byte) slot {
	grams := &s.grams[s.class(b)]
	if s.width == narrow {
		return grams.slot(hash16(b))
	}
	part := (*[24]byte)(b[anchor(b):])
	return grams.slot(mix(hash16(part[:]), le.Uint64(part[16:])|anyCase))
}

// find visits the hash and the offset of each window of data that may be known.
func (s *sieve) find(data []byte, visit func(h uint64, at int)) {
	if s.sizes[2] == 0 {
		return
	}
	var slots [64]slot
	var offsets [len(slots)]int
	for p, gram := 0, s.width/2; p+gram <= len(data); {
		n := 0
		for ; n < len(slots) && p+gram <= len(data); p += gram {
			if s.sizes[s.class(data[p:])] > 0 {
				slots[n], offsets[n] = s.slot(data[p:]), p
				n++
			}
		}
		for known := whichAreSet(slots[:n]); known != 0; known &= known - 1 {
			s.around(data, offsets[bits.TrailingZeros64(known)], visit)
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
	var hashes [wide / 2]uint64
	var set uint64
	first = max(first, 0)
	// This does not branch on what the filter says, so that its cache misses overlap.
	for i := range min(last, len(data)-s.width) - first + 1 {
		if rest := data[first+i:]; s.width == narrow {
			hashes[i] = mix(hash16(rest[:16]), hash16(rest[16:narrow]))
		} else {
			hashes[i] = hashWindow(rest[:wide])
		}
		var bit uint64
		if s.windows.has(hashes[i]) {
			bit = 1
		}
		set |= bit << (i & 63)
	}
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros64(set)
		visit(hashes[i], first+i)
	}
}
