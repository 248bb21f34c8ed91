// Package report holds the §3.5 report and writes it, with a file for each
// format. Writers decide nothing.
package report

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/version"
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
	Version    int      `json:"report_version"`
	Verdict    string   `json:"verdict"`
	RedBecause []string `json:"red_because,omitempty"`
	// Summary says how much was checked, and what the verdict rests on.
	Summary string `json:"summary"`
	// Narrowed lists what made the audit see less, or accept more.
	Narrowed gates.Narrowing `json:"narrowed_by,omitzero"`
	// Auditor is set if the config names an author, a scope or an opinion.
	Auditor gates.Auditor `json:"auditor,omitzero"`
	// Conformance is set only by a run with a profile.
	Conformance     string `json:"conformance,omitempty"`
	Tool            string `json:"tool"`
	StandardVersion string `json:"standard_version"`
	// StandardModified names the parts in which the standard differs from the built-in edition.
	StandardModified []string          `json:"standard_modified,omitempty"`
	Config           gates.Settings    `json:"config"`
	TestScenarios    []Scenario        `json:"test_scenarios"`
	Evidence         []gates.Evidence  `json:"evidence"`
	Results          Results           `json:"results"`
	Exceptions       []gates.Exception `json:"exceptions"`
	ResidualRisks    []Risk            `json:"residual_risks"`
	RemediationPlan  []Remedy          `json:"remediation_plan"`
	J3Guard          []gates.Guard     `json:"j3_guard"`
	// Erasure is set by an audit that looked for what was deleted.
	Erasure *gates.Erasure `json:"erasure,omitempty"`
}

// Scenario is a gate that examined something.
type Scenario struct {
	Gate  string `json:"gate"`
	Title string `json:"title"`
}

// Results holds what was found and measured.
type Results struct {
	Gates       []gates.Summary    `json:"gates"`
	Principles  []Coverage         `json:"principles"`
	Deletion    []Coverage         `json:"deletion_levels"`
	Invariants  []Invariant        `json:"invariants,omitempty"`
	Totals      []Total            `json:"totals,omitempty"`
	Checks      []checks.Result    `json:"checks"`
	Metrics     []checks.Metric    `json:"metrics"`
	Fields      []gates.FieldTable `json:"fields,omitempty"`
	Limitations []string           `json:"limitations"`
}

// Risk is something that the audit leaves open: a check or gate that concluded
// nothing, or a requirement of the profile that no check fully covers.
type Risk struct {
	Check       string         `json:"check,omitempty"`
	Gate        string         `json:"gate,omitempty"`
	Requirement string         `json:"requirement,omitempty"`
	Clause      string         `json:"clause,omitempty"`
	Outcome     checks.Outcome `json:"outcome"`
	Reason      string         `json:"reason"`
	// Required is set when the profile is not met without the missing evidence.
	Required bool `json:"required,omitempty"`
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
	assessed := assess(a)
	coverage := func(c audit.Coverage) Coverage { return Coverage(c) }
	r := &Report{
		Version: Version, Verdict: Green, RedBecause: assessed.RedBecause, Conformance: assessed.Conformance, Tool: "wayaudit " + version.String(),
		StandardVersion: a.Standard.Label(), StandardModified: a.Standard.Modifications(), Narrowed: a.Narrowing, Auditor: a.Auditor, Config: a.Settings, Evidence: a.Evidence,
		Results: Results{
			Gates: a.Gates, Principles: convert(assessed.Principles, coverage), Deletion: convert(assessed.Deletion, coverage), Checks: a.Results,
			Invariants: invariants(a), Totals: totals(a),
			Metrics: []checks.Metric{}, Fields: a.Exports, Limitations: []string{},
		},
		TestScenarios: []Scenario{}, ResidualRisks: convert(assessed.Risks, func(r audit.Risk) Risk { return Risk(r) }), RemediationPlan: plan(a.Results),
		Exceptions: append([]gates.Exception{}, a.Exceptions...), J3Guard: append([]gates.Guard{}, a.Guards...), Erasure: a.Erasure,
	}
	if len(r.RedBecause) > 0 {
		r.Verdict = Red
	}
	for _, gate := range a.Gates {
		if gate.Checked() {
			r.TestScenarios = append(r.TestScenarios, Scenario{gate.Name, gateNamed(gate.Name).Title})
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
	r.Summary = join("; ", summary(r), when(r.Config.SinceByCount, "compared with the earlier report by count only"), narrowedBy(r.Narrowed), r.judgedBy())
	return r
}

// assess asks what the results say of the standard as a whole.
func assess(a *gates.Audit) audit.Assessment {
	found := audit.Findings{Standard: a.Standard, Profile: a.Settings.Profile, RedBecause: a.RedBecause, Results: a.Results, GateOf: map[string]string{}}
	for _, gate := range gates.All() {
		found.Catalog = append(found.Catalog, gate.Checks...)
		for _, check := range gate.Checks {
			found.GateOf[check.ID] = gate.Name
		}
	}
	found.Gates = convert(a.Gates, func(g gates.Summary) audit.Summary { return audit.Summary(g) })
	return found.Assess()
}

func convert[From, To any](from []From, one func(From) To) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = one(value)
	}
	return to
}

func plan(results []checks.Result) []Remedy {
	plan := []Remedy{}
	for _, result := range results {
		if result.Outcome == checks.Failed {
			check := describe(result)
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

// describe returns the check behind a result. A report from another version may name one that is gone.
func describe(result checks.Result) checks.Check {
	if result.Check != nil {
		return *result.Check
	}
	if check, ok := gates.Find(result.ID); ok {
		return check
	}
	return checks.Check{ID: result.ID, Clause: result.Clause}
}

func gateNamed(name string) gates.Gate {
	for _, gate := range gates.Catalog() {
		if gate.Name == name {
			return gate
		}
	}
	return gates.Gate{}
}
