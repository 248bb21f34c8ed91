package baseline

import "github.com/wayaudit/wayaudit/checks"

var dropped = checks.Rule[Facts]{Check: checks.Check{
	ID:      "baseline-counter-dropped",
	Clause:  clause,
	Title:   "A counter was dropped without an explanation",
	Demands: "A counter leaves tracking only with an explanation.",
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
		const blind = "a counter deleted from the baseline earlier would not be seen: %s"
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
	versions := f.versions()
	for i, version := range versions {
		for _, c := range version.Counters {
			if !seen[c.Name] && i > 0 {
				deletions = append(deletions, Deletion{c.Name, explains(versions[:i], version, c.Name), versions[i-1]})
			}
			seen[c.Name] = true
		}
	}
	return deletions
}

// explains reports whether one of the later versions says why the counter is gone.
func explains(later []Version, last Version, counter string) bool {
	for _, v := range later {
		newNote := v.Provenance.Note != last.Provenance.Note
		if !blank(v.Dropped[counter]) || names(v.Message, counter) || newNote && names(v.Provenance.Note, counter) {
			return true
		}
	}
	return false
}
