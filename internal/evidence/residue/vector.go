package residue

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

const (
	// MinVector is the dimension under which a vector is too short to tell apart. It is also the size of a seed.
	MinVector = 4
	// tolerance is how far a component may be off, as a share of the vector's length.
	tolerance = 1e-5
	// minRun is how many components in a row, zeros aside, make a piece.
	minRun = 8
	// maxChain bounds the work on vectors that have few different values.
	maxChain = 64
	// maxStride is how many components apart a file is sampled for long vectors.
	maxStride = 64
)

// vectorIndex finds pieces of some vectors. A seed is four components in a
// row, rounded to 16 bits each; a seed that is known is extended both ways.
type vectorIndex struct {
	// vectors is indexed like the items, with nil for one that has no vector.
	vectors  []*vector
	variants []variant
	// values holds the components of all variants, end to end.
	values []float32
	// stride is how many components apart a file is sampled.
	stride int

	// legible says that the bytes of some vector may read as text, as those of positive numbers can.
	legible bool

	seeds filter
	// head and next chain the positions in values whose seeds share a bucket. Both hold a position plus one.
	head, next []int32
}

type vector struct {
	values  []float32
	nonzero int
	// shared marks the components that a survivor has too.
	shared []bool
	// blind is set where the sampling could step over all of the vector's seeds.
	blind bool
}

// variant is a vector as given, or normalised.
type variant struct {
	item, start, end int
	normalised       bool
	tolerance        float32
}

// piece is a run of a vector's components, and where the first of them lies.
type piece struct {
	item, from, to, at int
	normalised         bool
}

func newVectorIndex(items []Item) *vectorIndex {
	x := &vectorIndex{vectors: make([]*vector, len(items)), stride: maxStride}
	components := 0
	for _, item := range items {
		components += len(item.Vector)
	}
	x.values = make([]float32, 0, components)
	for i, item := range items {
		if len(item.Vector) > 0 {
			x.add(i, item.Vector)
		}
	}
	x.seeds, x.head, x.next = newFilter(len(x.values)), make([]int32, 1<<bits.Len(uint(len(x.values)/4))), make([]int32, len(x.values))
	depth := make([]uint8, len(x.head))
	for _, v := range x.variants {
		var phases uint64
		for p := v.start; p+MinVector <= v.end; p++ {
			if h, ok := seedOf(x.values[p:]); ok && depth[x.bucket(h)] < maxChain {
				b := x.bucket(h)
				x.seeds.add(h)
				x.next[p], x.head[b] = x.head[b], int32(p+1)
				depth[b]++
				phases |= 1 << (p % x.stride)
			}
		}
		if bits.OnesCount64(phases) < x.stride {
			x.vectors[v.item].blind = true
		}
	}
	return x
}

func (x *vectorIndex) add(item int, values []float32) {
	v := &vector{values: values, shared: make([]bool, len(values))}
	x.vectors[item] = v
	var squares float64
	negative := 0
	for _, value := range values {
		negative += int(math.Float32bits(value) >> 31)
		if squares += float64(value) * float64(value); value != 0 {
			v.nonzero++
		}
	}
	x.legible = x.legible || negative < len(values)/8
	length := math.Sqrt(squares)
	if v.blind = v.nonzero < MinVector || math.IsInf(length, 0) || math.IsNaN(length); v.blind {
		return
	}
	// Any fifth of a vector is sure to be sampled, and a sparse one at every component.
	if x.stride = min(x.stride, max(len(values)/5-MinVector, 1)); v.nonzero < len(values)*3/4 {
		x.stride = 1
	}
	addVariant := func(scale float64) {
		x.variants = append(x.variants, variant{item, len(x.values), len(x.values) + len(values), scale != 1, float32(tolerance * length / scale)})
		for _, value := range values {
			x.values = append(x.values, float32(float64(value)/scale))
		}
	}
	if addVariant(1); math.Abs(length-1) > tolerance {
		addVariant(length)
	}
}

