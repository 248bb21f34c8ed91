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
	shapes    map[uint32][]shape
	hasPieces bool
	// coarse has two bits set for each hint, and stays within the cache. fine has one, and stays sparse.
	coarse pairSet
	fine   bitSet
	// grams has a bit set for each gram in the needles' tails, which serves unless one of them is blind, having none.
	grams *[1 << gramBits / 64]uint64
	blind bool
}

// bitSet has a power of two of bits, and takes a number by its lowest.
type bitSet []uint64

func (b bitSet) word(n uint32) *uint64 { return &b[int(n/64)&(len(b)-1)] }
func (b bitSet) set(n uint32)          { *b.word(n) |= 1 << (n % 64) }
func (b bitSet) has(n uint32) bool     { return *b.word(n)&(1<<(n%64)) != 0 }

// pairSet is a bitSet in which a hint sets two bits of one word.
type pairSet bitSet

func pairOf(hint uint32) uint64 { return 1<<(hint%64) | 1<<(hint>>(hintBits-6)%64) }

func (p pairSet) set(hint uint32)      { *bitSet(p).word(hint) |= pairOf(hint) }
func (p pairSet) has(hint uint32) bool { return pairOf(hint)&^*bitSet(p).word(hint) == 0 }

// A gram is four bytes. If they are sampled so far apart, one lies whole in the eight of any tail.
const gramSize, tailSize, gramStride, gramBits = 4, 8, 5, 16

// gram hashes four bytes, whatever the case of their letters.
func gram(four uint32) uint32 { return (four | 0x20202020) * 0x9e3779b1 >> (32 - gramBits) }

func (s *sieve) add(n Needle) {
	if s.shapes == nil {
		s.shapes, s.grams = map[uint32][]shape{}, new([1 << gramBits / 64]uint64)
	}
	if own := (shape{n.Form, n.Size}); !slices.Contains(s.shapes[n.Hint], own) {
		s.shapes[n.Hint] = append(s.shapes[n.Hint], own)
	}
	s.hasPieces, s.blind = s.hasPieces || n.Form == Piece, s.blind || n.tail == 0
	for at := range gramStride {
		bitSet(s.grams[:]).set(gram(uint32(n.tail >> (8 * at))))
	}
	const sparse, smallest, cached = 8, 16, 20
	if size := min(max(bits.Len(uint(len(s.shapes)))+sparse, smallest), hintBits); len(s.fine) != 1<<size/64 {
		s.coarse, s.fine = make(pairSet, 1<<min(size, cached)/64), make(bitSet, 1<<size/64)
		for hint := range s.shapes {
			s.set(hint)
		}
	}
	s.set(n.Hint)
}

func (s *sieve) set(hint uint32) {
	s.coarse.set(hint)
	s.fine.set(hint)
}

// of returns the shapes of the needles that have a hint.
func (s *sieve) of(hint uint32) []shape {
	if !s.coarse.has(hint) || !s.fine.has(hint) {
		return nil
	}
	return s.shapes[hint]
}

// find visits the end and the shape of each needle that data may hold. Their hints are of span bytes.
func (s *sieve) find(key *Key, data []byte, span int, visit func(end int, s shape)) {
	if len(s.shapes) == 0 {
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
//
//go:noinline
func (s *sieve) roll(key *Key, data []byte, end int, rolling uint64, shift uint) (int, uint64) {
	if hints := s.coarse; len(hints) > 0 {
		for i, c := range data[end:] {
			if rolling = rolling<<(shift&63) + key.gear[c]; hints.has(key.hint(rolling)) {
				return end + i + 1, rolling
			}
		}
	}
	return len(data), rolling
}

// sample returns the offset of the next gram that may be known, or the end of data.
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
