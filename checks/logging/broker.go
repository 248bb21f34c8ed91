package logging

import (
	"slices"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// saved is the one decision that writes, and so must say how.
const saved = "SAVE"

var invalidDecision = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "invalid-broker-decision",
		Clause:      "§2.2 §2.3",
		Title:       "A policy broker's entry does not give decision and mode as two valid fields",
		Demands:     "decision is SAVE, PENDING_APPROVAL, BLOCK or DROP_LOW_UTILITY; mode, apart from it, is APPEND, UPDATE_EXISTING or MERGE_WITH_EXISTING.",
		Needs:       "a log with the broker's decisions (--log)",
		Limits:      "An entry is the broker's if its event is broker_decision, or if its decision or mode has one of these words, or both do in lower case. Only SAVE must have a mode. MemoryOps has one field for both, which is a flag unless the audit has --profile or --gate schema.",
		Remedy:      "Log whether to write and how to write in two fields.",
		Criticality: checks.Important,
		Profiles:    "B",
		Listed:      true,
	},
	Each: func(p *checks.Pass, it *Item) {
		if !it.Has.Has(telemetry.Decision) && it.Event != telemetry.BrokerDecision {
			return
		}
		decision, mode := it.Text(telemetry.Decision), it.Text(telemetry.Mode)
		decisions, modes := p.Standard.BrokerDecisions, p.Standard.BrokerModes
		named := mentions(decision, decisions) || mentions(decision, modes) || mentions(mode, modes) ||
			mentions(strings.ToUpper(decision), decisions) && mentions(strings.ToUpper(mode), modes)
		if it.Event != telemetry.BrokerDecision && !named {
			return
		}
		p.Examined(1)
		id := it.Text(telemetry.DecisionID)
		// MemoryOps has no place for a mode, and writes two of the modes as decisions.
		demanded := it.Format != telemetry.MemoryOps || p.Conformance
		switch {
		case slices.Contains(decisions, decision):
		case mentions(decision, modes):
			p.Reportf(severity.FailIf(demanded), place(it.Entry, id, "mode in decision"), "decision holds a mode; the two must be separate fields")
			return
		default:
			p.Failf(place(it.Entry, id, "decision"), "decision must be one of %s", strings.Join(decisions, ", "))
		}
		if (mode != "" || decision == saved) && !slices.Contains(modes, mode) {
			p.Reportf(severity.FailIf(demanded || mode != ""), place(it.Entry, id, "mode"), "mode must be one of %s", strings.Join(modes, ", "))
		}
	},
}

// mentions reports whether the text has one of the words, and not as a part of BLOCKED or the like.
func mentions(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		before, after, found := strings.Cut(text, word)
		return found && strings.TrimRightFunc(before, unicode.IsLetter) == before && strings.TrimLeftFunc(after, unicode.IsLetter) == after
	})
}
