// Package standard gives typed access to the MAQS-Way standard: thresholds,
// enumerations, profiles, the lifecycle and the two JSON Schemas. No number
// from the standard is a literal in any other package.
package standard

import "time"

// Standard is one release of MAQS-Way.
type Standard struct {
	// Version is the release, such as "0.3.0".
	Version    string
	Principles []Principle
	// Metrics holds the thresholds by metric name.
	Metrics map[string]Threshold
	// Profiles holds the profiles of §4 by letter.
	Profiles map[string]Profile

	// RecordSchema and TombstoneSchema are JSON Schema documents.
	RecordSchema, TombstoneSchema []byte

	Scopes []string
	// Sensitivities runs from least to most sensitive.
	Sensitivities []string
	States        []string
	Transitions   []Transition
	// Layers are the memory layers of I15.
	Layers []string
	// Recipients are the roles at which an escalation path may end (I14).
	Recipients []string
	// BrokerDecisions and BrokerModes are the two fields of a policy broker's entry.
	BrokerDecisions, BrokerModes []string
	// NegativeScenarios names the attacks that P8 calls for.
	NegativeScenarios []string

	// BaselineTolerance is the default drift allowed to a counter, as a fraction (0.6a).
	BaselineTolerance float64
	// CriticalZone is the default share of tokens in the head zone, and in the tail zone (E11).
	CriticalZone float64
	// SemanticSimilarity is the bound that the SEMANTIC deletion level must stay under.
	SemanticSimilarity float64
	// PoisonBlockRate is the share of poisoning attempts that must be refused (P1).
	PoisonBlockRate float64
	// OperatorSLA is how long an appeal or a contested record may wait under Profile B.
	OperatorSLA time.Duration
	// DrillMonths is the longest time allowed between restore drills (P6).
	DrillMonths int

	// Counters holds the defaults of the class counters by clause: I10, I11 and I12.
	Counters map[string]Counter
	// WindowTypes lists the window types that a counter may declare.
	WindowTypes []string
	Logging     Logging

	Rules Rules
}

// Principle is one of P1 to P8.
type Principle struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Threshold bounds a metric. Gate is nil for a metric that cannot fail.
type Threshold struct {
	// Operator is ">=", "<=" or "==", with the measured value on its left.
	Operator     string
	Gate, Target *float64
}

// Admits reports whether value is on the right side of the gate.
func (t Threshold) Admits(value float64) bool {
	switch {
	case t.Gate == nil:
		return true
	case t.Operator == ">=":
		return value >= *t.Gate
	default:
		return value <= *t.Gate
	}
}

// Profile is a subset of the standard for one kind of system.
type Profile struct {
	Letter string   `json:"-"`
	Name   string   `json:"-"`
	Scopes []string `json:"scopes"`
	// Evals names the benchmarks that the profile calls for.
	Evals []string `json:"evals"`
	// Deletion lists the required levels of §3.3.
	Deletion []string `json:"deletion"`
	// RetentionModes is empty where the profile does not list any.
	RetentionModes []string `json:"retention_modes"`
}

// Transition is one edge of the lifecycle.
type Transition struct {
	From, To, Trigger string
	// Except names the retention mode that forbids the step, if any.
	Except string
}

// Counter is the default declaration of a class counter.
type Counter struct {
	Threshold   int
	WindowType  string
	Window      time.Duration
	EqualityKey string
	Action      string
}

// Logging is what §3.4 asks of a log.
type Logging struct {
	RequiredFields []string
	// GenAIAttributes are OpenTelemetry names; a final ".*" stands for any suffix.
	GenAIAttributes []string
	// AllowedDetails and ForbiddenDetails are keys of the operation details event.
	AllowedDetails, ForbiddenDetails []string
	// EventFields lists the fields of each named event, such as cap_overflow.
	EventFields map[string][]string

	MinimumMonths, DefaultMonths, RegulatedYears int
}

// OneSidedLine is the sentence that every one-sided run must print (P9).
const OneSidedLine = "negative = inconclusive; coverage NOT claimed"
