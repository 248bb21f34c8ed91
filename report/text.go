package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

const (
	// How many notes of one check a document and the terminal list.
	notesShown, notesInTerminal = 100, 25
	// reasonsShown is how many kinds of missing evidence the terminal lists for a gate, beyond those that a profile requires.
	reasonsShown = 3
	// acceptedShown is how many excepted or known findings of a kind the terminal lists.
	acceptedShown = 3
)

// readOnlyGate checks the audit itself.
const readOnlyGate = "read-only"

// WriteText writes the whole report as text; [Brief] is the short form. A green audit of the git index is one line.
func WriteText(w io.Writer, r *Report) error {
	t := newTerminal(w)
	verdict := t.toned(r.tone(), r.Verdict)
	if r.Config.Staged && r.Verdict == Green {
		t.hookLine(r)
		return t.writeTo(w)
	}
	t.linef("%s  %s", verdict, Plain(r.Summary))
	for _, reason := range r.RedBecause {
		t.linef("  %s", Plain(reason))
	}
	if r.Conformance != "" {
		t.linef("  %s", Plain(r.Conformance))
	}
	if line := r.totalsLine(); line != "" {
		t.linef("  %s", Plain(line))
	}
	for _, line := range r.auditorLines() {
		t.linef("  %s", Plain(line))
	}
	t.linef("")
	t.gates(r)
	for _, e := range r.entries() {
		t.entry(e, r.Config.AllFindings)
	}
	t.metrics(r)
	t.deletion(r)
	t.invariants(r)
	for _, table := range r.Results.Fields {
		// Where missing fields are only flagged, their one line has said it.
		if r.Config.AllFindings || slices.ContainsFunc(r.Results.Checks, func(c checks.Result) bool { return c.Gate == "schema" && c.Outcome == checks.Failed }) {
			t.fields(table)
		}
	}
	t.exceptions(r)
	t.narrowings(r)
	t.guards(r)
	t.notes(r)
	t.risks(r)
	var limitations [][]string
	for _, limitation := range r.Results.Limitations {
		if !slices.ContainsFunc(r.Results.Checks, func(c checks.Result) bool { return slices.Contains(c.Statements, limitation) }) {
			limitations = append(limitations, []string{Plain(limitation)})
		}
	}
	t.section("Limitations", limitations)
	t.nextStep(r)
	return t.writeTo(w)
}

func (r *Report) tone() checks.Outcome {
	if r.Verdict == Green {
		return checks.Passed
	}
	return checks.Failed
}

func (t *terminal) gates(r *Report) {
	var rows [][]string
	for _, gate := range r.gateViews() {
		detail := t.faint(gate.Detail)
		if gate.Outcome.Checked() {
			detail = Plain(gate.Title) + " " + t.faint("("+gate.Detail+")")
		}
		rows = append(rows, []string{t.toned(gate.Outcome, gate.Label), Plain(gate.Name), detail})
		for _, statement := range gate.Statements {
			rows = append(rows, []string{"", "", Plain(statement)})
		}
	}
	t.columns(rows)
}

func (t *terminal) entry(e entry, all bool) {
	if e.isListed(all) {
		t.listed(e)
		return
	}
	t.linef("\n%s %s (%s): %s", t.toned(e.Outcome, strings.ToUpper(e.Label())), t.bold(e.ID), Plain(e.Clause), Plain(e.Check.Title))
	t.linef("  %s", t.faint(e.Tally()))
	for _, g := range e.Groups {
		if !all {
			g = g.withFewAccepted()
		}
		indent := "  "
		if g.Kind != "" && g.Count > 1 {
			t.linef("  %s: %s", t.bold(g.Kind), plural(g.Count, "finding"))
			indent = "    "
		}
		for _, f := range g.Findings {
			t.linef("%s%s %s", indent, Plain(line(f)), t.faint("["+join(", ", e.Remarks(f), f.Fingerprint.String())+"]"))
		}
		if g.More > 0 {
			t.linef("%s%s", indent, t.faint(fmt.Sprintf("and %d more; --all-findings lists them", g.More)))
		}
	}
	t.linef("  %s %s", t.bold("fix:"), Plain(e.Check.Remedy))
}

// listed gives the flags of a check in one line, where they differ in little but their subjects.
func (t *terminal) listed(e entry) {
	names := few(e.distinct(func(f checks.Finding) string { return f.Subject }), namesShown)
	t.linef("\n%s %s: %s%s", t.toned(e.Outcome, strings.ToUpper(e.Label())), t.bold(e.ID), Plain(e.Check.Title), when(names != "", ": "+Plain(names)))
}

// withFewAccepted keeps what the user has already accepted from burying what is open.
func (g group) withFewAccepted() group {
	accepted := 0
	shown := slices.DeleteFunc(slices.Clone(g.Findings), func(f checks.Finding) bool {
		if f.Standing.Accepted() {
			accepted++
		}
		return f.Standing.Accepted() && accepted > acceptedShown
	})
	return group{g.Kind, g.Count, g.Count - len(shown), shown}
}

