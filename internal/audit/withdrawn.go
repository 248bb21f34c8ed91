package audit

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Regressed names those of the gates that concluded something in the earlier results and nothing in the later.
func Regressed(gates []gate.Gate, earlier, later []checks.Result) (names []string) {
	for _, g := range gates {
		checked := func(r checks.Result) bool { return r.Gate == g.Name && r.Outcome.Checked() }
		if slices.ContainsFunc(earlier, checked) && !slices.ContainsFunc(later, checked) {
			names = append(names, g.Name)
		}
	}
	return names
}

// LostEvidence reports whether a check that concluded something then cannot
// now, for want of evidence. One that has nothing left to judge has lost none.
func LostEvidence(then, now checks.Result) bool {
	switch {
	case !then.Outcome.Checked() || then.Gate == Exceptions.Name:
		return false
	case now.ID == "": // its gate was left out
		return true
	case now.Outcome == checks.Inconclusive:
		return now.Lacking && now.Examined > 0 && then.Outcome != checks.Inconclusive
	}
	return now.Lacking && now.Outcome == checks.NotChecked
}

// lostChecks names the checks that lost their evidence, but for those of gates that are named as wholes.
func lostChecks(earlier, later []checks.Result, lostGates []string) (ids []string) {
	for _, then := range earlier {
		if LostEvidence(then, resultOf(later, then.ID)) && !slices.Contains(lostGates, then.Gate) {
			ids = append(ids, then.ID)
		}
	}
	return ids
}

// LostKinds names the kinds of evidence that the earlier audit read and the later one did not.
func LostKinds(earlier, later []evidence.Entry) (kinds []string) {
	for _, then := range earlier {
		if isEvidence(then.Kind) && !slices.Contains(kinds, then.Kind) &&
			!slices.ContainsFunc(later, func(now evidence.Entry) bool { return now.Kind == then.Kind }) {
			kinds = append(kinds, then.Kind)
		}
	}
	return kinds
}

// isEvidence leaves out what an audit is judged by, and the files that are read only when other evidence calls for them.
func isEvidence(kind string) bool {
	return !slices.Contains([]string{"config", "standard", "standard schema", "since", "counted", inputs.FoundKind}, kind) && !strings.HasSuffix(kind, " sink")
}
