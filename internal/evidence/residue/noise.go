package residue

import (
	"cmp"
	"slices"
)

const (
	// sampleSize is how many bytes are looked at in each place.
	sampleSize = 512
	// longNoise is the size from which a stretch that looks random is too long for a key, a salt or a few digests.
	longNoise = 8 << 10
)

// span is a range of offsets.
type span struct{ start, end int64 }

// samples says where some bytes look random.
type samples struct {
	count int
	step  int64
	noisy []int64
	// decoded holds the spans that were decoded, and so are accounted for.
	decoded []span
}

// sample looks at data, which starts at offset. A small file is looked at whole.
func (s *samples) sample(data []byte, offset int64) {
	if s.step = 4 << 10; len(data) < 64<<10 {
		s.step = sampleSize
	}
	for at := 0; at+sampleSize/2 <= len(data); at += int(s.step) {
		if s.count++; looksRandom(data[at:min(at+sampleSize, len(data))]) {
			s.noisy = append(s.noisy, offset+int64(at))
		}
	}
}

// looksRandom reports whether data has as few pairs of equal bytes as what is compressed or encrypted.
// Floats of any width have more than twice as many, since their exponents are alike.
func looksRandom(data []byte) bool {
	var counts [256]uint16
	pairs, byChance := 0, len(data)*(len(data)-1)/2/256
	for _, c := range data {
		if pairs += int(counts[c]); pairs > byChance*3/2 {
			return false
		}
		counts[c]++
	}
	return true
}

// noise follows the samples of a file, in order.
type noise struct {
	count, noisy int
	// run is the stretch that the last samples make, and decodedTo the end of the last part that was decoded.
	run       span
	decodedTo int64
	long      bool
}

func (n *noise) add(s *samples) {
	n.count += s.count
	slices.SortFunc(s.decoded, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	parts := s.decoded
	for _, offset := range s.noisy {
		for ; len(parts) > 0 && parts[0].start < offset+sampleSize; parts = parts[1:] {
			n.decodedTo = max(n.decodedTo, parts[0].end)
		}
		if offset < n.decodedTo {
			continue
		}
		if n.noisy++; offset > n.run.end+s.step-sampleSize {
			n.run.start = offset
		}
		n.run.end = offset + sampleSize
		n.long = n.long || n.run.end-n.run.start >= longNoise
	}
	for _, part := range parts {
		n.decodedTo = max(n.decodedTo, part.end)
	}
}

// hides reports whether the file has a long stretch of noise, or is mostly that.
func (n *noise) hides() bool { return n.long || n.noisy > 0 && 2*n.noisy >= n.count }
