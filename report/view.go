package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/audit"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/standard"
)

// This file arranges a report for reading. The formats share it, and so agree.

// examplesShown is how many findings of one kind a document lists.
const examplesShown = 10

// entry is a check that has findings.
type entry struct {
	checks.Result
	Check  checks.Check
	Groups []group
}

// group is the findings of one kind. More counts those that are not listed.
type group struct {
	Kind        string
	Count, More int
	Findings    []checks.Finding
}

// entries lists the checks with findings by priority: what blocks (a missing baseline last), then failures, then by criticality.
func (r *Report) entries() []entry {
	var entries []entry
	for _, result := range r.Results.Checks {
		if result.Count > 0 {
			entries = append(entries, entry{result, describe(result), groups(result, r.Config.AllFindings)})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(ahead(a.Blocks, b.Blocks), ahead(a.ID != baselineMissing || !a.Blocks, b.ID != baselineMissing || !b.Blocks),
			ahead(a.Outcome == checks.Failed, b.Outcome == checks.Failed), cmp.Compare(a.Check.Criticality, b.Check.Criticality))
	})
	return entries
}

// ahead orders what has a quality before what lacks it.
func ahead(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func groups(result checks.Result, all bool) []group {
	if len(result.Kinds) == 0 {
		return []group{{"", result.Count, result.Count - len(result.Findings), result.Findings}}
	}
	byKind := map[string][]checks.Finding{}
	for _, f := range result.Findings {
		if all || len(byKind[f.Kind]) < examplesShown || f.Standing == checks.New {
			byKind[f.Kind] = append(byKind[f.Kind], f)
		}
	}
	var groups []group
	for _, kind := range result.Kinds {
		shown := byKind[kind.Kind]
		if shown == nil {
			shown = []checks.Finding{kind.First}
		}
		groups = append(groups, group{kind.Kind, kind.Count, kind.Count - len(shown), shown})
	}
	return groups
}

// heldFindings lists every finding that a result holds in full, with the first of each kind that lies past the cap.
func heldFindings(result checks.Result) []checks.Finding {
	findings := slices.Clone(result.Findings)
	for _, kind := range result.Kinds {
		if !slices.ContainsFunc(result.Findings, func(f checks.Finding) bool { return f.Kind == kind.Kind }) {
			findings = append(findings, kind.First)
		}
	}
	return findings
}

// open counts the findings that neither an exception nor --since accepts.
func (e entry) open() int { return e.Count - e.Excepted - e.Known }

// openFindings lists those of them that the result holds, failures first.
func (e entry) openFindings() []checks.Finding {
	findings := slices.DeleteFunc(heldFindings(e.Result), func(f checks.Finding) bool { return f.Standing.Accepted() })
	slices.SortStableFunc(findings, func(a, b checks.Finding) int { return ahead(a.Outcome == checks.Failed, b.Outcome == checks.Failed) })
	return findings
}

// isListed reports whether the entry's flags differ in so little that one line can list them.
func (e entry) isListed(all bool) bool {
	return e.Check.Listed && e.Outcome == checks.Flagged && !e.Blocks && !all
}

// distinct lists the values that the findings have, once each and without the empty one.
func (e entry) distinct(value func(checks.Finding) string) (values []string) {
	seen := map[string]bool{"": true}
	for _, f := range e.Findings {
		if v := value(f); !seen[v] {
			values, seen[v] = append(values, v), true
		}
	}
	return values
}

// Tally counts the entry's findings in words.
func (e entry) Tally() string {
	mixed := len(e.Failures) > 0 && len(e.Flags) > 0
	return join(", ",
		plural(e.Count, "finding")+when(mixed, fmt.Sprintf(", %d only flagged", len(e.Flags))),
		when(e.Excepted > 0, fmt.Sprintf("%d excepted", e.Excepted)),
		when(e.Known > 0, fmt.Sprintf("%d known, %d new", e.Known, e.Count-e.Excepted-e.Known)),
		when(e.Examined > 0, fmt.Sprintf("%d examined", e.Examined)))
}

// Label is the outcome, and why a failure does not block.
func (e entry) Label() string { return word(e.Outcome) + accepted([]checks.Result{e.Result}) }

// Remarks says how a finding differs from its check as a whole.
func (e entry) Remarks(f checks.Finding) string {
	return join(", ", when(f.Outcome != e.Outcome, word(f.Outcome)), string(f.Standing))
}

// accepted explains results that fail and leave the verdict alone.
func accepted(results []checks.Result) string {
	var excepted, known bool
	for _, result := range results {
		if result.Blocks {
			return ""
		}
		if result.Outcome == checks.Failed {
			excepted, known = excepted || result.Excepted > 0, known || result.Known > 0
		}
	}
	return when(excepted, ", excepted") + when(known, ", known")
}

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

// metricView is a metric in words.
type metricView struct {
	checks.Metric
	Shown, GateText, TargetText, Label string
	Outcome                            checks.Outcome
}

func (r *Report) metricViews() []metricView {
	var views []metricView
	for _, m := range r.Results.Metrics {
		bound := func(v *float64) string {
			if v == nil {
				return ""
			}
			return strings.NewReplacer(">=", "≥", "<=", "≤", "==", "=").Replace(m.Operator) + " " + number(*v)
		}
		meets := func(v *float64) bool { return standard.Threshold{Operator: m.Operator, Gate: v}.Admits(m.Value) }
		view := metricView{m, number(m.Value), bound(m.Gate), bound(m.Target), "not gated", checks.NotApplicable}
		switch {
		case !meets(m.Gate):
			view.Label, view.Outcome = "misses gate", checks.Failed
		case m.Target != nil && meets(m.Target):
			view.Label, view.Outcome = "meets target", checks.Passed
		case m.Gate != nil:
			view.Label, view.Outcome = "meets gate", checks.Passed
		case m.Target != nil:
			view.Label = "under target"
		}
		views = append(views, view)
	}
	slices.SortStableFunc(views, func(a, b metricView) int { return ahead(a.Gate != nil, b.Gate != nil) })
	return views
}

// Sample gives the sample's size and the interval.
func (m metricView) Sample() string {
	if m.Interval == nil {
		return fmt.Sprintf("n = %d", m.N)
	}
	return fmt.Sprintf("n = %d, 95%% interval %.3f to %.3f", m.N, m.Interval[0], m.Interval[1])
}

// label does not let a pass of some checks stand for all.
func label(c Coverage) string {
	return word(c.Outcome) + when(c.Outcome == checks.Passed && c.Checked < c.Checks, " in part")
}

// extent says how much of a principle or level was checked.
func extent(c Coverage) string {
	return join(", ", fmt.Sprintf("%d of %s ran", c.Checked, plural(c.Checks, "check")), when(c.Required, "required"))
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
