package residue

import (
	"math"
	"math/bits"
	"slices"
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
	// headBits bounds the number of chains.
	headBits = 21
	// maxStride is how many components apart a file is sampled for long vectors.
	maxStride = 64
)

// vectorIndex finds pieces of some vectors. A seed is four components in a
// row, rounded to 16 bits each; a seed that is known is extended both ways.
type vectorIndex struct {
	// vectors is indexed like the items, if any has one.
	vectors []vector
	// variants lie end to end, and a component's position counts from the first. ends has where each ends.
	variants []variant
	ends     []int32
	// stride is how many components apart a file is sampled.
	stride int

	// legible says that the bytes of some vector may read as text, as those of positive numbers can.
	legible bool

	seeds filter
	// head and next chain the positions whose seeds share a bucket.
	head, next []link
}

type vector struct {
	values  []float32
	nonzero int
	// shared, if set, marks the components that a survivor has too.
	shared []bool
	// blind is set where the sampling could step over all of the vector's seeds.
	blind bool
}

// variant is a vector as given, or normalised.
type variant struct {
	item int32
	// tolerance is how far a component may be off, and scale what the vector is divided by.
	tolerance float32
	scale     float64
}

func (v variant) of(value float32) float32 { return float32(float64(value) / v.scale) }

// piece is a run of a vector's components, and where the first of them lies.
type piece struct {
	item, from, to, at int
	normalised         bool
}

func newVectorIndex(items []Item) *vectorIndex {
	x := &vectorIndex{stride: maxStride}
	if slices.ContainsFunc(items, func(item Item) bool { return len(item.Vector) > 0 }) {
		x.vectors = make([]vector, len(items))
	}
	for i, item := range items {
		if len(item.Vector) > 0 {
			x.add(i, item.Vector)
		}
	}
	positions := x.start(len(x.variants))
	x.seeds.reset(positions)
	x.head, x.next = make([]link, 1<<min(bits.Len(uint(positions/4)), headBits)), make([]link, positions)
	depth := make([]uint8, len(x.head))
	var values []float32
	var seeds []sample
	for i, v := range x.variants {
		values, seeds = values[:0], seeds[:0]
		for _, value := range x.vectors[v.item].values {
			values = append(values, v.of(value))
		}
		for at := 0; at+MinVector <= len(values); at++ {
			if h, ok := seedOf(values[at], values[at+1], values[at+2], values[at+3]); ok {
				seeds = append(seeds, sample{h, x.start(i) + at})
			}
		}
		if x.chain(seeds, depth) < x.stride {
			x.vectors[v.item].blind = true
		}
	}
	return x
}

// start returns the position of a variant's first component.
func (x *vectorIndex) start(variant int) int {
	if variant == 0 {
		return 0
	}
	return int(x.ends[variant-1])
}

func (x *vectorIndex) add(item int, values []float32) {
	v := &x.vectors[item]
	v.values = values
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
		x.ends = append(x.ends, int32(x.start(len(x.variants))+len(values)))
		x.variants = append(x.variants, variant{int32(item), float32(tolerance * length / scale), scale})
	}
	if addVariant(1); math.Abs(length-1) > tolerance {
		addVariant(length)
	}
}

// extend follows up the seed h, which starts at number i of the n that value
// reads. It returns the number after the longest piece, or i if there is none.
// A number may be off by the share coarse of itself.
func (x *vectorIndex) extend(h uint64, i, n int, coarse float32, value func(int) float32, visit func(piece)) (end int) {
	end = i
	for l := x.head[x.bucket(h)]; l != 0; l = x.next[l.position()] {
		if !l.mayHave(h) {
			continue
		}
		which, _ := slices.BinarySearch(x.ends, int32(l.position()+1))
		v, p := x.variants[which], l.position()-x.start(which)
		own := x.vectors[v.item].values
		if seed, _ := seedOf(v.of(own[p]), v.of(own[p+1]), v.of(own[p+2]), v.of(own[p+3])); seed != h {
			continue
		}
		matches := func(k int) bool {
			component := v.of(own[p+k])
			difference, tolerance := value(i+k)-component, v.tolerance+coarse*max(component, -component)
			return difference <= tolerance && -difference <= tolerance
		}
		from, to := 0, 0
		for i+from > 0 && p+from > 0 && matches(from-1) {
			from--
		}
		for i+to < n && p+to < len(own) && matches(to) {
			to++
		}
		nonzero := 0
		for _, component := range own[p+from : p+to] {
			if component != 0 {
				nonzero++
			}
		}
		if nonzero >= min(minRun, x.vectors[v.item].nonzero) {
			visit(piece{int(v.item), p + from, p + to, i + from, v.scale != 1})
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
			if h, ok := seedOf(value(i), value(i+1), value(i+2), value(i+3)); ok {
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

// mask marks the components that a survivor has too.
func (x *vectorIndex) mask(survivor []float32) {
	if len(x.variants) > 0 {
		x.findValues(len(survivor), func(i int) float32 { return survivor[i] }, func(p piece) {
			v := &x.vectors[p.item]
			if v.shared == nil {
				v.shared = make([]bool, len(v.values))
			}
			for i := p.from; i < p.to; i++ {
				v.shared[i] = true
			}
		})
	}
}

// telling counts the components that set the vector apart, of those that keep accepts.
func (v *vector) telling(keep func(i int) bool) (n int) {
	for i, value := range v.values {
		if value != 0 && (v.shared == nil || !v.shared[i]) && keep(i) {
			n++
		}
	}
	return n
}

func every(int) bool { return true }

func (v *vector) distinct() bool { return !v.blind && v.telling(every) >= MinVector }

func (x *vectorIndex) indistinct() (items []int) {
	for i, v := range x.vectors {
		if v.values != nil && !v.distinct() {
			items = append(items, i)
		}
	}
	return items
}

func (x *vectorIndex) searchable() (n int) {
	for _, v := range x.vectors {
		if v.distinct() {
			n++
		}
	}
	return n
}
