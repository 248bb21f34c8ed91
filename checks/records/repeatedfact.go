package records

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// One fact is stored many times over from this many equal texts, or this many wordings.
const manyCopies, manyWordings = 5, 3

var repeatedFact = rule{
	Check: checks.Check{
		ID:          "repeated-fact",
		Clause:      "Way:P3 Way:P8",
		Title:       "One fact is stored many times over",
		Demands:     "A fact is stored once, so that its copies do not crowd others out of a search.",
		Needs:       needsExport,
		Limits:      "Flags five equal texts, or three wordings whose vectors nearly agree, however low the duplicate rate. Wordings are seen only where vectors are exported. Texts that differ in a number, a name, a \"not\" or a single word are different facts.",
		Remedy:      "Keep one of the records, and search for a similar one before adding another.",
		Criticality: checks.Important,
	},
	reads:  export.Content,
	absent: "no current record has content",
	finish: func(p *checks.Pass, x *Index) {
		n, repeats := x.repeats()
		p.Examined(n)
		x.noteUncompared(p, "rewordings")
		for _, g := range groupArcs(repeats) {
			if g.size >= manyCopies {
				p.Flagf(x.place(x.records[g.second]).As("same text"), "it repeats the text of %s, which is stored %d times", x.name(x.records[g.first]), g.size)
			}
		}
		noted := 0
		for _, g := range groupArcs(findRewordings(x)) {
			if first, second := x.records[g.first], x.records[g.second]; g.size >= manyWordings {
				p.Flagf(x.place(second).As("reworded"), "by its vector it says what %s says, which is stored in %d wordings", x.name(first), g.size)
			} else if noted++; noted <= examples {
				p.Notef("by its vector, %s says what %s says", x.name(second), x.name(first))
			}
		}
	},
}

// A group is a record with those that repeat it. Both are positions.
type group struct{ first, second, size int32 }

// groupArcs gathers the arcs to each record, in the order of the first arc.
func groupArcs(arcs []arc) (groups []group) {
	number := map[int32]int{}
	for _, a := range arcs {
		if _, known := number[a.to]; !known {
			number[a.to], groups = len(groups), append(groups, group{a.to, a.from, 1})
		}
		groups[number[a.to]].size++
	}
	return groups
}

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
		if mix(uint64(i), 1)>>63 != 0 {
			value = -value
		}
		sums[i%len(sums)] += value
	}
	largest := 0.0
	for _, sum := range sums {
		largest = max(largest, math.Abs(sum))
	}
	if largest == 0 || math.IsNaN(largest) || math.IsInf(largest, 0) {
		return d, false
	}
	for i, sum := range sums {
		if d.values[i] = int8(math.Round(sum / largest * math.MaxInt8)); sum < 0 {
			d.signs |= 1 << i
		}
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
	dimension := rec.Embedding.Dimension()
	if dimension < minDimension {
		return
	}
	if d, ok := fold(rec.Embedding.Vector()); ok {
		d.shelf, d.position = mixStrings(mix(shelf, uint64(dimension)), rec.Embedding.Model), int32(len(b.newEntries))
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
