package records

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// A direction is a record's vector folded to 64 small numbers, which keep the
// angle between two vectors to within a few hundredths of its cosine.
type direction struct {
	values [64]int8
	signs  uint64
	// shelf is a hash of what bounds a comparison, the vector's length and model included.
	shelf uint64
	// position is the record's, in the batch.
	position int32
	length   float32
}

// fold adds a vector's values, with signs that only their place decides, into the direction's.
func fold(vector []float64) (d direction, ok bool) {
	var sums [len(d.values)]float64
	for i, value := range vector {
		sums[uint(i)%uint(len(sums))] += math.Float64frombits(math.Float64bits(value) ^ mix(uint64(i), 1)&(1<<63))
	}
	largest := 0.0
	for _, sum := range sums {
		largest = max(largest, math.Abs(sum))
	}
	if largest == 0 || math.IsNaN(largest) || math.IsInf(largest, 0) {
		return d, false
	}
	for i, sum := range sums {
		d.values[i] = int8(sum/largest*math.MaxInt8 + math.Copysign(0.5, sum))
		d.signs |= math.Float64bits(sum) >> 63 << i
	}
	d.length = float32(math.Sqrt(float64(d.dot(&d))))
	return d, true
}

func (d *direction) dot(other *direction) (sum int32) {
	for i, value := range d.values {
		sum += int32(value) * int32(other.values[i])
	}
	return sum
}

// agrees reports whether two vectors point the same way. Their signs turn most pairs away cheaply.
func (d *direction) agrees(other *direction) bool {
	const cosine, differingSigns = 0.93, 15
	return bits.OnesCount64(d.signs^other.signs) <= differingSigns && float32(d.dot(other)) >= cosine*d.length*other.length
}

// minDimension is the shortest vector that is taken to hold a meaning.
const minDimension = 8

func (b *Batch) addDirection(rec *export.Record, shelf uint64) {
	if b.vector = rec.Embedding.VectorIn(b.vector); len(b.vector) < minDimension {
		return
	}
	if d, ok := fold(b.vector); ok {
		d.shelf, d.position = mixStrings(mix(shelf, uint64(len(b.vector))), rec.Embedding.Model), int32(len(b.newEntries))
		b.newDirections = append(b.newDirections, d)
	}
}

// findRewordings returns an arc from each record to the first that says the
// same in other words. A record is compared with a bounded number of earlier
// facts, those last met, so the work is linear.
func findRewordings(x *Index) (arcs []arc) {
	const recent = 1024
	type fact struct {
		*direction
		record int32
	}
	count := 0
	for _, b := range x.batches {
		count += len(b.directions)
	}
	all := make([]fact, 0, count)
	for _, b := range x.batches {
		for i := range b.directions {
			if record := b.first + b.directions[i].position; x.isOriginal(record) {
				all = append(all, fact{&b.directions[i], record})
			}
		}
	}
	// Vectors that are all the same come from a broken embedder, and say nothing of the texts.
	if !slices.ContainsFunc(all, func(f fact) bool { return f.values != all[0].values }) {
		return nil
	}
	slices.SortFunc(all, func(a, b fact) int { return cmp.Or(cmp.Compare(a.shelf, b.shelf), cmp.Compare(a.record, b.record)) })
	var known []fact
	for i, f := range all {
		if i > 0 && f.shelf != all[i-1].shelf {
			known = known[:0]
		}
		for k := len(known) - 1; k >= max(0, len(known)-recent); k-- {
			if first := known[k]; f.agrees(first.direction) && !x.wording(f.record).outline.Differs(x.wording(first.record).outline) {
				arcs, known, f = append(arcs, arc{f.record, first.record}), slices.Delete(known, k, k+1), first
				break
			}
		}
		known = append(known, f)
	}
	slices.SortFunc(arcs, func(a, b arc) int { return cmp.Compare(a.from, b.from) })
	return arcs
}
