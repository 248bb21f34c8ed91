package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

// harm says what a check's findings may lead to. The most specific entry of harms wins.
func harm(e entry) string {
	for _, topic := range append([]string{e.ID, e.Gate}, strings.Fields(e.Check.Clause)...) {
		for _, h := range harms {
			if slices.Contains(strings.Fields(h.topics), topic) {
				return h.text
			}
		}
	}
	return e.Check.Demands
}

// harms holds a plain sentence for checks, gates and clauses.
var harms = []struct{ topics, text string }{
	{"secret-in-content engram-secret secret-in-log", "Whoever can read the memory or its logs can use the password or key."},
	{"personal-data-marked-low personal-data-unmarked personal-data-in-tombstone personal-data-in-receipt personal-data-in-log raw-content-in-log embedding-in-log forbidden-log-key temporary-chat-uses-memory memory-in-git §3.4",
		"People's private information may reach readers who should not see it."},
	{"stored-instruction invisible-text fence-break unfenced-memory unfenced-prompt poison-admitted", "Text planted in memory may steer what the agent does."},
	{"export-cut-off undecoded-store-file malformed-context malformed-query probe-incomplete", "The audit saw only a part of the evidence, so it may have missed problems."},
	{"malformed-receipt broken-receipt-chain bad-receipt-signature missing-layer-count level-without-receipt", "The system cannot prove that it carried out a deletion."},
	{"held-record-deleted", "Data that had to be kept for legal reasons is gone."},
	{"schema MAQS:I15 engram-trace-contract", "Other programs may misread these memories, or be unable to check them."},
	{"damage torn-write MAQS:B4", "The agent may lose memories, or fail to find them."},
	{"derived MAQS:C4 MAQS:D8", "A search may return the wrong memories, or outdated ones."},
	{"logging", "After an incident, the logs may not show reliably who did what."},
	{"counters handlers", "A fault may go on without anyone being told."},
	{"assembly MAQS:E10 MAQS:E11", "The model may miss important memories, or be given ones that it should not use."},
	{"quality layers artifact Way:P8", "The agent's answers from memory may be less reliable than is claimed."},
	{"guards MAQS:0.5a", "A fault that this test is meant to catch could be released unnoticed."},
	{"MAQS:0.6a", "A sudden loss or growth of data could go unnoticed."},
	{"read-only", "The files changed during the audit, so its results may not describe them."},
	{"MAQS:H5", "Tests may change real data."},
	{"exceptions", "The list of accepted problems is out of date."},
	{"Way:P1", "The agent may treat a guess or planted text as a fact."},
	{"Way:P2", "It may be impossible to tell where a memory came from, or whether it was altered."},
	{"Way:P3 MAQS:B1", "The agent may rely on memories that are outdated, repeated or contradictory."},
	{"Way:P4", "Memories may be kept or shown beyond what their owner allowed."},
	{"Way:P5", "What was meant to be deleted may still be read or recovered."},
	{"Way:P6", "Memories may be lost or unusable after an outage or an upgrade."},
	{"Way:P7", "Memories may be lost when they are moved to another system."},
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
