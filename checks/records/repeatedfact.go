package records

import (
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
		for _, g := range groupArcs(x.rewordings) {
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
