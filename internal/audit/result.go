package audit

import (
	"errors"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/standard"
)

// Result is what a run found. gates.Audit describes the fields that it shares.
type Result struct {
	RedBecause []string
	Standard   *standard.Standard
	Settings   Settings
	Evidence   []evidence.Entry
	Gates      []Summary
	Results    []checks.Result
	Exceptions []exceptions.Exception
	Guards     []guards.Guard
	Narrowing  Narrowing
	Erasure    *gate.Erasure
	Auditor    Auditor
	// Exports counts what each export held. Its paths have not been through Show.
	Exports []*export.Export
	Show    func(string) string
}

// Summary is the outcome of one gate: the worst of its checks'.
type Summary struct {
	Name     string
	Outcome  checks.Outcome
	Examined int
}

// LeftOut is the reason given for what was not checked because its gate did not run.
const LeftOut = "the gate was left out by --gate"

func (r *Run) conclude() (*Result, error) {
	a := &Result{
		Standard: r.env.Standard, Settings: r.settings(), Evidence: r.ledger.Entries(), Guards: r.guards, Exports: r.seen.All.Exports, Show: r.show,
		Erasure: r.erasure, Auditor: r.auditor(),
	}
	if earlier := r.options.Earlier.Report; earlier.SHA256 != "" {
		a.Evidence = append(a.Evidence, earlier)
	}
	for i := range a.Evidence {
		a.Evidence[i].Path = r.show(a.Evidence[i].Path)
	}
	examined := false
	for _, g := range r.gates {
		summary := r.collect(a, g)
		a.Gates = append(a.Gates, summary)
		examined = examined || summary.Outcome.Checked() && (g.Stage != gate.SelfCheck || slices.Contains(r.required, g.Name))
	}
	remaining := r.applyExceptions(a)
	a.Narrowing = r.narrowing(a.Exceptions)
	if a.Settings.Since {
		r.applySince(a.Results, remaining)
	}
	for i, left := range remaining {
		a.Results[i].Blocks = len(left.failures) > 0 || a.Settings.Strict && len(left.flags) > 0
		a.Results[i].Findings = openFirst(a.Results[i].Findings, r.passes[a.Results[i].ID].Keep)
	}
	a.RedBecause = r.verdict(a, remaining)
	if !examined && len(a.RedBecause) == 0 {
		return nil, UsageError{errors.New("nothing to audit: the evidence holds no item that any gate could examine; " + r.wanted())}
	}
	a.RedBecause = append(a.RedBecause, r.empty()...)
	return a, nil
}

// wanted says what to supply in place of evidence that held nothing.
func (r *Run) wanted() string {
	switch {
	case len(r.in.Stores) > 0:
		return "by itself, --store needs the unpacked files of mem0, Chroma or the MCP memory server; say what was deleted with --deleted, or with --before and --export"
	case len(r.in.Deleted)+len(r.in.Before) > 0:
		return "--deleted needs items and --before an earlier record, and both need the present export (--export) or the store's files (--store)"
	case len(r.in.Results) > 0:
		return "--results needs a system's run, with ranked ids or answers, and not only the questions"
	case len(r.in.Logs) > 0:
		return "--log needs a log that has entries"
	}
	return "name a repository, or an export that has records"
}

// collect adds a gate's results to the audit, and sums them up.
func (r *Run) collect(a *Result, g gate.Gate) Summary {
	ran := r.runs(g)
	incomplete := false
	summary := Summary{Name: g.Name, Outcome: checks.NotApplicable}
	if !ran {
		summary.Outcome = checks.NotChecked
	}
	for _, check := range g.Checks {
		result := r.Pass(check).Result()
		// A gate that was not asked for stays out of the report, but never
		// with a finding that it met or evidence that the profile requires.
		if !ran && result.Count == 0 {
			if !check.RequiredBy(r.env.Profile.Letter) {
				continue
			}
			result = checks.NewPass(check, r.env).Result()
			result.Reason = LeftOut
		}
		result.Gate = g.Name
		r.labelStatic(&result)
		a.Results = append(a.Results, result)
		summary.Examined += result.Examined
		summary.Outcome = summary.Outcome.Graver(result.Outcome)
		incomplete = incomplete || result.Lacking && check.RequiredBy(r.env.Profile.Letter)
	}
	if incomplete && summary.Outcome == checks.Passed {
		summary.Outcome = checks.Inconclusive
	}
	return summary
}
