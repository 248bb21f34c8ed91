package baseline

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

var unexplained = checks.Rule[Facts]{Check: checks.Check{
	ID:      "baseline-unexplained-change",
	Clause:  clause,
	Title:   "A recorded value, a definition or the tolerance changed without a stated reason",
	Demands: "The baseline changes only with the commit that explains the drift, and a new tolerance is declared.",
	Needs:   "a baseline that is committed to git, with its history",
	Limits: "Sees that a reason was given, not that it is true or that an owner signed it. " +
		"If the baseline does not record a counter's definition, only git shows that it changed.",
	Remedy: "For a value or a definition, run `wayaudit baseline record --reason TEXT`. " +
		"For the tolerance, add --tolerance FRACTION, or write the reason in tolerance_note.",
	Criticality: checks.Important,
}, Run: findUnexplained}

func findUnexplained(p *checks.Pass, f Facts) {
	if f.Current == nil {
		return
	}
	if len(f.Past) == 0 {
		p.Nothing("the baseline has no committed version to compare with")
	}
	p.Examined(len(f.Past))
	l := f.lineage()
	for _, counter := range f.Current.Counters {
		f.judgeCounter(p, l, counter.Name)
	}
	tolerance := setting[float64]{
		of:       func(v Version) (float64, bool) { return v.ToleranceOr(p.Standard.BaselineTolerance), true },
		note:     toleranceNote,
		explains: func(d descendant) bool { return l.renews(d, provenanceNote) },
	}
	if c := tolerance.unexplained(l); c != nil {
		p.Flagf(checks.Place{Subject: "tolerance", Path: f.Path, Kind: "tolerance"},
			"%s changed the tolerance from %g to %g, with no new note", c.by.where(), c.was, c.now)
	}
}

func (f Facts) judgeCounter(p *checks.Pass, l lineage, name string) {
	const silently = ", with no new note and no commit message that names the counter"
	named := func(d descendant) bool { return names(d.Message, name) }
	value := setting[float64]{note: provenanceNote, explains: named, of: func(v Version) (float64, bool) {
		c, recorded := v.Counter(name)
		return c.Value, recorded
	}}
	if c := value.unexplained(l); c != nil {
		p.Flagf(f.at(name).As("value"), "%s changed the recorded value from %.10g to %.10g"+silently, c.by.where(), c.was, c.now)
	}

	definition := setting[string]{note: provenanceNote, explains: named, of: func(v Version) (string, bool) {
		return v.Definitions[name], v.Definitions[name] != ""
	}}
	at := f.at(name).As("definition")
	if i := slices.IndexFunc(f.Readings, func(r Reading) bool { return r.Name == name && r.redefined() }); i >= 0 {
		p.Flagf(at, "its value was recorded for %s, but it now counts %s, which can hide a drift",
			checks.Name(f.Readings[i].RecordedAs), checks.Name(f.Readings[i].Definition))
	} else if c := definition.unexplained(l); c != nil {
		p.Flagf(at, "%s changed the recorded definition from %s to %s"+silently, c.by.where(), checks.Name(c.was), checks.Name(c.now))
	}
}

func (r Reading) redefined() bool {
	return r.Definition != "" && r.RecordedAs != "" && r.Definition != r.RecordedAs
}
