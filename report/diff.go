package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
)

// Diff is what changed from one report to a later one.
type Diff struct {
	// Regression is set by a verdict that turned red, by a finding that is new
	// and fails or that newly blocks, and by evidence that was withdrawn.
	Regression bool     `json:"regression"`
	From       string   `json:"verdict_before"`
	To         string   `json:"verdict_after"`
	New        []Change `json:"new"`
	Fixed      []Change `json:"fixed"`
	// Unchecked holds the checks that lost their evidence, with the findings that can no longer be seen.
	Unchecked      []Change `json:"no_longer_checked"`
	UncheckedGates []string `json:"gates_no_longer_checked"`
	// Withdrawn holds the kinds of evidence that only the earlier audit read.
	Withdrawn []string `json:"evidence_no_longer_supplied"`
	// Blocking holds the checks that turn only the later verdict red, as when an exception has expired.
	Blocking []string       `json:"newly_blocking"`
	Metrics  []MetricChange `json:"metrics"`
}

// Change is the findings of one check that came or went. Count is exact; Findings holds those that a report listed.
type Change struct {
	Check    string           `json:"check"`
	Gate     string           `json:"gate"`
	Count    int              `json:"count"`
	Reason   string           `json:"reason,omitempty"`
	Findings []checks.Finding `json:"findings"`
}

// MetricChange has a nil side where that report lacks the metric.
type MetricChange struct {
	Name       string   `json:"name"`
	Definition string   `json:"definition"`
	Before     *float64 `json:"before"`
	After      *float64 `json:"after"`
}

// Compare finds what changed. A finding whose evidence is gone is not fixed.
func Compare(before, after *Report) *Diff {
	d := &Diff{
		From: before.Verdict, To: after.Verdict, New: []Change{}, Fixed: []Change{}, Unchecked: []Change{},
		UncheckedGates: append([]string{}, gates.Regressed(before.Results.Checks, after.Results.Checks)...),
		Withdrawn:      append([]string{}, audit.LostKinds(before.Evidence, after.Evidence)...), Blocking: []string{},
		Metrics: compareMetrics(before.Results.Metrics, after.Results.Metrics),
	}
	d.Regression = len(d.UncheckedGates)+len(d.Withdrawn) > 0 || before.Verdict == Green && after.Verdict == Red
	for _, now := range after.Results.Checks {
		if now.Blocks && !before.result(now.ID).Blocks {
			d.Blocking, d.Regression = append(d.Blocking, now.ID), true
		}
		now.Findings = heldFindings(now)
		if fresh := now.Since(before.result(now.ID)); fresh.Count > 0 {
			d.New = append(d.New, change(fresh, ""))
			d.Regression = d.Regression || len(fresh.Failures) > 0
		}
	}
	for _, then := range before.Results.Checks {
		then.Findings = heldFindings(then)
		now := after.result(then.ID)
		d.Regression = d.Regression || audit.LostEvidence(then, now)
		switch gone := then.Until(now); {
		case !then.Outcome.Checked():
		case now.Outcome == checks.NotChecked, now.Lacking && !then.Lacking, gone.Count > 0 && slices.Contains(d.UncheckedGates, then.Gate):
			d.Unchecked = append(d.Unchecked, change(gone, now.Reason))
		case gone.Count > 0:
			d.Fixed = append(d.Fixed, change(gone, ""))
		}
	}
	return d
}

func (r *Report) result(id string) checks.Result {
	if i := slices.IndexFunc(r.Results.Checks, func(c checks.Result) bool { return c.ID == id }); i >= 0 {
		return r.Results.Checks[i]
	}
	return checks.Result{Outcome: checks.NotChecked, Reason: "the later report does not have this check"}
}

func change(r checks.Result, reason string) Change {
	return Change{r.ID, r.Gate, r.Count, reason, r.Findings}
}

// compareMetrics pairs by name and definition, and what is left by name, since a definition may hold a count.
func compareMetrics(before, after []checks.Metric) []MetricChange {
	changes := []MetricChange{}
	for _, exact := range []bool{true, false} {
		var unpaired []checks.Metric
		for _, now := range after {
			i := slices.IndexFunc(before, func(m checks.Metric) bool {
				return m.FullName() == now.FullName() && (!exact || m.Definition == now.Definition)
			})
			if i < 0 {
				unpaired = append(unpaired, now)
				continue
			}
			if before[i].Value != now.Value {
				changes = append(changes, MetricChange{now.FullName(), now.Definition, new(before[i].Value), new(now.Value)})
			}
			before = slices.Concat(before[:i], before[i+1:])
		}
		after = unpaired
	}
	for _, m := range before {
		changes = append(changes, MetricChange{m.FullName(), m.Definition, new(m.Value), nil})
	}
	for _, m := range after {
		changes = append(changes, MetricChange{m.FullName(), m.Definition, nil, new(m.Value)})
	}
	return changes
}

// WriteJSON writes the difference as one JSON object.
func (d *Diff) WriteJSON(w io.Writer) error { return writeIndented(w, d) }

// WriteText writes the difference for a terminal.
func (d *Diff) WriteText(w io.Writer) error {
	t := newTerminal(w)
	verdict := t.toned(checks.Passed, "NO REGRESSION")
	if d.Regression {
		verdict = t.toned(checks.Failed, "REGRESSION")
	}
	t.linef("%s  %d new, %d fixed, %s no longer checked; %s", verdict, total(d.New), total(d.Fixed),
		plural(len(d.Unchecked), "check"), Plain(d.From+" before, "+d.To+" after"))
	if len(d.UncheckedGates) > 0 {
		t.linef("  gates no longer checked: %s", Plain(strings.Join(d.UncheckedGates, ", ")))
	}
	if len(d.Withdrawn) > 0 {
		t.linef("  evidence no longer supplied: %s", Plain(strings.Join(d.Withdrawn, ", ")))
	}
	if len(d.Blocking) > 0 {
		t.linef("  now turning the verdict red: %s", Plain(strings.Join(d.Blocking, ", ")))
	}
	t.changes("New", d.New)
	t.changes("Fixed", d.Fixed)
	t.changes("No longer checked", d.Unchecked)
	value := func(v *float64) string {
		if v == nil {
			return "not measured"
		}
		return number(*v)
	}
	var rows [][]string
	for _, m := range d.Metrics {
		rows = append(rows, []string{Plain(m.Name), value(m.Before) + " -> " + value(m.After), t.faint(m.Definition)})
	}
	t.section("Metrics", rows)
	return t.writeTo(w)
}

func (t *terminal) changes(heading string, changes []Change) {
	var rows [][]string
	for _, c := range changes {
		rows = append(rows, []string{t.bold(c.Check) + ": " + Plain(join("; ", when(c.Count > 0, plural(c.Count, "finding")), c.Reason))})
		for _, f := range c.Findings {
			rows = append(rows, []string{"  " + t.toned(f.Outcome, word(f.Outcome)) + " " + Plain(line(f)) + " " + t.faint("["+f.Fingerprint.String()+"]")})
		}
		if more := c.Count - len(c.Findings); more > 0 {
			rows = append(rows, []string{"  " + t.faint(fmt.Sprintf("%d not listed in the report; audit with --all-findings", more))})
		}
	}
	t.section(heading, rows)
}

func total(changes []Change) (n int) {
	for _, c := range changes {
		n += c.Count
	}
	return n
}
