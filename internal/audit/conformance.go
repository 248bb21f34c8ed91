package audit

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/quality"
	"github.com/wayaudit/wayaudit/internal/coverage"
	"github.com/wayaudit/wayaudit/standard"
)

// Findings is what an assessment rests on. It comes from the public form of an
// audit, which a program may have changed since the run.
type Findings struct {
	Standard   *standard.Standard
	Profile    string
	RedBecause []string
	Gates      []Summary
	Results    []checks.Result
	// Catalog lists all the built-in checks, so that --gate cannot make a part look whole.
	Catalog []checks.Check
	// GateOf names the gate of each of them.
	GateOf map[string]string
}

// Assessment is what the results say of the standard as a whole.
type Assessment struct {
	RedBecause           []string
	Principles, Deletion []Coverage
	Risks                []Risk
	// Conformance is the statement on the profile, if the audit has one.
	Conformance string
}

// Coverage is report.Coverage.
type Coverage struct {
	ID, Name        string
	Outcome         checks.Outcome
	Checked, Checks int
	Required        bool
}

// Risk is report.Risk.
type Risk struct {
	Check, Gate, Requirement, Clause string
	Outcome                          checks.Outcome
	Reason                           string
	Required                         bool
}

// Assess holds the results against the standard's principles, deletion levels and profile.
func (f Findings) Assess() Assessment {
	f.Catalog = inEdition(f.Catalog, f.Standard)
	var failed []string
	for _, r := range f.Results {
		if r.Gate == Exceptions.Name || slices.ContainsFunc(f.Catalog, func(c checks.Check) bool { return c.ID == r.ID }) {
			continue
		}
		// The check is a program's own. If it was added after the run, no verdict has counted it yet.
		if r.Check != nil {
			f.Catalog = append(slices.Clip(f.Catalog), *r.Check)
		}
		if r.Outcome == checks.Failed && !r.Blocks && r.Excepted+r.Known == 0 {
			failed = append(failed, r.ID)
		}
	}
	a := Assessment{RedBecause: slices.Concat(f.RedBecause, because("failed", failed)), Deletion: f.deletionLevels(), Risks: append(f.risks(), f.unseen()...)}
	for _, p := range f.Standard.Principles {
		a.Principles = append(a.Principles, f.cover(Coverage{ID: p.ID, Name: p.Name}, func(c checks.Check, outcome checks.Outcome) bool {
			return c.Serves(p.ID) && (outcome == checks.Failed || coverage.Tests(p.ID, f.GateOf[c.ID], c.ID))
		}))
	}
	a.Conformance = f.conformance(a)
	return a
}

func (f Findings) deletionLevels() []Coverage {
	levels := []Coverage{
		{ID: "LOGICAL", Name: "No query returns it"},
		{ID: physical, Name: "No file holds it"},
		{ID: "SEMANTIC", Name: "Nothing like it remains"},
		{ID: "MODEL", Name: "The model cannot repeat it"},
	}
	for i, level := range levels {
		level.Required = slices.Contains(f.Standard.Profiles[f.Profile].Deletion, level.ID)
		levels[i] = f.cover(level, func(c checks.Check, _ checks.Outcome) bool { return c.Level == level.ID })
	}
	return levels
}

func (f Findings) cover(c Coverage, belongs func(checks.Check, checks.Outcome) bool) Coverage {
	c.Outcome = checks.NotApplicable
	for _, check := range f.Catalog {
		outcome := cmp.Or(resultOf(f.Results, check.ID).Outcome, checks.NotChecked)
		if !belongs(check, outcome) {
			continue
		}
		c.Outcome = c.Outcome.Graver(outcome)
		if outcome != checks.NotApplicable {
			c.Checks++
		}
		if outcome.Checked() {
			c.Checked++
		}
	}
	return c
}

func (f Findings) risks() (risks []Risk) {
	for _, result := range f.Results {
		if result.Lacking || result.Outcome == checks.NotChecked || result.Outcome == checks.Inconclusive {
			outcome := checks.NotChecked
			if result.Outcome == checks.Inconclusive {
				outcome = checks.Inconclusive
			}
			required := result.Lacking && slices.ContainsFunc(f.Catalog, func(c checks.Check) bool { return c.ID == result.ID && c.RequiredBy(f.Profile) })
			risks = append(risks, Risk{
				Check: result.ID, Gate: result.Gate, Clause: result.Clause, Outcome: outcome, Reason: result.Reason, Required: required,
			})
		}
	}
	for _, g := range f.Gates {
		if !slices.ContainsFunc(f.Results, func(r checks.Result) bool { return r.Gate == g.Name }) {
			risks = append(risks, Risk{Gate: g.Name, Outcome: checks.NotChecked, Reason: LeftOut})
		}
	}
	return risks
}

// unseen lists what the profile demands and no evidence can show.
func (f Findings) unseen() (risks []Risk) {
	for _, clause := range coverage.Clauses() {
		if !f.Standard.Includes(clause.Edition) {
			continue
		}
		if clause.Gate != "" && !slices.ContainsFunc(f.Gates, func(g Summary) bool { return g.Name == clause.Gate && g.Outcome.Checked() }) {
			continue
		}
		for _, r := range clause.Unseen(f.Profile) {
			risks = append(risks, Risk{Requirement: r.Text, Clause: clause.ID, Outcome: checks.NotChecked, Reason: r.Unseen})
		}
	}
	return risks
}

// conformance does not go by the verdict, which exceptions, --since and --strict can move.
func (f Findings) conformance(a Assessment) string {
	if f.Profile == "" {
		return ""
	}
	if len(f.Standard.Modifications()) > 0 {
		return fmt.Sprintf("The standard was modified, so this audit does not show conformance to Profile %s.", f.Profile)
	}
	profile, red, failures := "Profile "+f.Profile, len(a.RedBecause) > 0, 0
	for _, result := range f.Results {
		failures += len(result.Failures)
	}
	lacking := slices.ContainsFunc(a.Risks, func(risk Risk) bool { return risk.Required }) ||
		slices.ContainsFunc(a.Deletion, func(l Coverage) bool { return l.Required && l.Outcome == checks.NotChecked && red })
	switch {
	case failures > 0 && !red:
		return fmt.Sprintf("All evidence for %s was supplied, but conformance is not shown: the verdict accepts %s.", profile, plural(failures, "failure"))
	case failures > 0:
		return fmt.Sprintf("Does not conform to %s.", profile)
	case lacking:
		return fmt.Sprintf("Conformance to %s is not shown: evidence that it requires is missing.", profile)
	}
	return fmt.Sprintf("Conforms to %s, on the evidence listed and within the residual risks.", profile) + f.smallSamples()
}

// smallSamples qualifies a statement of conformance, since the standard sets no sample size.
func (f Findings) smallSamples() string {
	switch n := resultOf(f.Results, quality.TooFewQuestions.ID).Count; n {
	case 0:
		return ""
	case 1:
		return " 1 score is based on too few questions to tell a pass from a failure."
	default:
		return fmt.Sprintf(" %d scores are based on too few questions to tell a pass from a failure.", n)
	}
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
