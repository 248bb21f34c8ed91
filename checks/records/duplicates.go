package records

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var duplicates = rule{
	Check: checks.Check{
		ID:          "duplicate-rate",
		Clause:      "Way:P3 Way:P8 §3.2",
		Title:       "Too many records are duplicates",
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
		n, repeats := x.repeats()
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
		reportClusters(p, x)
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

// findRepeats counts the comparable records, and returns an arc from each repeat to the first record with its text.
func findRepeats(x *Index) (n int, repeats []arc) {
	first := newTable(len(x.records))
	for i, e := range x.records {
		if !e.comparable() {
			continue
		}
		n++
		s := first.find(maphash.Comparable(seed, e.text), func(position int32) bool { return x.records[position].text == e.text })
		if s.position() >= 0 {
			repeats = append(repeats, arc{int32(i), s.position()})
		} else {
			s.set(int32(i))
		}
	}
	return n, repeats
}

// isOriginal reports whether the record at a position is comparable, and the first with its text.
func (x *Index) isOriginal(position int32) bool {
	_, repeats := x.repeats()
	_, isCopy := slices.BinarySearchFunc(repeats, position, func(a arc, from int32) int { return cmp.Compare(a.from, from) })
	return !isCopy && x.records[position].comparable()
}
