package residue

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

var le = binary.LittleEndian

// anyCase makes a hash blind to the case of ASCII letters.
const anyCase = 0x2020202020202020

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0xa0761d6478bd642f, b^0xe7037ed1a0b428db)
	return hi ^ lo
}

// hash8 and hash16 hash the first so many bytes of b.
func hash8(b []byte) uint64  { return mix(le.Uint64(b)|anyCase, 0) }
func hash16(b []byte) uint64 { return mix(le.Uint64(b)|anyCase, le.Uint64(b[8:])|anyCase) }

// hashWindow hashes all of b, which has at least eight bytes.
func hashWindow(b []byte) uint64 {
	switch len(b) {
	case narrow:
		return mix(hash16(b), hash16(b[16:]))
	case wide:
		return mix(mix(hash16(b), hash16(b[16:])), mix(hash16(b[32:]), hash16(b[48:])))
	}
	h := uint64(len(b))
	for i := 0; i+8 < len(b); i += 8 {
		h = mix(h, le.Uint64(b[i:])|anyCase)
	}
	return mix(h, le.Uint64(b[len(b)-8:])|anyCase)
}

// filter is a Bloom filter whose look-up reads one word.
type filter struct {
	words []uint64
	shift uint
}

// reset empties a filter, and sizes it for n hashes. Past 8 MiB it lets more false ones through instead of growing.
func (f *filter) reset(n int) {
	size := min(max(bits.Len(uint(n/6)), 10), 20)
	f.words, f.shift = slices.Grow(f.words[:0], 1<<size)[:1<<size], uint(64-size)
	clear(f.words)
}

// which returns a bit for each of up to 64 hashes that the filter may have. It does not branch on what it reads.
func (f filter) which(hashes []uint64) (known uint64) {
	for _, h := range slices.Backward(hashes) {
		known += known + uint64(f.count(h))
	}
	return known
}

// slot is where a filter keeps one hash. A filter is often larger than the cache,
// and slots that are worked out first and read afterwards have their misses overlap.
type slot struct {
	word *uint64
	bits uint64
}

func (f *filter) slot(h uint64) slot {
	return slot{&f.words[h>>(f.shift&63)], 1<<(h>>8&63) | 1<<(h>>16&63) | 1<<(h>>24&63)}
}

func (s slot) set()        { *s.word |= s.bits }
func (s slot) isSet() bool { return ^*s.word&s.bits == 0 }

func (f *filter) add(h uint64)      { f.slot(h).set() }
func (f *filter) has(h uint64) bool { return f.slot(h).isSet() }

// count is has as a number, by which a loop can go on without a branch.
func (f *filter) count(h uint64) (n int) {
	if f.has(h) {
		n = 1
	}
	return n
}
