package gates_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
	"github.com/wayaudit/wayaudit/report"
)

var noLicence = checks.Check{ID: "no-licence", Remedy: "Add one.", Criticality: checks.Important}

func findLicence(p *checks.Pass, tree fs.FS) {
	p.Examined(1)
	if _, err := fs.Stat(tree, "LICENSE"); err != nil {
		p.Failf(checks.Place{Subject: "LICENSE"}, "the file is missing")
	}
}

func TestAnExtraCheckCountsLikeAnyOther(t *testing.T) {
	options := gates.Options{Dir: testkit.Fixture("conforming"), Extra: []gates.Extra{{Gate: "hygiene", Check: noLicence, Finish: findLicence}}}
	first, err := gates.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if r := report.New(first); !slices.Equal(r.RedBecause, []string{"failed: no-licence"}) || r.RemediationPlan[0].Fix != noLicence.Remedy {
		t.Errorf("red because %q, with the plan %+v", r.RedBecause, r.RemediationPlan)
	}
	options.Since = first.Results
	second, err := gates.Run(t.Context(), options)
	if err != nil || report.New(second).Verdict != report.Green {
		t.Errorf("Since does not accept the known finding: %v", err)
	}
}

func TestAFailureAppendedAfterTheRunIsRed(t *testing.T) {
	audit, err := gates.Run(t.Context(), gates.Options{Dir: testkit.Fixture("conforming")})
	if err != nil {
		t.Fatal(err)
	}
	pass := checks.NewPass(noLicence, &checks.Env{})
	pass.Failf(checks.Place{}, "the file is missing")
	audit.Results = append(audit.Results, pass.Result())
	if r := report.New(audit); r.Verdict != report.Red {
		t.Errorf("got %s", r.Verdict)
	}
}

func TestAnExtraCheckNeedsAGateAndANewID(t *testing.T) {
	for want, extra := range map[string][]gates.Extra{
		"there is no gate": {{Gate: "mine", Check: noLicence}},
		"give it an ID":    {{Gate: "records", Check: checks.Check{ID: "record-schema"}}},
		"no other check":   {{Gate: "records", Check: noLicence}, {Gate: "schema", Check: noLicence}},
	} {
		if _, err := gates.Run(t.Context(), gates.Options{Dir: t.TempDir(), Extra: extra}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
