package residue

import (
	"math"
	"math/bits"
	"runtime"
)

// link is a position plus one, above a few bits of the seed there, which spare most looks at the vector. Zero ends a chain.
type link uint32

// tagBits leaves room for 128 million positions.
const tagBits = 5

func linkTo(s sample) link              { return link(s.at+1)<<tagBits | link(s.seed)%(1<<tagBits) }
func (l link) position() int            { return int(l>>tagBits) - 1 }
func (l link) mayHave(seed uint64) bool { return (l^link(seed))%(1<<tagBits) == 0 }

// chain adds the seeds of one variant, and counts the phases of the sampling that meet one.
func (x *vectorIndex) chain(seeds []sample, depth []uint8) int {
	// In a loop of their own, the cache misses overlap.
	var fetched uint64
	for _, s := range seeds {
		fetched |= uint64(x.head[x.bucket(s.seed)]) | uint64(depth[x.bucket(s.seed)]) | *x.seeds.slot(s.seed).word
	}
	runtime.KeepAlive(fetched)
	var phases uint64
	for _, s := range seeds {
		if b := x.bucket(s.seed); depth[b] < maxChain {
			x.seeds.add(s.seed)
			x.next[s.at], x.head[b] = x.head[b], linkTo(s)
			depth[b]++
			phases |= 1 << (uint32(s.at) % uint32(x.stride))
		}
	}
	return bits.OnesCount64(phases)
}

func (x *vectorIndex) bucket(h uint64) int { return int(h>>32) & (len(x.head) - 1) }

// seedOf hashes four components, unless all are zero or one is no likely
// component. It rounds, so that round numbers lie in the middle of a step.
func seedOf(first, second, third, fourth float32) (uint64, bool) {
	const half, top = 0x00008000_00008000, 0xffff0000_ffff0000
	a := uint64(math.Float32bits(first)) | uint64(math.Float32bits(second))<<32
	b := uint64(math.Float32bits(third)) | uint64(math.Float32bits(fourth))<<32
	key := (a+half)&top | (b+half)&top>>16
	return mix(key, 0), likely(a)&likely(b) == 0x80_00000080 && key != 0
}

// likely sets bit 7 of each half of the result whose float32 is next to zero or
// between 2^-47 and 2^33. Bytes that are read out of step rarely are.
func likely(two uint64) uint64 {
	const lanes = 0x01_00000001
	top := two >> 24 & (0x7f * lanes)
	return ((top+(0x80-0x28)*lanes)&^(top+(0x80-0x50)*lanes) | (0x80*lanes - top)) & (0x80 * lanes)
}

// known keeps the samples that may be seeds. In a loop of their own, the filter's cache misses overlap.
func (x *vectorIndex) known(samples []sample) []sample {
	kept := samples[:0]
	for _, s := range samples {
		if x.seeds.has(s.seed) {
			kept = append(kept, s)
		}
	}
	return kept
}
