package checks

import "slices"

// Outcome is what a check concluded.
type Outcome string

// The outcomes. Only Passed means that something was examined and found sound.
const (
	Passed        Outcome = "pass"
	Failed        Outcome = "fail"
	Flagged       Outcome = "flag"
	Inconclusive  Outcome = "inconclusive"
	NotChecked    Outcome = "not-checked"
	NotApplicable Outcome = "not-applicable"
)

var gravestFirst = [...]Outcome{Failed, Flagged, Inconclusive, Passed, NotChecked, NotApplicable}

// Graver returns the graver of two outcomes, which stands for them both.
func (o Outcome) Graver(other Outcome) Outcome {
	if slices.Index(gravestFirst[:], other) < slices.Index(gravestFirst[:], o) {
		return other
	}
	return o
}

// Checked reports whether the outcome rests on something that was examined.
func (o Outcome) Checked() bool { return o != NotChecked && o != NotApplicable }

// Result is one check's part of the report.
type Result struct {
	ID     string `json:"id"`
	Gate   string `json:"gate"`
	Clause string `json:"clause"`
	// Criticality is the weight that the check has in the audit's edition.
	Criticality Criticality `json:"criticality,omitempty"`
	Level       string      `json:"level,omitempty"`
	Outcome     Outcome     `json:"outcome"`
	// Reason says why the check is not a plain pass, or what it could not cover.
	Reason   string `json:"reason,omitempty"`
	Examined int    `json:"examined"`
	// Count is the exact number of findings, however few are listed.
	Count int `json:"count"`
	// Excepted counts the findings that a live exception accepts, and Known
	// those of the rest that the earlier report of --since had.
	Excepted int `json:"excepted,omitempty"`
	Known    int `json:"known,omitempty"`
	// Blocks is set when the check's findings turn the verdict red.
	Blocks   bool      `json:"blocks,omitempty"`
	Findings []Finding `json:"findings"`
	// Kinds counts all findings by kind, in order of first appearance.
	Kinds []Kind `json:"kinds,omitempty"`
	// Statements are lines that every report format must show.
	Statements []string `json:"statements,omitempty"`
	// Notes support the outcome, such as the chain that reaches a script.
	Notes []string `json:"notes,omitempty"`

	// Lacking is set when evidence that the check needs is missing, wholly or in part.
	Lacking bool `json:"lacking,omitempty"`
	// Failures and Flags identify every finding, in input order.
	Failures Fingerprints `json:"all_failures,omitempty"`
	Flags    Fingerprints `json:"all_flags,omitempty"`

	Metrics     []Metric `json:"-"`
	Limitations []string `json:"-"`
	// Check describes the check. It is nil in a report that was read back.
	Check *Check `json:"-"`
}

// Finding is one fault. It points at content and never quotes it.
type Finding struct {
	// Outcome is Failed or Flagged.
	Outcome     Outcome     `json:"outcome"`
	Subject     string      `json:"subject"`
	Message     string      `json:"message"`
	Path        string      `json:"path"`
	Line        int         `json:"line,omitempty"`
	Offset      *int64      `json:"offset,omitempty"`
	Kind        string      `json:"kind,omitempty"`
	Fingerprint Fingerprint `json:"fingerprint"`
	Standing    Standing    `json:"standing,omitempty"`
}

// Standing is what exceptions and --since make of a finding. It is empty where neither applies.
type Standing string

// The standings.
const (
	Excepted Standing = "excepted"
	Known    Standing = "known"
	New      Standing = "new"
)

// Accepted reports whether a finding of this standing leaves the verdict alone.
func (s Standing) Accepted() bool { return s == Excepted || s == Known }

// Kind is the exact count of one kind of finding, with its first example.
type Kind struct {
	Kind  string  `json:"kind"`
	Count int     `json:"count"`
	First Finding `json:"first"`
}

// Metric is a measured value. Gate and Target come from the standard.
type Metric struct {
	Name string `json:"name"`
	// Source is set for a second way of measuring one of the standard's metrics, such as "probe".
	Source   string   `json:"source,omitempty"`
	Value    float64  `json:"value"`
	Operator string   `json:"operator,omitempty"`
	Gate     *float64 `json:"gate,omitempty"`
	Target   *float64 `json:"target,omitempty"`
	// N is the size of the sample.
	N          int    `json:"n"`
	Definition string `json:"definition"`
	// Interval is the 95% Wilson interval of a proportion.
	Interval *[2]float64 `json:"interval,omitempty"`
}

// FullName is the name by which readers and baseline counters know the metric: "probe.duplicate_rate".
func (m Metric) FullName() string {
	if m.Source == "" {
		return m.Name
	}
	return m.Source + "." + m.Name
}