func (x *vectorIndex) bucket(h uint64) int { return int(h>>32) & (len(x.head) - 1) }

// seed hashes four float32s, two to a word, unless all are zero or one is no
// likely component. It rounds, so that round numbers lie in the middle of a step.
func seed(a, b uint64) (uint64, bool) {
	const half, top = 0x00008000_00008000, 0xffff0000_ffff0000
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

func seedOf(v []float32) (uint64, bool) {
	word := func(a, b float32) uint64 { return uint64(math.Float32bits(a)) | uint64(math.Float32bits(b))<<32 }
	return seed(word(v[0], v[1]), word(v[2], v[3]))
}

// extend follows up the seed h, which starts at number i of the n that value
// reads. It returns the number after the longest piece, or i if there is none.
// A number may be off by the share coarse of itself.
func (x *vectorIndex) extend(h uint64, i, n int, coarse float32, value func(int) float32, visit func(piece)) (end int) {
	end = i
	for link := x.head[x.bucket(h)]; link > 0; link = x.next[link-1] {
		p := int(link - 1)
		matches := func(k int, tolerance float32) bool {
			difference := value(i+k) - x.values[p+k]
			tolerance += coarse * max(x.values[p+k], -x.values[p+k])
			return difference <= tolerance && -difference <= tolerance
		}
		if own, _ := seedOf(x.values[p:]); own != h {
			continue
		}
		v := x.variants[sort.Search(len(x.variants), func(k int) bool { return x.variants[k].end > p })]
		from, to := 0, 0
		for i+from > 0 && p+from > v.start && matches(from-1, v.tolerance) {
			from--
		}
		for i+to < n && p+to < v.end && matches(to, v.tolerance) {
			to++
		}
		nonzero := 0
		for _, component := range x.values[p+from : p+to] {
			if component != 0 {
				nonzero++
			}
		}
		if nonzero >= min(minRun, x.vectors[v.item].nonzero) {
			visit(piece{v.item, p + from - v.start, p + to - v.start, i + from, v.normalised})
			end = max(end, i+to)
		}
	}
	return end
}

// findValues visits the pieces among the n numbers that value reads; a piece's at is an index.
func (x *vectorIndex) findValues(n int, value func(int) float32, visit func(piece)) {
	var room [16]sample
	for i, end := 0, 0; i+MinVector <= n; {
		samples := room[:0]
		for ; len(samples) < len(room) && i+MinVector <= n; i += x.stride {
			if h, ok := seedOf([]float32{value(i), value(i + 1), value(i + 2), value(i + 3)}); ok {
				samples = append(samples, sample{h, i})
			}
		}
		for _, s := range x.known(samples) {
			if s.at >= end {
				end = x.extend(s.seed, s.at, n, 0, value, visit)
			}
		}
	}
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

// mask marks the components that a survivor has too.
func (x *vectorIndex) mask(survivor []float32) {
	if len(x.variants) > 0 {
		x.findValues(len(survivor), func(i int) float32 { return survivor[i] }, func(p piece) {
			for i := p.from; i < p.to; i++ {
				x.vectors[p.item].shared[i] = true
			}
		})
	}
}

// telling counts the components that set the vector apart, of those that keep accepts.
func (v *vector) telling(keep func(i int) bool) (n int) {
	for i, value := range v.values {
		if value != 0 && !v.shared[i] && keep(i) {
			n++
		}
	}
	return n
}

func every(int) bool { return true }

func (v *vector) distinct() bool { return v != nil && !v.blind && v.telling(every) >= MinVector }

func (x *vectorIndex) indistinct() (items []int) {
	for i, v := range x.vectors {
		if v != nil && !v.distinct() {
			items = append(items, i)
		}
	}
	return items
}

func (x *vectorIndex) searchable() int {
	return len(slices.DeleteFunc(slices.Clone(x.vectors), func(v *vector) bool { return !v.distinct() }))
}
