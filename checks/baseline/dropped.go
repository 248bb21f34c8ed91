package baseline

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

var dropped = checks.Rule[Facts]{Check: checks.Check{
	ID:      "baseline-counter-dropped",
	Clause:  clause,
	Title:   "A counter was dropped without an explanation",
	Demands: "A counter is removed from the baseline only with an explanation.",
	Needs:   needs,
	Limits: "Sees a deletion from the baseline only in git history, which a shallow clone or a rewritten branch hides. " +
		"Does not judge whether an explanation is a good one.",
	Remedy:      "Restore the counter or its definition, or run `wayaudit baseline record --drop NAME --reason TEXT`.",
	Criticality: checks.Important,
}, Run: findDropped}

func findDropped(p *checks.Pass, f Facts) {
	if f.Current == nil {
		return
	}
	p.Examined(len(f.Current.Counters))
	for _, reading := range f.Readings {
		if reading.Undefined && blank(f.Current.Dropped[reading.Name]) {
			p.Failf(f.at(reading.Name).As("undefined"), "the baseline records this counter, but nothing under baseline.counters says what it counts")
		}
	}
	for _, d := range f.Deletions() {
		if !d.Explained {
			p.Failf(f.at(d.Counter).As("deleted"), "deleted from the baseline by %s, and no note or commit message names it", d.by.where())
		}
	}
	if f.Unseen != "" {
		const blind = "cannot tell whether a counter was removed from the baseline: %s"
		p.Statef(blind, f.Unseen)
		p.Limitf(blind, f.Unseen)
	}
}

// Deletion is a counter that the baseline once had and has no more.
type Deletion struct {
	Counter   string
	Explained bool
	by        Version
}

// Deletions lists the deleted counters, the latest first.
func (f Facts) Deletions() []Deletion {
	var deletions []Deletion
	seen := map[string]bool{}
	l := f.lineage()
	for i, version := range slices.Backward(l) {
		for _, c := range version.Counters {
			if !seen[c.Name] && i < len(l)-1 {
				deletions = append(deletions, l.deletion(c.Name))
			}
			seen[c.Name] = true
		}
	}
	return deletions
}

// fate is what has become of a counter in one version.
type fate struct {
	held bool
	// additions counts how often it was added. A reason for deleting it does
	// not cover a later addition, which a merge may bring together with it.
	additions int
	// lostBy is the version that deleted it, as long as nothing says why.
	lostBy *Version
}

// deletion follows a counter that the present version lacks through all versions.
func (l lineage) deletion(counter string) Deletion {
	fates := make([]fate, len(l))
	for i, d := range l {
		_, held := d.Counter(counter)
		now := fate{held: held}
		for _, parent := range d.parents {
			additions := fates[parent].additions
			if held && !fates[parent].held {
				additions++
			}
			now.additions = max(now.additions, additions)
		}
		if held && len(d.parents) == 0 && !d.Cut {
			now.additions = 1
		}
		// Where the past is out of reach, so may the reason be.
		if !held && !d.Cut && !l.explainsDeletion(d, counter) {
			now.lostBy = l.lostBy(i, fates, now.additions)
		}
		fates[i] = now
	}
	if by := fates[len(l)-1].lostBy; by != nil {
		return Deletion{Counter: counter, by: *by}
	}
	return Deletion{Counter: counter, Explained: true}
}

// lostBy returns the version that deleted a counter which version i lacks, or
// nil if one of its parents has a reason for lacking it.
func (l lineage) lostBy(i int, fates []fate, additions int) (by *Version) {
	for _, parent := range l[i].parents {
		switch was := fates[parent]; {
		case was.additions < additions:
		case !was.held && was.lostBy == nil:
			return nil
		case !was.held:
			by = was.lostBy
		case by == nil:
			by = &l[i].Version
		}
	}
	return by
}

func (l lineage) explainsDeletion(d descendant, counter string) bool {
	return !blank(d.Dropped[counter]) || names(d.Message, counter) || l.renews(d, provenanceNote) && names(d.Provenance.Note, counter)
}
