package gates

import (
	"context"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/exceptions"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/standard"
)

// Run audits. An error means that it could not: a fault of the audited system is a finding.
func Run(ctx context.Context, options Options) (*Audit, error) {
	all, err := withExtra(list(), options.Extra)
	if err != nil {
		return nil, err
	}
	run, err := audit.Open(ctx, all, options.internal())
	if err != nil {
		return nil, err
	}
	defer run.Close()
	result, err := run.Audit()
	if err != nil {
		return nil, run.Inputs().Person.HideIn(evidence.BlameScratch(err))
	}
	a := &Audit{
		RedBecause: result.RedBecause, Standard: result.Standard, Settings: Settings(result.Settings), Evidence: result.Evidence,
		Results: result.Results, Exceptions: result.Exceptions, Guards: result.Guards, Exports: fieldTables(result),
		Narrowing: Narrowing(result.Narrowing), Erasure: result.Erasure, Auditor: Auditor(result.Auditor),
	}
	for _, summary := range result.Gates {
		a.Gates = append(a.Gates, Summary(summary))
	}
	return a, nil
}

// Regressed names the gates that concluded something in the earlier results and nothing in the later.
func Regressed(earlier, later []checks.Result) []string {
	return audit.Regressed(list(), earlier, later)
}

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
	Exports   []FieldTable
	Narrowing Narrowing
	// Erasure is nil unless the audit looked for what was deleted.
	Erasure *Erasure
	Auditor Auditor
}

// Auditor is what the config says of who audited, what, and to what conclusion. It has no part in the verdict.
type Auditor struct {
	Author  string `json:"author,omitempty"`
	Scope   string `json:"scope,omitempty"`
	Opinion string `json:"opinion,omitempty"`
	// SelfStated is set if that config lies in the audited tree.
	SelfStated bool `json:"self_stated,omitempty"`
}

// Erasure says what an audit searched for and how. Nothing in it identifies a person.
type Erasure = gate.Erasure

// Narrowing lists what made an audit see less, or accept more, than it would have.
type Narrowing struct {
	// Exclusions holds the config's keys that leave gates or files out, with each glob.
	Exclusions []string `json:"exclusions,omitempty"`
	// Volatile holds the globs of the paths that may change during the audit.
	Volatile []string `json:"volatile,omitempty"`
	// Declarations holds the config's keys that state what no evidence confirms.
	Declarations []string `json:"declarations,omitempty"`
	// Exceptions holds the check or the fingerprint of each exception that applied.
	Exceptions []string `json:"exceptions,omitempty"`
	// Unstaged holds the configured evidence that an audit of git's index did not find there.
	Unstaged []string `json:"not_staged,omitempty"`
}

// Evidence is one file that the audit read, with its digest.
type Evidence = evidence.Entry

// Exception is an entry of the config, with what became of it in this audit.
type Exception = exceptions.Exception

// Guard is one line of the report's j3_guard.
type Guard = guards.Guard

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
	// SinceByCount is set if findings were compared with the earlier report by their number.
	SinceByCount bool `json:"since_by_count,omitempty"`
	// Commit is the one that Target was checked out from. Dirty is set if Target differs from it.
	Commit string `json:"commit,omitempty"`
	Dirty  bool   `json:"dirty,omitempty"`
	// TreeDigest is in-toto's dirHash of Target, if [Options.DigestTree] asked for it.
	TreeDigest string `json:"tree_digest,omitempty"`
}

// Summary is the outcome of one gate: the worst of its checks'.
type Summary struct {
	Name     string         `json:"name"`
	Outcome  checks.Outcome `json:"outcome"`
	Examined int            `json:"examined"`
}

// Checked reports whether the gate concluded anything.
func (s Summary) Checked() bool { return s.Outcome.Checked() }
