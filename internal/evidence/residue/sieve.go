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
	if s.sizes[2] += windows; s.width == narrow {
		s.sizes[2] += windows + group // their cores
	}
}

// reset empties the sieve.
func (s *sieve) reset() {
	for i, f := range []*filter{&s.grams[0], &s.grams[1], &s.windows} {
		if clear(f.words); f.words == nil {
			*f = newFilter(s.sizes[i])
		}
	}
}

// appendSlots appends those of the window at start in data, which has the hash h. Those of the one at previous are known.
func (s *sieve) appendSlots(slots []slot, data []byte, start, previous int, h uint64) []slot {
	slots = append(slots, s.windows.slot(h))
	for at := max(previous+s.width/2+1, start); at <= start+s.width/2; at++ {
		slots = append(slots, s.slot(data[at:]))
	}
	for at := max(previous+group, start); at < start+group && s.width == narrow; at++ {
		slots = append(slots, s.windows.slot(hashCore(data[at:])))
	}
	return slots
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

// find visits the number and the offset of each window of data that the table has.
func (s *sieve) find(data []byte, table windowTable, visit func(window int32, at, width int)) {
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
			s.around(data, offsets[bits.TrailingZeros64(known)], table, visit)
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
func (s *sieve) around(data []byte, p int, table windowTable, visit func(int32, int, int)) {
	var hashes [wide / 2]uint64
	var offsets [len(hashes)]int
	n := 0
	for groups := s.groups(data, p); groups != 0; groups &= groups - 1 {
		last := p - s.width/2 + group*(bits.TrailingZeros64(groups)+1)
		for at := max(last-group+1, 0); at <= min(last, len(data)-s.width); at++ {
			hashes[n], offsets[n] = hashWindow(data[at:at+s.width]), at
			n += s.windows.count(hashes[n])
		}
	}
	table.fetch(hashes[:n])
	for i, h := range hashes[:n] {
		if window, known := table.find(h); known {
			visit(window, offsets[i], s.width)
		}
	}
}

// group is how many windows in a row are ruled out together.
const group = 4

// groups returns a bit for each group of the windows around p that is worth trying, the first lowest.
func (s *sieve) groups(data []byte, p int) (groups uint64) {
	gram, half := s.width/2, s.width/4
	if s.width == narrow {
		// Where texts are made of few words, every gram is known, and only a longer piece rules anything out.
		for i := range gram / group {
			if at := p - gram + group*(i+1); at >= 0 && at+coreSize <= len(data) {
				groups |= uint64(s.windows.count(hashCore(data[at:]))) << i
			}
		}
		return groups
	}
	// Such a window also holds the gram half a gram before, or after.
	for i, at := range [...]int{p - half, p + half} {
		if at >= 0 && at+gram <= len(data) && s.slot(data[at:]).isSet() {
			groups |= (1<<(half/group) - 1) << (i * half / group)
		}
	}
	return groups
}

// coreSize is that of a piece which all the narrow windows of a group hold.
const coreSize = narrow - group

func hashCore(b []byte) uint64 { return mix(hash16(b[:16]), hash16(b[coreSize-16:coreSize])) }
