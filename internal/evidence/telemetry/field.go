package telemetry

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
)

// Field is something that an entry can say, under whatever key its log uses.
type Field uint8

// The fields. Those up to Signature are the ones that §3.4 requires.
const (
	noField Field = iota
	Period
	ReferenceDB
	Input
	Persons
	Agent
	Policy
	Classification
	Outcome
	Timestamp
	Signature

	PeriodStart
	PeriodEnd
	Prev
	Event
	Level
	Message
	Logger

	Operation
	Conversation
	Tool
	Usage
	ErrorType
	Request
	Temporary

	Decision
	Mode
	DecisionID
	AppealID
	Appended
	Operator
	Action
	Assignee

	ExitCode
	Diagnosis
	Dependency
	ErrorCode
	CounterSignature
	Count
	WorkID

	Subject
	Scope
	RecordID
	AttemptedID
	fieldCount
)

// defaultKeys lists the keys of each field, best first. The first is the field's name.
var defaultKeys = [fieldCount]string{
	Period:         "period_start_end",
	ReferenceDB:    "reference_db_checked gen_ai.data_source.id gen_ai.memory.store.id",
	Input:          "input_leading_to_match",
	Persons:        "natural_persons_involved user.id enduser.id user.hash user_id",
	Agent:          "agent_id gen_ai.agent.id gen_ai.agent.name",
	Policy:         "policy_id_version policy_version",
	Classification: "classification",
	Outcome:        "outcome",
	Timestamp:      "timestamp time ts @timestamp created_at asctime @t timeUnixNano observedTimeUnixNano",
	Signature:      "ed25519_signature",

	PeriodStart: "period_start startTimeUnixNano",
	PeriodEnd:   "period_end endTimeUnixNano",
	Prev:        "hash_chain_prev",
	Event:       "event eventName event.name event_name event_type",
	Level:       "level severity levelname log.level @level @l severityText severityNumber",
	Message:     "message msg @message @m body",
	Logger:      "logger logger_name logger.name log.logger SourceContext",

	Operation:    "gen_ai.operation.name",
	Conversation: "gen_ai.conversation.id",
	Tool:         "gen_ai.tool.name",
	Usage:        "gen_ai.usage.*",
	ErrorType:    "error.type",
	Request:      "trace_id request_id",
	Temporary:    "temporary_chat",

	Decision:   "decision broker.decision",
	Mode:       "mode broker.mode",
	DecisionID: "decision_id",
	AppealID:   "appeal_id",
	Appended:   "provenance_appended",
	Operator:   "operator_id",
	Action:     "action",
	Assignee:   "assignee",

	ExitCode:         "exit_code process.exit.code",
	Diagnosis:        "root_cause_trace diagnosis",
	Dependency:       "dependency",
	ErrorCode:        "error_code",
	CounterSignature: "signature",
	Count:            "count",
	WorkID:           "work_id",

	Subject:     "subject subject.id",
	Scope:       "scope scope.type",
	RecordID:    "record_id memory_id gen_ai.memory.record.id",
	AttemptedID: "attempted_id",
}

func (f Field) String() string {
	name, _, _ := strings.Cut(defaultKeys[f], " ")
	return name
}

// FieldNames lists the names of all fields.
func FieldNames() []string {
	var names []string
	for f := noField + 1; f < fieldCount; f++ {
		names = append(names, f.String())
	}
	return names
}

// FieldNamed returns the field with this name.
func FieldNamed(name string) (Field, bool) {
	for f := noField + 1; f < fieldCount; f++ {
		if rest, ok := strings.CutPrefix(defaultKeys[f], name); ok && (rest == "" || rest[0] == ' ') {
			return f, true
		}
	}
	return noField, false
}

// Fields is a set of fields.
type Fields uint64

// Set returns the set of these fields.
func Set(fields ...Field) (set Fields) {
	for _, f := range fields {
		set |= 1 << f
	}
	return set
}

// Has reports whether f is in the set.
func (s Fields) Has(f Field) bool { return s&(1<<f) != 0 }

// Len counts the fields.
func (s Fields) Len() int { return bits.OnesCount64(uint64(s)) }

// Each yields the set's fields in order.
func (s Fields) Each() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for rest := s; rest != 0 && yield(Field(bits.TrailingZeros64(uint64(rest)))); {
			rest &= rest - 1
		}
	}
}

// Mapping says how a log spells what the checks look for. The zero value knows the default names.
type Mapping struct {
	// Fields maps a field's name to the dotted path that replaces its default keys.
	Fields map[string]string
	// Events maps the name of an event in the log to ours.
	Events map[string]string
}

// wrappers are the objects in which logging libraries put a caller's fields.
var wrappers = []string{"attributes", "fields", "extra", "data", "body", "metadata"}

// fieldAt returns the field at a dotted path, and its rank among that field's keys.
func (m Mapping) fieldAt(path string) (field Field, rank int) {
	for f := noField + 1; f < fieldCount; f++ {
		name, keys := f.String(), strings.Fields(defaultKeys[f])
		if mapped, ok := m.Fields[name]; ok && mapped == path {
			return f, 0
		} else if i := slices.Index(keys, path); i >= 0 && field == noField && (!ok || strings.HasSuffix(path, "UnixNano")) {
			field, rank = f, i+1
		}
	}
	const wrapped = 16
	switch outer, inner, _ := strings.Cut(path, "."); {
	case field != noField:
		return field, rank
	case strings.HasPrefix(path, "gen_ai.usage."):
		return Usage, 1
	case inner != "" && slices.Contains(wrappers, outer):
		field, rank = m.fieldAt(inner)
		return field, rank + wrapped
	}
	return noField, 0
}
