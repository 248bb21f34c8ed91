package keyed

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// shape is what must be known of a needle to work out a digest.
type shape struct {
	form Form
	size int
}

// sieve finds the shapes of the needles that have a hint.
type sieve struct {
	// lists gives, for each hint, the number of its shapes in listed. Few lists differ, so each is kept once.
	lists     map[uint32]int32
	listed    [][]shape
	longer    map[extension]int32
	hasPieces bool
	// hints rules most out before the map is asked.
	hints hintSet
	// grams has a bit set for each gram in the needles' tails, which serves unless one of them is blind, having none.
	grams *[1 << gramBits / 64]uint64
	blind bool
}

// extension is a list of shapes, and one more.
type extension struct {
	list int32
	shape
}

// hintSet is a Bloom filter of a power of two of words, in one of which each hint sets two bits.
type hintSet []uint64

func bitsOf(hint uint32) uint64 { return 1<<(hint%64) | 1<<(hint>>(hintBits-6)%64) }

func (h hintSet) word(hint uint32) *uint64 { return &h[int(hint/64)&(len(h)-1)] }
func (h hintSet) add(hint uint32)          { *h.word(hint) |= bitsOf(hint) }
func (h hintSet) has(hint uint32) bool     { return bitsOf(hint)&^*h.word(hint) == 0 }

// A gram is four bytes. If they are sampled so far apart, one lies whole in the eight of any tail.
const gramSize, tailSize, gramStride, gramBits = 4, 8, 5, 16

// gram hashes four bytes, whatever the case of their letters.
func gram(four uint32) uint32 { return (four | 0x20202020) * 0x9e3779b1 >> (32 - gramBits) }

func (s *sieve) add(n Needle) {
	if s.lists == nil {
		s.lists, s.listed, s.longer, s.grams = map[uint32]int32{}, [][]shape{nil}, map[extension]int32{}, new([1 << gramBits / 64]uint64)
	}
	if e := (extension{s.lists[n.Hint], shape{n.Form, n.Size}}); !slices.Contains(s.listed[e.list], e.shape) {
		if s.longer[e] == 0 {
			s.longer[e], s.listed = int32(len(s.listed)), append(s.listed, append(slices.Clip(s.listed[e.list]), e.shape))
		}
		s.lists[n.Hint] = s.longer[e]
	}
	s.hasPieces, s.blind = s.hasPieces || n.Form == Piece, s.blind || n.tail == 0
	for at := range gramStride {
		g := gram(uint32(n.tail >> (8 * at)))
		s.grams[g/64] |= 1 << (g % 64)
	}
	// Two hints to a word keep the set sparse, and small enough for the cache.
	const fewest, most = 10, hintBits - 6
	if words := 1 << min(max(bits.Len(uint(len(s.lists)/2)), fewest), most); len(s.hints) != words {
		s.hints = make(hintSet, words)
		for hint := range s.lists {
			s.hints.add(hint)
		}
	}
	s.hints.add(n.Hint)
}

// of returns the shapes of the needles that have a hint.
func (s *sieve) of(hint uint32) []shape {
	if !s.hints.has(hint) {
		return nil
	}
	return s.listed[s.lists[hint]]
}

// find visits the end and the shape of each needle that data may hold. Their hints are of span bytes.
func (s *sieve) find(key *Key, data []byte, span int, visit func(end int, s shape)) {
	if len(s.lists) == 0 {
		return
	}
	try := func(end int, hint uint32) {
		for _, shape := range s.of(hint) {
			visit(end, shape)
		}
	}
	if s.blind {
		for end, rolling := 0, uint64(0); end < len(data); try(end, key.hint(rolling)) {
			end, rolling = s.roll(key, data, end, rolling, uint(64/span))
		}
		return
	}
	for p := s.sample(data, 0); p < len(data); p = s.sample(data, p+gramStride) {
		for end := max(p+gramSize, span); end <= min(p+tailSize, len(data)); end++ {
			try(end, key.hint(key.rolling(data[end-span:end], span)))
		}
	}
}

// roll moves the hash on until its hint may be known, or data ends.
func (s *sieve) roll(key *Key, data []byte, end int, rolling uint64, shift uint) (int, uint64) {
	if hints := s.hints; len(hints) > 0 {
		for i, c := range data[end:] {
			if rolling = rolling<<(shift&63) + key.gear[c]; hints.has(key.hint(rolling)) {
				return end + i + 1, rolling
			}
		}
	}
	return len(data), rolling
}

// sample returns the offset of the next gram that may be known, or the end of data.
// In its caller, the loop would lose its registers.
//
//go:noinline
func (s *sieve) sample(data []byte, p int) int {
	for grams := s.grams; p <= len(data)-gramSize; p += gramStride {
		if g := gram(binary.LittleEndian.Uint32(data[p : p+gramSize])); grams[g/64]&(1<<(g%64)) != 0 {
			return p
		}
	}
	return len(data)
}
