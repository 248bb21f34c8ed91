package audit_test

import (
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/gate"
)

func TestAnErasureIsProvenOnlyWithNoGap(t *testing.T) {
	listed, alike := gate.Erasure{Listed: true, Texts: 2}, gate.Erasure{Listed: true, Texts: 2, Indistinct: 1}
	physical := func(outcome checks.Outcome, lacking bool) checks.Result {
		return checks.Result{ID: "other", Level: "PHYSICAL", Outcome: outcome, Lacking: lacking}
	}
	clean := physical(checks.Passed, false)
	for name, tt := range map[string]struct {
		erasure gate.Erasure
		more    checks.Result
		red     bool
		outcome checks.Outcome
		gap     audit.Gap
	}{
		"nothing remains":                {listed, clean, false, checks.Passed, 0},
		"a failure that was excepted":    {listed, physical(checks.Failed, false), false, checks.Failed, 0},
		"a copy in a log":                {listed, checks.Result{ID: "residue-outside-store", Outcome: checks.Failed}, true, checks.Failed, 0},
		"a copy that may be theirs":      {listed, checks.Result{ID: "residue-outside-store", Outcome: checks.Flagged}, false, checks.Inconclusive, audit.OpenQuestion},
		"one text is also a survivor's":  {alike, physical(checks.Inconclusive, false), false, checks.Passed, 0},
		"and a file could not be read":   {alike, physical(checks.Inconclusive, true), false, checks.Inconclusive, audit.OpenQuestion},
		"an id that was never seen":      {gate.Erasure{Listed: true, SubjectsNeverShown: 1}, clean, false, checks.Inconclusive, audit.NeverShown},
		"red for another reason":         {listed, clean, true, checks.Inconclusive, audit.AuditFailed},
		"the memories were not supplied": {gate.Erasure{Subjects: 1}, clean, false, checks.Inconclusive, audit.NotListed},
	} {
		results := []checks.Result{{ID: "listing", Level: "LOGICAL", Outcome: checks.Passed}, clean, tt.more}
		if got := audit.Prove(&tt.erasure, results, !tt.red); got.Outcome != tt.outcome || got.Gap != tt.gap {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
