package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

// overview opens a document, for a reader who knows neither the standard nor the system's code.
type overview struct {
	// Meaning is the verdict as a sentence. Reasons are those for a red one that are no findings.
	Meaning string
	Reasons []string
	Sayings []saying
	Risks   []worstRisk
	// Others speaks of the findings that are not among Risks.
	Others string
	// Unchecked has the subject of each gate that examined nothing, and Gaps speaks of the rest.
	Unchecked []string
	Gaps      string
}

// worstRisk is a check with findings, and the harm that they may do.
type worstRisk struct {
	entry
	Harm string
}

const risksShown = 3

func (r *Report) overview() overview {
	entries := r.entries()
	o := overview{Meaning: r.meaning(entries), Reasons: r.otherReasons(), Sayings: r.sayings()}
	// A format's missing fields and a missing baseline are the least of a system's troubles.
	minor := func(e entry) bool { return e.isListed(false) || e.ID == baselineMissing }
	slices.SortStableFunc(entries, func(a, b entry) int { return ahead(!minor(a), !minor(b)) })
	for _, e := range entries[:min(len(entries), risksShown)] {
		e.Examined = 0
		o.Risks = append(o.Risks, worstRisk{e, harm(e)})
	}
	switch more := len(entries) - risksShown; {
	case len(entries) == 0:
		o.Others = noFindings
	case more > 0:
		o.Others = "The findings below include " + plural(more, "more kind") + " of problem."
	}

	for _, gate := range r.gateViews() {
		if gate.Outcome == checks.NotChecked {
			o.Unchecked = append(o.Unchecked, cmp.Or(gate.Title, gate.Name))
		}
	}
	open := 0
	for _, risk := range r.ResidualRisks {
		if slices.ContainsFunc(r.TestScenarios, func(s Scenario) bool { return s.Gate == risk.Gate }) {
			open++
		}
	}
	o.Gaps = join(" ",
		when(len(o.Unchecked) > 0, "The verdict says nothing about these."),
		when(len(o.Unchecked) == 0, "Every subject that applies was examined."),
		when(open > 0, fmt.Sprintf("Within the subjects examined, %s gave no answer; see the residual risks.", plural(open, "check"))))
	return o
}

func (r *Report) meaning(entries []entry) string {
	t := r.tally()
	switch {
	case slices.ContainsFunc(entries, func(e entry) bool { return e.Blocks }):
		return "The audit found problems that must be fixed."
	case r.Verdict == Red:
		return "The audit cannot be passed, for the reasons below."
	case t.failures > 0:
		return "The audit passed, but only because the failures that it found had been accepted."
	case t.flags > 0:
		return "Nothing that was examined failed, but some things need a look."
	}
	return "Nothing that was examined failed."
}

// question puts a principle to a reader who does not know it.
func question(c Coverage) string {
	return map[string]string{
		"P1": "Are guesses marked as such?", "P2": "Is each memory's origin known?",
		"P3": "Do outdated facts give way?", "P4": "Are users' memories kept apart?",
		"P5": "Does deleting really delete?", "P6": "Can memory be restored?",
		"P7": "Can memory be moved out?", "P8": "Is its quality measured?",
	}[c.ID]
}
