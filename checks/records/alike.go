package records

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/prose"
)

// maxAlike is about how many records are compared by likeness, of words or of
// vectors. That fails nothing, and takes more memory than all the other checks.
const maxAlike = 1_000_000

// nearSimilarity is the share of words from which two texts are near-duplicates.
const nearSimilarity = 0.75

// A wording is what a text is compared by, to find those that are nearly the same.
type wording struct {
	sketch  prose.Sketch
	outline prose.Outline
}

func (w *wording) isNear(other *wording) bool {
	return w.sketch.Similarity(&other.sketch) >= nearSimilarity && !w.outline.Differs(other.outline)
}

func (x *Index) wording(position int32) *wording {
	b := x.batches[x.records[position].batch]
	return &b.wordings[position-b.first]
}

// noteUncompared says so if the export has more records than are compared by likeness.
func (x *Index) noteUncompared(p *checks.Pass, sought string) {
	if x.alike < x.size {
		p.Limitf("%s were sought among the first %d records only; equal texts were sought among all", sought, x.alike)
	}
}

func reportClusters(p *checks.Pass, x *Index) {
	x.noteUncompared(p, "near-duplicates")
	var arcs []arc
	for i, root := range nearClusters(x) {
		if root != int32(i) {
			arcs = append(arcs, arc{int32(i), root})
		}
	}
	clusters := groupArcs(arcs)
	if len(clusters) == 0 {
		return
	}
	p.Statef("near-duplicate clusters: %d, holding %d records that share about %g%% of their words or more", len(clusters), len(clusters)+len(arcs), 100*nearSimilarity)
	slices.SortStableFunc(clusters, func(a, b group) int { return cmp.Compare(b.size, a.size) })
	for _, c := range clusters[:min(len(clusters), examples)] {
		p.Notef("near-duplicate cluster of %d records, %s and %s among them", c.size, x.name(x.records[c.first]), x.name(x.records[c.second]))
	}
}

// nearClusters returns, for each record, the first record of its cluster. In each
// band a text is compared with one other at most, so the work is linear however
// alike the texts are.
func nearClusters(x *Index) []int32 {
	root, originals := make([]int32, x.alike), make([]*wording, x.alike)
	for i := range int32(x.alike) {
		if root[i] = i; x.isOriginal(i) {
			originals[i] = x.wording(i)
		}
	}
	find := func(i int32) int32 {
		for root[i] != i {
			root[i] = root[root[i]]
			i = root[i]
		}
		return i
	}
	// More would cost more memory than the time is worth.
	const workers = 2
	var joining sync.Mutex
	var all sync.WaitGroup
	for first := range workers {
		all.Go(func() {
			var room bandRoom
			for band := first; band < len(prose.Sketch{}); band += workers {
				for a, b := range room.neighbours(originals, band) {
					if originals[a].isNear(originals[b]) && x.records[a].partition == x.records[b].partition {
						joining.Lock()
						a, b = find(a), find(b)
						root[max(a, b)] = min(a, b)
						joining.Unlock()
					}
				}
			}
		})
	}
	all.Wait()
	for i := range root {
		root[i] = root[root[i]]
	}
	return root
}

// bandRoom is what one band after another is sorted in.
type bandRoom struct{ keys, spare []uint64 }

// neighbours yields the position of each wording with that of the next that has the same band. Those that are nil are left out.
func (r *bandRoom) neighbours(wordings []*wording, band int) iter.Seq2[int32, int32] {
	r.keys = slices.Grow(r.keys[:0], len(wordings))
	for position, w := range wordings {
		if w != nil {
			r.keys = append(r.keys, uint64(w.sketch[band])<<32|uint64(position))
		}
	}
	keys := dropUnique(r.keys)
	r.spare = slices.Grow(r.spare[:0], len(keys))[:len(keys)]
	sortByHighHalf(keys, r.spare)
	return func(yield func(int32, int32) bool) {
		for k := 1; k < len(keys); k++ {
			if keys[k]>>32 == keys[k-1]>>32 && !yield(int32(uint32(keys[k-1])), int32(uint32(keys[k]))) {
				return
			}
		}
	}
}

// dropUnique removes most keys whose high half no other has, which is cheaper than sorting them.
func dropUnique(keys []uint64) []uint64 {
	type cell struct{ once, twice uint32 }
	cells := make([]cell, len(keys)/4+1)
	locate := func(key uint64) (*cell, uint32) {
		hash := (key >> 32) * 0x9E3779B97F4A7C15
		return &cells[(hash>>32)*uint64(len(cells))>>32], 1 << (hash >> 27 % 32)
	}
	for _, key := range keys {
		c, bit := locate(key)
		c.once, c.twice = c.once|bit, c.twice|c.once&bit
	}
	return slices.DeleteFunc(keys, func(key uint64) bool {
		c, bit := locate(key)
		return c.twice&bit == 0
	})
}

// sortByHighHalf is a stable radix sort, several times as fast here as a map or slices.Sort.
func sortByHighHalf(keys, spare []uint64) {
	for shift := 32; shift < 64; shift += 8 {
		var starts [257]int
		for _, key := range keys {
			starts[int(byte(key>>shift))+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, key := range keys {
			spare[starts[byte(key>>shift)]] = key
			starts[byte(key>>shift)]++
		}
		keys, spare = spare, keys
	}
}
