package gates

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/standard"
)

// Audit is what a run found.
type Audit struct {
	// RedBecause gives the reasons for a red verdict; a green one has none.
	RedBecause []string
	Standard   *standard.Standard
	Settings   Settings
	Evidence   []Evidence
	Gates      []Summary
	Results    []checks.Result
	Exceptions []Exception
	Guards     []Guard
	// Exports has a field table for each export that holds records.
	Exports []FieldTable
}

// Evidence is one file that the audit read, with its digest.
type Evidence = evidence.Entry

// Settings is the config section of the §3.5 report.
type Settings struct {
	System         string    `json:"system,omitempty"`
	EmbeddingModel string    `json:"embedding_model"`
	PolicyVersion  string    `json:"policy_version"`
	Target         string    `json:"target,omitempty"`
	File           string    `json:"file,omitempty"`
	Now            time.Time `json:"now"`
	Profile        string    `json:"profile,omitempty"`
	Gates          []string  `json:"gates,omitempty"`
	Strict         bool      `json:"strict"`
	Staged         bool      `json:"staged,omitempty"`
	Since          bool      `json:"since,omitempty"`
	NoExceptions   bool      `json:"no_exceptions,omitempty"`
	Redact         bool      `json:"redact,omitempty"`
	AllFindings    bool      `json:"all_findings,omitempty"`
}

// Summary is the outcome of one gate: the gravest of its checks'.
type Summary struct {
	Name     string         `json:"name"`
	Outcome  checks.Outcome `json:"outcome"`
	Examined int            `json:"examined"`
}

// Checked reports whether the gate concluded anything.
func (s Summary) Checked() bool { return s.Outcome.Checked() }

func (r *run) conclude(selected []Gate) (*Audit, error) {
	a := &Audit{
		Standard: r.env.Standard, Settings: r.settings(), Evidence: r.ledger.Entries(), Guards: r.guards, Exports: r.fieldTables(),
	}
	for i := range a.Evidence {
		a.Evidence[i].Path = r.show(a.Evidence[i].Path)
	}
	for _, gate := range All() {
		r.collect(a, gate, slices.ContainsFunc(selected, func(g Gate) bool { return g.Name == gate.Name }))
	}
	remaining := r.applyExceptions(a)
	if a.Settings.Since {
		r.applySince(a.Results, remaining)
	}
	for i, left := range remaining {
		a.Results[i].Blocks = len(left.failures) > 0 || a.Settings.Strict && len(left.flags) > 0
		a.Results[i].Findings = openFirst(a.Results[i].Findings, r.env.Keep)
	}
	a.RedBecause = r.verdict(a, remaining)
	examined := slices.ContainsFunc(a.Gates, func(g Summary) bool {
		return g.Checked() && (g.Name != readOnly || slices.Contains(r.required, readOnly))
	})
	if !examined && len(a.RedBecause) == 0 {
		return nil, errors.New("nothing to audit: the evidence holds no item that any gate could examine; " + r.wanted())
	}
	return a, nil
}

// wanted says what to supply in place of evidence that held nothing.
func (r *run) wanted() string {
	switch {
	case len(r.stores) > 0:
		return "by itself, --store needs the unpacked files of mem0, Chroma or the MCP memory server; say what was deleted with --deleted, or with --before and --export"
	case len(r.deleted)+len(r.before) > 0:
		return "--deleted needs items and --before an earlier record, and both need the present export (--export) or the store's files (--store)"
	case len(r.results) > 0:
		return "--results needs a system's run, with ranked ids or answers, and not only the questions"
	case len(r.logs) > 0:
		return "--log needs a log that has entries"
	}
	return "name a repository, or an export that has records"
}

// collect adds a gate's results and its summary to the audit.
func (r *run) collect(a *Audit, gate Gate, ran bool) {
	summary := Summary{Name: gate.Name, Outcome: checks.NotApplicable}
	if !ran {
		summary.Outcome = checks.NotChecked
	}
	for _, check := range gate.Checks {
		result := r.pass(check).Result()
		// A gate that was not asked for stays out of the report, but never
		// with a finding that it met or evidence that the profile requires.
		if !ran && result.Count == 0 {
			if !check.RequiredBy(r.env.Profile.Letter) {
				continue
			}
			result = checks.NewPass(check, r.env).Result()
			result.Reason = "the gate was left out by --gate"
		}
		result.Gate = gate.Name
		a.Results = append(a.Results, result)
		summary.Examined += result.Examined
		summary.Outcome = summary.Outcome.Graver(result.Outcome)
	}
	a.Gates = append(a.Gates, summary)
}

func (r *run) settings() Settings {
	seen := func(values []string) string {
		return cmp.Or(r.show(strings.Join(values, ", ")), "not declared")
	}
	s := Settings{
		System:         r.show(r.config.System.Name),
		EmbeddingModel: cmp.Or(r.show(r.config.System.EmbeddingModel), seen(r.summary.Models)),
		PolicyVersion:  cmp.Or(r.show(r.config.System.PolicyVersion), seen(r.summary.Policies)),
		File:           r.show(r.configPath),
		Now:            r.env.Now,
		Profile:        r.env.Profile.Letter,
		Gates:          r.required,
		Strict:         r.options.Strict || r.config.Strict,
		Staged:         r.options.Staged,
		Since:          r.options.Since != nil,
		NoExceptions:   r.options.NoExceptions,
		Redact:         r.options.Redact,
		AllFindings:    r.options.AllFindings,
	}
	if r.tree != nil {
		s.Target = r.show(cmp.Or(r.options.Dir, "."))
	}
	return s
}
