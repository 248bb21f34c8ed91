package records

import (
	"cmp"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var duplicates = rule{
	Check: checks.Check{
		ID:          "duplicate-rate",
		Clause:      "Way:P3 Way:P8 §3.2",
		Title:       "Too many records repeat another",
		Demands:     "duplicate_rate is within the standard's gate.",
		Needs:       needsExport,
		Limits:      "Compares normalised text within one subject and scope, and in mem0 within one agent and run. Near-duplicates are estimated from shared words, reported and not gated.",
		Remedy:      "Merge the repeats, and look for an existing record before adding one.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Content,
	absent: "no current record has content",
	finish: func(p *checks.Pass, x *Index) {
		reportStates(p, x)
		distinct, repeats := x.repeats()
		n := len(distinct) + len(repeats)
		if p.Examined(n); n == 0 {
			return
		}
		m := checks.Metric{
			Name: "duplicate_rate", Value: float64(len(repeats)) / float64(n), N: n,
			Definition: "records whose normalised text repeats that of an earlier one with the same subject and scope, over all records that are not superseded, archived or deleted",
		}
		admitted := p.Measure(m)
		for i, r := range repeats {
			repeat, original := x.records[r.from], x.records[r.to]
			if !admitted {
				p.Failf(x.place(repeat), "it repeats the text of %s; %d of %d records are repeats, past the gate of %g%%", x.name(original), len(repeats), n, 100**p.Standard.Metrics[m.Name].Gate)
			} else if i < examples {
				p.Notef("%s repeats the text of %s", x.name(repeat), x.name(original))
			}
		}
		reportClusters(p, distinct, x)
	},
}

// examples is how many repeats within the gate, and how many clusters, are named.
const examples = 20

// mixStrings adds texts to a hash.
func mixStrings(hash uint64, texts ...string) uint64 {
	for _, text := range texts {
		hash = mix(hash, xxh3.HashString(text))
	}
	return hash
}

// shelfOf returns a hash of all that bounds the search for repeats of a record.
func shelfOf(rec *export.Record, partition uint64) uint64 {
	if rec.Thread == (export.Thread{}) {
		return partition
	}
	return mixStrings(partition, rec.Thread.Agent, rec.Thread.App, rec.Thread.Run)
}

// comparable reports whether a record can repeat another.
func (e *entry) comparable() bool { return e.is(worded) && !e.is(repeated) && e.state.current() }

// findRepeats returns the first record of each text, and an arc from each repeat to it.
func findRepeats(x *Index) (distinct []*entry, repeats []arc) {
	n := 0
	for _, e := range x.records {
		if e.comparable() {
			n++
		}
	}
	first, distinct := make(map[uint64]int32, n), make([]*entry, 0, n)
	for i, e := range x.records {
		if !e.comparable() {
			continue
		}
		if original, seen := first[e.text]; seen {
			repeats = append(repeats, arc{int32(i), original})
		} else {
			first[e.text], distinct = int32(i), append(distinct, e)
		}
	}
	return distinct, repeats
}

// nearSimilarity is the share of words from which two texts are near-duplicates.
const nearSimilarity = 0.75

func reportClusters(p *checks.Pass, texts []*entry, x *Index) {
	var arcs []arc
	for i, root := range nearClusters(texts) {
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
		p.Notef("near-duplicate cluster of %d records, %s and %s among them", c.size, x.name(texts[c.first]), x.name(texts[c.second]))
	}
}

// nearClusters returns, for each text, the first text of its cluster. In each
// band a text is compared with one other at most, so the work is linear however
// alike the texts are.
func nearClusters(texts []*entry) []int32 {
	root := make([]int32, len(texts))
	for i := range root {
		root[i] = int32(i)
	}
	find := func(i int32) int32 {
		for root[i] != i {
			root[i] = root[root[i]]
			i = root[i]
		}
		return i
	}
	keys, spare := make([]uint64, len(texts)), make([]uint64, len(texts))
	for band := range len(entry{}.sketch) {
		for i, e := range texts {
			keys[i] = uint64(e.sketch[band])<<32 | uint64(i)
		}
		sortByHighHalf(keys, spare)
		for k := 1; k < len(keys); k++ {
			if keys[k]>>32 != keys[k-1]>>32 {
				continue
			}
			a, b := int32(uint32(keys[k-1])), int32(uint32(keys[k]))
			if x, y := texts[a], texts[b]; x.partition == y.partition && x.sketch.Similarity(&y.sketch) >= nearSimilarity && !x.outline.Differs(y.outline) {
				a, b = find(a), find(b)
				root[max(a, b)] = min(a, b)
			}
		}
	}
	for i := range root {
		root[i] = root[root[i]]
	}
	return root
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