// nextStep tells the owner of a red system how to go on. It has no place in a
// hook, under --since, or where an outside auditor admits no exception.
func (t *terminal) nextStep(r *Report) {
	exceptable := slices.ContainsFunc(r.Results.Checks, func(c checks.Result) bool { return c.Blocks && c.Gate != readOnlyGate })
	if exceptable && !r.Config.Staged && !r.Config.Since && !r.Config.NoExceptions {
		t.linef("\n%s `wayaudit explain CHECK` says more of a finding. To ship while it is being fixed, add an exception to the config,\n"+
			"or keep a report (--format json) and fail only on new findings (--since REPORT).", t.bold("Next:"))
	}
}

func (t *terminal) metrics(r *Report) {
	var rows [][]string
	for _, m := range r.metricViews() {
		bounds := join(", ", when(m.Gate != nil, "gate "+m.GateText), when(m.Target != nil, "target "+m.TargetText))
		rows = append(rows, []string{t.toned(m.Outcome, m.Label), Plain(m.FullName()), t.bold(m.Shown), Plain(bounds), t.faint(m.Sample())},
			[]string{"", "  " + t.faint(m.Definition)})
	}
	t.section("Metrics", rows)
}

// deletion is left out where the gate's own line says it all.
func (t *terminal) deletion(r *Report) {
	if !slices.ContainsFunc(r.Results.Deletion, func(l Coverage) bool { return l.Required || l.Outcome.Checked() }) {
		return
	}
	var rows [][]string
	for _, level := range r.Results.Deletion {
		rows = append(rows, []string{t.toned(level.Outcome, label(level)), Plain(level.ID), Plain(level.Name) + " " + t.faint("("+extent(level)+")")})
	}
	t.section("Deletion levels", rows)
}

// fields is left out for an export that has every required field.
func (t *terminal) fields(table gates.FieldTable) {
	if !slices.ContainsFunc(table.Fields, func(f gates.Field) bool { return f.Required && f.Present < table.Records }) {
		return
	}
	var rows [][]string
	for _, row := range fieldRows(table) {
		rows = append(rows, []string{t.toned(row[0].Tone, row[0].Text), Plain(row[1].Text)})
	}
	t.section(fieldsTitle(table), rows)
}

func (t *terminal) exceptions(r *Report) {
	var rows [][]string
	for _, e := range r.Exceptions {
		terms := join(", ", when(e.Owner != "", "owner "+e.Owner), when(e.Expires != "", "expires "+e.Expires), effect(e))
		rows = append(rows, []string{t.toned(exceptionTone(e), string(e.Status)), Plain(excepts(e)), Plain(e.Reason) + " " + t.faint("("+terms+")")})
	}
	t.section("Exceptions", rows)
}

func (t *terminal) narrowings(r *Report) {
	for _, n := range r.narrowings() {
		if n[1] != "" {
			t.section(n[0], [][]string{{Plain(n[1])}})
		}
	}
}

func (t *terminal) guards(r *Report) {
	var rows [][]string
	for _, g := range r.J3Guard {
		rows = append(rows, []string{t.toned(guardTone(g), g.Status), Plain(g.Remediation), Plain(g.Test)})
	}
	t.section("Regression guards (J3)", rows)
}

func (t *terminal) notes(r *Report) {
	var rows [][]string
	for _, result := range r.Results.Checks {
		if len(result.Notes) > 0 {
			rows = append(rows, []string{t.faint(result.ID)})
		}
		for _, note := range notes(result, notesInTerminal, r.Config.AllFindings) {
			rows = append(rows, []string{"  " + Plain(note)})
		}
	}
	t.section("Notes", rows)
}

func notes(result checks.Result, shown int, all bool) []string {
	if all || len(result.Notes) <= shown {
		return result.Notes
	}
	return append(result.Notes[:shown:shown], fmt.Sprintf("and %d more; --all-findings or --format json lists them", len(result.Notes)-shown))
}

// risks is brief. A gate without evidence has said so on its own line, and a
// check that found nothing of its kind leaves the user nothing to do.
func (t *terminal) risks(r *Report) {
	var inconclusive, unchecked [][]string
	shown := map[string]int{}
	for _, g := range r.riskGroups() {
		names := g.Checks[0]
		if len(g.Checks) > 1 {
			names += fmt.Sprintf(" and %d more", len(g.Checks)-1)
		}
		gateChecked := slices.ContainsFunc(r.TestScenarios, func(s Scenario) bool { return s.Gate == g.Gate })
		lacking := slices.ContainsFunc(r.Results.Checks, func(c checks.Result) bool { return c.Lacking && slices.Contains(g.Checks, c.ID) })
		row := []string{Plain(g.Gate), Plain(g.Reason) + " " + t.faint("("+join("; ", names, when(g.Required, "required"))+")")}
		switch {
		case g.Outcome == checks.Inconclusive:
			inconclusive = append(inconclusive, row)
		case g.Required || gateChecked && lacking && shown[g.Gate] < reasonsShown:
			shown[g.Gate]++
			unchecked = append(unchecked, row)
		}
	}
	t.section("Inconclusive", inconclusive)
	if n := len(r.unseenRisks()); n > 0 {
		unchecked = append(unchecked, []string{"Profile " + Plain(r.Config.Profile), plural(n, "requirement") + " that no check fully covers"})
	}
	if open := len(r.ResidualRisks); open > 0 {
		t.section("Not checked", append(unchecked, []string{t.faint(plural(open, "residual risk") + " in all; --format json, html or markdown lists each")}))
	}
}
