// Package report holds the §3.5 report and writes it, with a file for each
// format. Writers decide nothing.
package report

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

// Version is the version of the report's JSON form.
const Version = 1

// The two verdicts.
const (
	Green = "GATE GREEN"
	Red   = "GATE RED"
)

// Report is the standard's §3.5 report, plus what makes it verifiable.
type Report struct {
	Version         int              `json:"report_version"`
	Verdict         string           `json:"verdict"`
	RedBecause      []string         `json:"red_because,omitempty"`
	StandardVersion string           `json:"standard_version"`
	Config          gates.Settings   `json:"config"`
	TestScenarios   []Scenario       `json:"test_scenarios"`
	Evidence        []gates.Evidence `json:"evidence"`
	Results         Results          `json:"results"`
	Exceptions      []struct{}       `json:"exceptions"`
	ResidualRisks   []Risk           `json:"residual_risks"`
	RemediationPlan []Remedy         `json:"remediation_plan"`
	J3Guard         []struct{}       `json:"j3_guard"`
}

// Scenario is a gate that examined something.
type Scenario struct {
	Gate  string `json:"gate"`
	Title string `json:"title"`
}

// Results holds what was found and measured.
type Results struct {
	Gates       []gates.Summary `json:"gates"`
	Checks      []checks.Result `json:"checks"`
	Metrics     []checks.Metric `json:"metrics"`
	Limitations []string        `json:"limitations"`
}

// Risk is something that the audit leaves open.
type Risk struct {
	Check   string         `json:"check,omitempty"`
	Gate    string         `json:"gate,omitempty"`
	Clause  string         `json:"clause,omitempty"`
	Outcome checks.Outcome `json:"outcome"`
	Reason  string         `json:"reason"`
}

// Remedy is one step of the remediation plan.
type Remedy struct {
	Priority    int                `json:"priority"`
	Check       string             `json:"check"`
	Clause      string             `json:"clause"`
	Criticality checks.Criticality `json:"criticality"`
	Count       int                `json:"count"`
	Fix         string             `json:"fix"`
}

// New builds the report of an audit.
func New(a *gates.Audit) *Report {
	r := &Report{
		Version: Version, Verdict: Green, RedBecause: a.RedBecause,
		StandardVersion: a.Standard.Label(), Config: a.Settings, Evidence: a.Evidence,
		Results:       Results{Gates: a.Gates, Checks: a.Results, Metrics: []checks.Metric{}, Limitations: []string{}},
		TestScenarios: []Scenario{}, Exceptions: []struct{}{}, J3Guard: []struct{}{},
		ResidualRisks: risks(a), RemediationPlan: plan(a.Results),
	}
	if len(a.RedBecause) > 0 {
		r.Verdict = Red
	}
	for i, gate := range gates.All() {
		if a.Gates[i].Checked() {
			r.TestScenarios = append(r.TestScenarios, Scenario{gate.Name, gate.Title})
		}
	}
	for _, result := range a.Results {
		r.Results.Metrics = append(r.Results.Metrics, result.Metrics...)
		for _, limitation := range result.Limitations {
			if !slices.Contains(r.Results.Limitations, limitation) {
				r.Results.Limitations = append(r.Results.Limitations, limitation)
			}
		}
	}
	return r
}

func risks(a *gates.Audit) []Risk {
	risks := []Risk{}
	for _, result := range a.Results {
		if result.Lacking || result.Outcome == checks.NotChecked || result.Outcome == checks.Inconclusive {
			outcome := checks.NotChecked
			if result.Outcome == checks.Inconclusive {
				outcome = checks.Inconclusive
			}
			risks = append(risks, Risk{result.ID, result.Gate, result.Clause, outcome, result.Reason})
		}
	}
	for _, gate := range a.Gates {
		if !slices.ContainsFunc(a.Results, func(r checks.Result) bool { return r.Gate == gate.Name }) {
			risks = append(risks, Risk{Gate: gate.Name, Outcome: checks.NotChecked, Reason: "the gate was left out by --gate"})
		}
	}
	return risks
}

func plan(results []checks.Result) []Remedy {
	plan := []Remedy{}
	for _, result := range results {
		if check, ok := gates.Find(result.ID); ok && result.Outcome == checks.Failed {
			plan = append(plan, Remedy{0, check.ID, check.Clause, check.Criticality, result.Count, check.Remedy})
		}
	}
	// CRIT, IMP and REC happen to sort alphabetically.
	slices.SortStableFunc(plan, func(a, b Remedy) int { return cmp.Compare(a.Criticality, b.Criticality) })
	for i := range plan {
		plan[i].Priority = i + 1
	}
	return plan
}
