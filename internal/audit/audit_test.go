package audit_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// toy returns a gate with one check of the same name, which does as it is told.
func toy(name string, stage gate.Stage, do func(gate.Audit, *checks.Pass)) gate.Gate {
	check := checks.Check{ID: name + "-check", Needs: "evidence"}
	return gate.Gate{Name: name, Stage: stage, Checks: []checks.Check{check}, Start: func(a gate.Audit) (gate.Work, error) {
		return gate.Work{Finish: func(gate.Seen) error {
			do(a, a.Pass(check))
			return nil
		}}, nil
	}}
}

func passes(_ gate.Audit, p *checks.Pass) { p.Examined(1) }

func fails(_ gate.Audit, p *checks.Pass) { p.Failf(checks.Place{Subject: "it"}, "it is broken") }

// run audits a tree that holds nothing but a config.
func run(t *testing.T, config string, options audit.Options, gates ...gate.Gate) *audit.Result {
	t.Helper()
	options.Inputs.Dir, options.Show = t.TempDir(), strings.Clone
	if err := os.WriteFile(filepath.Join(options.Inputs.Dir, "wayaudit.yaml"), []byte("version: 1\n"+config), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := audit.Open(t.Context(), gates, options)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	result, err := r.Audit()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestGatesFinishByStageAndAreReportedInTheirOrder(t *testing.T) {
	var finished []string
	result := run(t, "", audit.Options{},
		toy("last", gate.SelfCheck, func(gate.Audit, *checks.Pass) { finished = append(finished, "last") }),
		toy("reader", gate.AfterMetrics, func(a gate.Audit, _ *checks.Pass) {
			if value, measured := a.Metric("size"); measured && value == 7 {
				finished = append(finished, "reader")
			}
		}),
		toy("measurer", gate.Ordinary, func(_ gate.Audit, p *checks.Pass) {
			p.Examined(1)
			p.Measure(checks.Metric{Name: "size", Value: 7})
		}))
	if !slices.Equal(finished, []string{"reader", "last"}) || result.Gates[0].Name != "last" {
		t.Errorf("finished %v; reported %+v", finished, result.Gates)
	}
}

func TestWhatAcceptsAFailure(t *testing.T) {
	const exception = "exceptions: [{check: toy-check, reason: soon, owner: team, expires: 2999-01-01}]"
	earlier := run(t, "", audit.Options{}, toy("toy", gate.Ordinary, fails)).Results
	for _, test := range []struct {
		name, config string
		options      audit.Options
		stage        gate.Stage
		red          bool
	}{
		{name: "nothing", red: true},
		{name: "an exception", config: exception},
		{name: "no exception under --no-exceptions", config: exception, options: audit.Options{Inputs: inputs.Options{NoExceptions: true}}, red: true},
		{name: "the earlier report", options: audit.Options{Since: earlier}},
		{name: "no exception for a write", config: exception, stage: gate.SelfCheck, red: true},
		{name: "no earlier report for a write", options: audit.Options{Since: earlier}, stage: gate.SelfCheck, red: true},
	} {
		if got := run(t, test.config, test.options, toy("toy", test.stage, fails)).RedBecause; (len(got) > 0) != test.red {
			t.Errorf("%s: red because %q", test.name, got)
		}
	}
}

func TestAGateCanBlock(t *testing.T) {
	blocking := toy("toy", gate.Ordinary, func(a gate.Audit, _ *checks.Pass) { a.Block("a file was not read") })
	if got := run(t, "", audit.Options{}, blocking).RedBecause; !slices.Equal(got, []string{"a file was not read"}) {
		t.Errorf("red because %q", got)
	}
}

func TestOnlyTheGatesAskedForRun(t *testing.T) {
	result := run(t, "", audit.Options{Gates: []string{"asked"}}, toy("asked", gate.Ordinary, passes), toy("other", gate.Ordinary, fails))
	if len(result.RedBecause) > 0 || result.Gates[1].Outcome != checks.NotChecked {
		t.Errorf("red because %q; gates %+v", result.RedBecause, result.Gates)
	}
}

func TestAnUncappedGateSpellsOutEveryFinding(t *testing.T) {
	many := toy("toy", gate.Ordinary, func(a gate.Audit, p *checks.Pass) {
		for range 150 {
			fails(a, p)
		}
	})
	for uncapped, want := range map[bool]int{false: 100, true: 150} {
		many.Uncapped = uncapped
		if got := len(run(t, "", audit.Options{}, many).Results[0].Findings); got != want {
			t.Errorf("uncapped %t: %d findings", uncapped, got)
		}
	}
}
