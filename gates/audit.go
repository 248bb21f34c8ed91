package gates

import (
	"cmp"
	"errors"
	"fmt"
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
}

// Summary is the outcome of one gate: the gravest of its checks'.
type Summary struct {
	Name     string         `json:"name"`
	Outcome  checks.Outcome `json:"outcome"`
	Examined int            `json:"examined"`
}

// Checked reports whether the gate concluded anything.
func (s Summary) Checked() bool {
	return s.Outcome != checks.NotChecked && s.Outcome != checks.NotApplicable
}

var gravestFirst = []checks.Outcome{
	checks.Failed, checks.Flagged, checks.Inconclusive, checks.Passed, checks.NotChecked, checks.NotApplicable,
}

func (r *run) conclude(selected []Gate) (*Audit, error) {
	a := &Audit{Standard: r.env.Standard, Settings: r.settings(), Evidence: r.ledger.Entries()}
	for _, gate := range All() {
		ran := slices.ContainsFunc(selected, func(g Gate) bool { return g.Name == gate.Name })
		summary := Summary{Name: gate.Name, Outcome: checks.NotApplicable}
		for _, check := range gate.Checks {
			result := r.pass(check).Result()
			result.Gate = gate.Name
			// A gate that was not asked for stays out of the report, but never
			// with a failure that it met or evidence that the profile requires.
			if !ran && result.Outcome != checks.Failed {
				if !check.RequiredBy(r.env.Profile.Letter) {
					continue
				}
				result = checks.NewPass(check, r.env).Result()
				result.Gate, result.Reason = gate.Name, "the gate was left out by --gate"
			}
			a.Results = append(a.Results, result)
			summary.Examined += result.Examined
			if slices.Index(gravestFirst, result.Outcome) < slices.Index(gravestFirst, summary.Outcome) {
				summary.Outcome = result.Outcome
			}
		}
		if !ran && summary.Outcome == checks.NotApplicable {
			summary.Outcome = checks.NotChecked
		}
		a.Gates = append(a.Gates, summary)
	}
	a.RedBecause = r.verdict(a)
	examined := slices.ContainsFunc(a.Gates, func(g Summary) bool {
		return g.Checked() && (g.Name != readOnly || slices.Contains(r.required, readOnly))
	})
	if !examined && len(a.RedBecause) == 0 {
		return nil, errors.New("nothing to audit: the evidence holds no item that any gate could examine; name a repository, or an export that has records")
	}
	return a, nil
}

// verdict returns the reasons for which the audit is red.
func (r *run) verdict(a *Audit) []string {
	var failed, flagged, lacking, idle []string
	for _, result := range a.Results {
		check, _ := Find(result.ID)
		if result.Outcome == checks.Failed {
			failed = append(failed, result.ID)
		}
		if result.Outcome == checks.Flagged && a.Settings.Strict {
			flagged = append(flagged, result.ID)
		}
		if result.Lacking && check.RequiredBy(a.Settings.Profile) {
			lacking = append(lacking, result.ID)
		}
	}
	for _, gate := range a.Gates {
		if gate.Examined == 0 && gate.Outcome != checks.Failed && slices.Contains(r.required, gate.Name) {
			idle = append(idle, gate.Name)
		}
	}
	var reasons []string
	for _, reason := range []struct {
		text  string
		names []string
	}{
		{"failed", failed},
		{"flagged, which the --strict policy counts as red", flagged},
		{"required by --gate but examined nothing", idle},
		{fmt.Sprintf("required by Profile %s but lacking evidence", a.Settings.Profile), lacking},
	} {
		if len(reason.names) > 0 {
			reasons = append(reasons, reason.text+": "+strings.Join(reason.names, ", "))
		}
	}
	return reasons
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
	}
	if r.tree != nil {
		s.Target = r.show(cmp.Or(r.options.Dir, "."))
	}
	return s
}

// show prepares a name from the audited system for the report.
func (r *run) show(name string) string {
	if r.env.Show == nil || name == "" {
		return name
	}
	return r.env.Show(name)
}
