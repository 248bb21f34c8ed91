package gate

import (
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/standard"
)

// onePass is an audit of a single check.
type onePass struct {
	Audit
	pass *checks.Pass
}

func (a onePass) Pass(checks.Check) *checks.Pass { return a.pass }

func (a onePass) Env() *checks.Env { return a.pass.Env }

func TestFindingsComeInTheOrderOfTheMerges(t *testing.T) {
	a := onePass{pass: checks.NewPass(checks.Check{ID: "toy"}, &checks.Env{Standard: standard.Embedded()})}
	report := func(p *checks.Pass, subject string) { p.Failf(checks.Place{Subject: subject}, "found") }
	feeder := Feed(a, checks.Stream[string, string]{Each: report, Finish: report})
	judgeFirst, mergeFirst := feeder.Batch()
	judgeSecond, mergeSecond := feeder.BatchWith(func() { report(a.pass, "facts") })
	judgeSecond("second")
	judgeFirst("first")
	mergeFirst()
	mergeSecond()
	feeder.Finish("last")
	var got []string
	for _, finding := range a.pass.Result().Findings {
		got = append(got, finding.Subject)
	}
	if !slices.Equal(got, []string{"first", "second", "facts", "last"}) {
		t.Errorf("got %v", got)
	}
}
