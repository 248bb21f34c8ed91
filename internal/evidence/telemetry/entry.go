package telemetry

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/timestamp"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Format is the layout of a file, as reports name it.
type Format string

// The formats.
const (
	JSONLines Format = "jsonl"
	OTLP      Format = "otlp"
	MemoryOps Format = "memoryops-audit"
	Text      Format = "text"
	Contexts  Format = "contexts"
	Queries   Format = "queries"

	// MemoryOpsView is an answer of MemoryOps about its audit log, such as an evidence bundle.
	MemoryOpsView Format = "memoryops-evidence"
	// Tombstone is the ledger or the journal of the program of that name.
	Tombstone        Format = "tombstone-chain"
	TombstoneReceipt Format = "tombstone-receipt"
)

// File is one log. Entries of one file share one value.
type File struct {
	Path   string
	Format Format
}

// Kind tells the parts of OTLP apart. Entries of other formats are all Records.
type Kind uint8

// The kinds.
const (
	// Record is a line of a log, an OTLP log record or an event of a span.
	Record Kind = iota
	Span
	// Frame is whatever else OTLP holds: a resource, a scope or a metric.
	Frame
)

// Entry is one item of a log. It is valid only during the call that delivers
// it. Its strings outlive the call but pin the item's text, so clone those that you keep.
type Entry struct {
	*File
	Line int
	Kind Kind
	// OpensFile is set for the first entry of the file.
	OpensFile bool
	// Raw is the entry as it is written.
	Raw string
	// Doc is missing for plain text, and for an item with a Fault.
	Doc   jsontree.Value
	Fault *jsonstream.Fault

	// Attributes lists every key at any depth, containers before what they contain.
	Attributes []Attribute
	// Has says which fields have a value that is neither null nor an empty text.
	Has Fields
	// Event is the name of the event, in our spelling if the mapping has one.
	Event string
	// IsWarning is set for the event of that name, and for any entry of that level.
	IsWarning bool
	// TraceID and SpanID place an entry of OTLP.
	TraceID, SpanID string

	values [fieldCount]jsontree.Value
	ranks  [fieldCount]uint8
}

// Attribute is a key with its value, free of OTLP's typed wrapper.
type Attribute struct {
	*Key
	Value jsontree.Value
	// Depth is 0 for the entry's own keys and OTLP attributes.
	Depth int
}

// Get returns a field's value, or the missing one.
func (e *Entry) Get(f Field) jsontree.Value {
	if e.Has.Has(f) {
		return e.values[f]
	}
	return jsontree.Value{}
}

// Text returns a field as text: a string's content, or any other value as it is written.
func (e *Entry) Text(f Field) string { return TextOf(e.Get(f)) }

// TextOf returns a string's content, nothing for null, and any other value as it is written.
func TextOf(v jsontree.Value) string {
	if kind := v.Kind(); kind == jsontree.String || kind == jsontree.Null {
		return v.Str()
	}
	return v.Raw()
}

// Lookup returns the field with this name or, if there is none, the value at that path.
func (e *Entry) Lookup(name string) jsontree.Value {
	if f, ok := FieldNamed(name); ok {
		return e.Get(f)
	}
	for _, a := range e.Attributes {
		if a.Path == name || a.Name == name {
			return a.Value
		}
	}
	return jsontree.Value{}
}

// Missing returns those of the named fields that the entry lacks.
func (e *Entry) Missing(names []string) (missing []string) {
	for _, name := range names {
		if TextOf(e.Lookup(name)) == "" {
			missing = append(missing, name)
		}
	}
	return missing
}

// ID tells the entry from others wherever it stands, and holds nothing of its text.
func (e *Entry) ID() string { return strconv.FormatUint(xxh3.HashString(e.Raw), 36) }

// Time returns the time of the event: an ISO 8601 time, or a Unix time in
// seconds, milliseconds, microseconds or nanoseconds, told apart by size.
func (e *Entry) Time() (time.Time, bool) {
	t := timestamp.Loose(cmp.Or(e.Text(Timestamp), e.Text(PeriodStart)), 0)
	return t.Time, t.Valid
}

// hasWarningLevel reports whether the entry's level is a warning, by name or by the
// numbers of OpenTelemetry (13 to 16) and of pino and bunyan (40).
func (e *Entry) hasWarningLevel() bool {
	const warn = "warn"
	switch level := strings.TrimPrefix(e.Text(Level), "SEVERITY_NUMBER_"); level {
	case "13", "14", "15", "16":
		return e.Format == OTLP
	case "40":
		return true
	default:
		return len(level) >= len(warn) && strings.EqualFold(level[:len(warn)], warn)
	}
}

// set gives a field its value, unless a better key has.
func (e *Entry) set(f Field, rank int, v jsontree.Value) {
	if v.IsSet() && v.Raw() != `""` && (!e.Has.Has(f) || rank < int(e.ranks[f])) {
		e.values[f], e.ranks[f] = v, uint8(min(rank, math.MaxUint8))
		e.Has |= Set(f)
	}
}
