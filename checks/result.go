package checks

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
)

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

// Result is one check's part of the report.
type Result struct {
	ID      string  `json:"id"`
	Gate    string  `json:"gate"`
	Clause  string  `json:"clause"`
	Level   string  `json:"level,omitempty"`
	Outcome Outcome `json:"outcome"`
	// Reason says why the check is not a plain pass, or what it could not cover.
	Reason   string `json:"reason,omitempty"`
	Examined int    `json:"examined"`
	// Count is the exact number of findings, however few are spelled out.
	Count    int       `json:"count"`
	Findings []Finding `json:"findings"`
	// Kinds counts all findings by kind, in order of first appearance.
	Kinds []Kind `json:"kinds,omitempty"`
	// Statements are lines that every report format must show.
	Statements []string `json:"statements,omitempty"`
	// Notes support the outcome, such as the chain that reaches a script.
	Notes []string `json:"notes,omitempty"`

	// Lacking is set when evidence that the check needs is missing, wholly or in part.
	Lacking bool `json:"-"`
	// Failures and Flags identify every finding, in input order.
	Failures, Flags []Fingerprint `json:"-"`
	Metrics         []Metric      `json:"-"`
	Limitations     []string      `json:"-"`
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
}

// Kind is the exact count of one kind of finding, with its first example.
type Kind struct {
	Kind  string  `json:"kind"`
	Count int     `json:"count"`
	First Finding `json:"first"`
}

// Metric is a measured value. Gate and Target come from the standard.
type Metric struct {
	Name     string   `json:"name"`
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

// Fingerprint identifies a finding across runs. It omits path and line, since
// exports get renamed and reordered, and is a hash, so it holds no content.
type Fingerprint uint64

func fingerprint(check string, at Place) Fingerprint {
	text := make([]byte, 0, 256)
	for _, part := range [...]string{check, at.Subject, at.Kind, at.Key} {
		text = append(append(text, part...), 0)
	}
	sum := sha256.Sum256(text)
	return Fingerprint(binary.BigEndian.Uint64(sum[:]))
}

// String returns 16 hexadecimal digits.
func (f Fingerprint) String() string { return fmt.Sprintf("%016x", uint64(f)) }

// MarshalText writes the form that String returns.
func (f Fingerprint) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads the form that String returns.
func (f *Fingerprint) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != 16 {
		return fmt.Errorf("fingerprint %q is not 16 hexadecimal digits", text)
	}
	*f = Fingerprint(n)
	return nil
}
