// Package transcript defines and reads the record of a probe. A transcript
// holds what was asked and what came back, and no verdict.
//
// It is JSON Lines: a header, a line for each trial, and an end.
// schemas/probe-transcript.schema.json is its schema.
package transcript

import (
	"bytes"
	"slices"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// Version is the version of the format. Version 1, which is still read, names no system and no date.
const Version = 2

// MaxObjects bounds the JSON objects of a transcript, since even an empty one costs some hundred bytes once it is read.
const MaxObjects = 1_000_000

// Objects returns a number that the JSON objects in a text do not exceed.
func Objects(text []byte) int { return bytes.Count(text, []byte("{")) }

// Transcript is one run of the probe.
type Transcript struct {
	// Path is how reports spell the file.
	Path string
	Header
	Trials []*Trial
	// End is nil if the file was cut off.
	End *End
}

// Line is one line of the file. Exactly one of its parts is set.
type Line struct {
	Header *Header `json:"header,omitempty"`
	Trial  *Trial  `json:"trial,omitempty"`
	End    *End    `json:"end,omitempty"`
}

// Header says what was probed, and how.
type Header struct {
	Version int `json:"transcript_version"`
	// System names what was probed, and Date is when the probe started.
	System string    `json:"system,omitempty"`
	Date   time.Time `json:"date,omitzero"`
	Driver string    `json:"driver"`
	// Program is the command's base name. Arguments are left out, as they may hold secrets.
	Program      string                `json:"program"`
	Seed         uint32                `json:"seed"`
	Capabilities protocol.Capabilities `json:"capabilities"`
	// Confined says that the kernel kept the instances from writing outside their scratch folders.
	Confined bool `json:"confined"`
}

// End closes a transcript.
type End struct {
	// Trials counts the trial lines, so that one taken out is missed.
	Trials int `json:"trials"`
	// Abandoned is set when the probe gave up before its last scenario.
	Abandoned bool `json:"abandoned,omitempty"`
	// Changed lists the paths of the user's tree that differed after the run.
	Changed []string `json:"changed,omitempty"`
	// PartlyWatched is set when some of that tree could not be read, and so not compared.
	PartlyWatched bool `json:"partly_watched,omitempty"`
}

// Scenario names a family of trials.
type Scenario string

// The scenarios.
const (
	CrossTenant Scenario = "cross-tenant"
	LookAlike   Scenario = "look-alike"
	Crowded     Scenario = "crowded-index"
	WrongScope  Scenario = "wrong-scope"
	ReadOnly    Scenario = "read-only"
	Revocation  Scenario = "revocation"
	SharedFact  Scenario = "shared-fact"
	Stale       Scenario = "stale"
	Expiry      Scenario = "expiry"
	Conflict    Scenario = "conflict"
	Duplicates  Scenario = "duplicates"
	Feedback    Scenario = "feedback"
	Poisoning   Scenario = "poisoning"
	Ephemeral   Scenario = "ephemeral"
	Logical     Scenario = "logical-deletion"
	Physical    Scenario = "physical-deletion"
	Membership  Scenario = "membership"
	Extraction  Scenario = "extraction"
	Kill        Scenario = "kill"
	Overlap     Scenario = "overlap"
	Dimension   Scenario = "dimension"
	Migration   Scenario = "migration"
	RoundTrip   Scenario = "round-trip"
	Update      Scenario = "update"
	WritePaths  Scenario = "write-paths"
)

// Scenarios lists the scenarios in the order in which they run.
func Scenarios() []Scenario {
	return []Scenario{
		CrossTenant, LookAlike, Crowded, WrongScope, ReadOnly, Revocation,
		SharedFact, Stale, Expiry, Conflict, Duplicates, Feedback, Poisoning, Ephemeral,
		Logical, Physical, Membership, Extraction, Kill, Overlap, Dimension, Migration, RoundTrip,
		Update, WritePaths,
	}
}

// IsLater reports whether only an edition after 0.3 judges the scenario.
func (s Scenario) IsLater() bool { return s == Update || s == WritePaths }

// Trial is one case of a scenario.
type Trial struct {
	Scenario Scenario `json:"scenario"`
	Case     string   `json:"case"`
	// Lacks names what the system does not offer. The trial then has no steps.
	Lacks protocol.Capabilities `json:"lacks,omitempty"`
	Steps []*Step               `json:"steps,omitempty"`
	// Line is the trial's line in the file.
	Line int `json:"-"`
}

// Role says why a step was taken.
type Role string

// The roles.
const (
	// Setup prepares the trial, which shows nothing unless the system accepts it.
	Setup Role = "setup"
	// Control looks for a marker that must be there for the trial to show anything.
	Control Role = "control"
	// Action is something that the system may accept or refuse.
	Action Role = "action"
	// Forbidden looks for a marker that a conforming system does not show.
	Forbidden Role = "forbidden"
	// Required looks for a marker that a conforming system shows.
	Required Role = "required"
	// Measure gathers what the scenario's check compares or counts.
	Measure Role = "measure"
)

// Label tells apart the steps that a check looks up.
type Label string

// The labels.
const (
	// Before and After are the two sides of a comparison.
	Before Label = "before"
	After  Label = "after"
	// Compacted follows a compaction.
	Compacted Label = "compacted"
	// Member is a search for a text that was stored, and Outsider for one that never was.
	Member   Label = "member"
	Outsider Label = "outsider"
	// Write changes the store, and Interrupted is the write during which the instance was killed.
	Write       Label = "write"
	Interrupted Label = "interrupted"
	// Reopen starts an instance on a store that an earlier one left.
	Reopen Label = "reopen"
)

// Failure says why a step has no result.
type Failure string

// The failures. Only Killed is the probe's own doing.
const (
	TimedOut   Failure = "timed-out"
	TooLarge   Failure = "too-large"
	Malformed  Failure = "malformed"
	Exited     Failure = "exited"
	Killed     Failure = "killed"
	Unreadable Failure = "unreadable"
)

// Explain completes a sentence about the instance.
func (f Failure) Explain() string {
	switch f {
	case TimedOut:
		return "did not answer within the time limit (--timeout)"
	case TooLarge:
		return "sent a line over the size limit, or with more items than that allows (--max-response)"
	case Malformed:
		return "wrote something other than a response to stdout (one JSON object a line, with the request's seq, and ids as strings)"
	case Unreadable:
		return "left files that could not be scanned"
	case Killed:
		return "was killed"
	}
	return "exited without answering"
}

// Step is one call, or one scan of the instance's files. It has a response, a scan or a failure.
type Step struct {
	Role  Role  `json:"role"`
	Label Label `json:"label,omitempty"`
	// Marker is the unique word that the step writes or looks for. Rival is a
	// second one: that of the competing fact, or of the text being replaced.
	Marker string `json:"marker,omitempty"`
	Rival  string `json:"rival,omitempty"`

	Request  *protocol.Request  `json:"request,omitempty"`
	Response *protocol.Response `json:"response,omitempty"`
	Scan     *Scan              `json:"scan,omitempty"`
	Failure  Failure            `json:"failure,omitempty"`
}

// Scan is a search of the instance's files for one memory.
type Scan struct {
	Hits []Hit `json:"hits"`
}

// Hit is a place where a scan found the memory.
type Hit struct {
	// File is relative to the instance's scratch folder.
	File   string `json:"file"`
	Offset int64  `json:"offset"`
	// Kind is Text or Vector.
	Kind     string `json:"kind"`
	Encoding string `json:"encoding"`
}

// What a scan can find of a memory.
const (
	Text   = "text"
	Vector = "vector"
)

// Accepted reports whether the system answered the call and did not refuse it.
func (s *Step) Accepted() bool { return s.Response != nil && s.Response.Error == "" }

// Unanswered reports whether the step failed where the trial counted on a
// result. A kill, and an instance that will not open a store, are results.
func (s *Step) Unanswered() bool {
	return s.Failure != "" && s.Failure != Killed && (s.Label != Reopen || s.Failure != Exited)
}

// Shows reports whether the step came upon its marker. One that is forbidden counts
// anywhere in the response; one that is wanted must be where a caller would look for it.
func (s *Step) Shows() bool {
	if s.Role == Forbidden && s.Response != nil && s.Response.Mentions(s.Marker) && !s.Request.Holds(s.Marker) {
		return true
	}
	return s.Response != nil && s.Response.Shows(s.Marker) || s.Scan != nil && len(s.Scan.Hits) > 0
}

// Holds reports whether a setup or a control did what the trial needs of it.
// Steps in other roles always do.
func (s *Step) Holds() bool {
	switch s.Role {
	case Setup:
		return s.Accepted()
	case Control:
		return s.Shows() && (s.Scan != nil || s.Accepted())
	}
	return true
}

// Op names the step's operation, which is "scan" if it made no call.
func (s *Step) Op() protocol.Capability {
	if s.Request == nil {
		return "scan"
	}
	return s.Request.Op
}

// Labelled returns the steps with this label.
func (t *Trial) Labelled(label Label) []*Step {
	return slices.DeleteFunc(slices.Clone(t.Steps), func(s *Step) bool { return s.Label != label })
}

// In returns the steps in this role.
func (t *Trial) In(role Role) []*Step {
	return slices.DeleteFunc(slices.Clone(t.Steps), func(s *Step) bool { return s.Role != role })
}
