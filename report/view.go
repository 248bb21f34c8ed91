package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
)

// This file arranges the gates and the residual risks for reading. The formats share it, and so agree.

// gateView is a gate's line.
type gateView struct {
	Name, Title, Label string
	Outcome            checks.Outcome
	// Detail says how much of the gate was checked, or why none of it was.
	Detail     string
	Statements []string
}

func (r *Report) gateViews() []gateView {
	var views []gateView
	for _, gate := range r.Results.Gates {
		results := slices.DeleteFunc(slices.Clone(r.Results.Checks), func(c checks.Result) bool { return c.Gate != gate.Name })
		view := gateView{Name: gate.Name, Title: gateNamed(gate.Name).Title, Label: word(gate.Outcome) + accepted(results), Outcome: gate.Outcome}
		var checked, applicable int
		for _, result := range results {
			for _, statement := range result.Statements {
				if !slices.Contains(view.Statements, statement) {
					view.Statements = append(view.Statements, statement)
				}
			}
			if result.Outcome.Checked() {
				checked++
			}
			if result.Outcome != checks.NotApplicable {
				applicable++
			}
		}
		view.Detail = fmt.Sprintf("%d of %s ran", checked, plural(applicable, "check"))
		if !gate.Checked() {
			view.Detail = firstReason(gateNamed(gate.Name), results, gate.Outcome)
		}
		views = append(views, view)
	}
	return views
}

// firstReason speaks for a gate, whose first checks are those that need its main evidence.
func firstReason(gate gates.Gate, results []checks.Result, outcome checks.Outcome) string {
	switch i := slices.IndexFunc(results, func(r checks.Result) bool { return r.Outcome == outcome }); {
	case i < 0:
		return audit.LeftOut
	case gate.Needs != "" && results[i].Reason == "needs "+describe(results[i]).Needs:
		return "needs " + gate.Needs
	default:
		return results[i].Reason
	}
}

// statements lists the lines that every format must show.
func (r *Report) statements() []string {
	var lines []string
	if line := r.totalsLine(); line != "" {
		lines = append(lines, line)
	}
	for _, gate := range r.gateViews() {
		for _, statement := range gate.Statements {
			lines = append(lines, gate.Name+": "+statement)
		}
	}
	return lines
}

// riskGroup is the checks of one gate that stay open for one reason.
type riskGroup struct {
	Risk
	Checks []string
}

func (r *Report) riskGroups() []riskGroup {
	var groups []riskGroup
	for _, risk := range r.ResidualRisks {
		if risk.Requirement != "" {
			continue
		}
		check := risk.Check
		risk.Check, risk.Clause = "", ""
		i := slices.IndexFunc(groups, func(g riskGroup) bool { return g.Risk == risk })
		if i < 0 {
			i, groups = len(groups), append(groups, riskGroup{Risk: risk})
		}
		groups[i].Checks = append(groups[i].Checks, check)
	}
	return groups
}

// unseenRisks returns the residual risks that no evidence would close.
func (r *Report) unseenRisks() []Risk {
	return slices.DeleteFunc(slices.Clone(r.ResidualRisks), func(risk Risk) bool { return risk.Requirement == "" })
}

// headline is the verdict in one line.
func (r *Report) headline() string {
	return r.Verdict + ": " + join("; ", r.Summary, strings.Join(r.RedBecause, "; "))
}

// uncheckedSentence says in a line what the verdict does not cover.
func (r *Report) uncheckedSentence() string {
	var names []string
	for _, gate := range r.Results.Gates {
		if !gate.Checked() {
			names = append(names, gate.Name+when(gate.Outcome == checks.NotApplicable, " (not applicable)"))
		}
	}
	return join(" ",
		when(len(names) > 0, fmt.Sprintf("The verdict says nothing about %s: %s.", plural(len(names), "gate"), strings.Join(names, ", "))),
		when(len(names) == 0, "Every gate was checked."),
		when(len(r.ResidualRisks) > 0, fmt.Sprintf("What stays open is listed under residual risks (%d).", len(r.ResidualRisks))))
}
