// Package gate defines what a gate is. A gate says which evidence it needs and
// brings it to its checks. The gates are in the folders below, and none knows another.
package gate

import (
	"context"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/guards"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate is a named group of checks, with the way to their evidence.
type Gate struct {
	Name string
	// Title says in a few words what the gate judges.
	Title string
	// Needs names the gate's main evidence, where its first check does not.
	Needs  string
	Checks []checks.Check
	// Reads lists the kinds of evidence that the gate judges.
	Reads []inputs.Kind
	// Discovers is set if it also judges the Engram stores in the tree that nobody named.
	Discovers bool
	// JudgesAnyMemory is set if it judges the other memory that is found there too. It is then
	// started a second time, with that as its exports and no config, and its failures are flags.
	JudgesAnyMemory bool
	Stage           Stage
	// AsksConformance is set if requiring the gate asks about conformance, as a profile does.
	AsksConformance bool
	// Uncapped is set if the report lists every finding, however many.
	Uncapped bool
	// SkipsHook is set if the gate is too slow for a hook. Under --staged it runs only when it is required.
	SkipsHook bool

	// Start finds the gate's evidence and returns what is left to do. A check
	// that is given nothing ends as not checked.
	Start func(Audit) (Work, error)
}

// Stage says when a gate finishes. Within a stage, order means nothing.
type Stage int

// The stages, in order.
const (
	Ordinary Stage = iota
	// AfterMetrics is for a gate that calls [Audit.Metric].
	AfterMetrics
	// SelfCheck is for the gate that judges the audit itself. It always runs,
	// and neither an exception nor --since accepts its findings.
	SelfCheck
)

// Audit is all that a gate sees of the audit.
type Audit interface {
	Context() context.Context
	Inputs() *inputs.Set
	Env() *checks.Env
	// Checks lists all the checks of the audit's edition.
	Checks() []checks.Check
	// Pass returns the one pass of a check.
	Pass(checks.Check) *checks.Pass
	// Metric returns the first value that the report gives under a name.
	Metric(name string) (value float64, measured bool)
	// Block turns the verdict red for want of evidence, which no exception accepts.
	Block(reason string)
	// ListGuards fills the report's section on regression tests.
	ListGuards([]guards.Guard)
	// DescribeErasure fills its section on the search for what was deleted.
	DescribeErasure(*Erasure)
}

// Work is a gate's part in the passes that all gates share, so that large
// evidence is read once. The fields are used in this order, and any may be nil.
type Work struct {
	// Exports see the exports that the user named.
	Exports []export.Observer
	// Found see the memory in the tree that nobody named.
	Found []export.Observer
	Logs  []telemetry.Observer
	// Finish does the rest.
	Finish func(Seen) error
	// Probes judges the probe transcripts, if the audit has any.
	Probes func([]*transcript.Transcript)
}

// Seen describes what the passes over the exports read.
type Seen struct {
	// Named is the exports that the user named, and All adds the memory that was found.
	Named, All *export.Summary
}

// InTurn joins the Finish steps of a gate's parts, any of which may be nil.
func InTurn(steps ...func(Seen) error) func(Seen) error {
	return func(seen Seen) error {
		for _, step := range steps {
			if step == nil {
				continue
			}
			if err := step(seen); err != nil {
				return err
			}
		}
		return nil
	}
}
