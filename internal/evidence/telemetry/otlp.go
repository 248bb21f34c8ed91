package telemetry

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Each level of OTLP has the specification's names, those from before 1.0 or
// from Tempo, and the protobuf field names that some converters keep.
var (
	resourceLists = []string{"resourceSpans", "resourceLogs", "resourceMetrics", "batches", "resource_spans", "resource_logs", "resource_metrics"}
	scopeLists    = []string{
		"scopeSpans", "scopeLogs", "scopeMetrics", "instrumentationLibrarySpans", "instrumentationLibraryLogs",
		"instrumentationLibraryMetrics", "scope_spans", "scope_logs", "scope_metrics",
	}
	recordLists = []string{"logRecords", "logs", "log_records"}
)

// camelCase gives the JSON name of each protobuf field that is read.
func camelCase(name string) string {
	switch name {
	case "start_time_unix_nano":
		return "startTimeUnixNano"
	case "end_time_unix_nano":
		return "endTimeUnixNano"
	case "time_unix_nano":
		return "timeUnixNano"
	case "observed_time_unix_nano":
		return "observedTimeUnixNano"
	case "severity_text":
		return "severityText"
	case "severity_number":
		return "severityNumber"
	}
	return name
}

func isOTLP(doc jsontree.Value) bool {
	for name, list := range doc.Members() {
		if name == "trace" && isOTLP(list) {
			return true
		}
		// "batches" is also an everyday word.
		if list.Kind() == jsontree.Array && slices.Contains(resourceLists, name) && (name != "batches" || isResource(list.First())) {
			return true
		}
	}
	return false
}

func isResource(v jsontree.Value) bool {
	return v.Has("resource") || slices.ContainsFunc(scopeLists, func(name string) bool { return v.Has(name) })
}

// export decodes one request to a collector, or Tempo's wrapper around one.
func (d *decoder) export(doc jsontree.Value) {
	for name, v := range doc.Members() {
		switch {
		case name == "trace":
			d.export(v)
		case slices.Contains(resourceLists, name):
			for resource := range v.Elements() {
				d.resource(resource)
			}
		default:
			d.frame(v)
		}
	}
}

func (d *decoder) resource(resource jsontree.Value) {
	for name, v := range resource.Members() {
		if !slices.Contains(scopeLists, name) {
			d.frame(v)
			continue
		}
		for scope := range v.Elements() {
			d.scope(scope, resource.Get("resource"))
		}
	}
}

func (d *decoder) scope(scope, resource jsontree.Value) {
	logger := scope.Get("scope", "name")
	for name, v := range scope.Members() {
		kind := Span
		if slices.Contains(recordLists, name) {
			kind = Record
		} else if name != "spans" {
			d.frame(v)
			continue
		}
		for item := range v.Elements() {
			d.read(kind, item)
			d.inherit(resource)
			d.entry.set(Logger, lastResort, logger)
			d.emitIn(item)
			for event := range item.Get("events").Elements() {
				d.read(Record, event)
				d.emitIn(item)
			}
		}
	}
}

// emitIn delivers the entry with the ids of a span or log record.
func (d *decoder) emitIn(span jsontree.Value) {
	d.entry.TraceID = cmp.Or(span.Get("traceId").Str(), span.Get("trace_id").Str())
	d.entry.SpanID = cmp.Or(span.Get("spanId").Str(), span.Get("span_id").Str())
	d.emit()
}

func (d *decoder) frame(v jsontree.Value) {
	if v.Kind() >= jsontree.Array {
		d.read(Frame, v)
		d.emit()
	}
}

func (d *decoder) read(kind Kind, v jsontree.Value) {
	e := d.start(kind, v)
	d.message(v)
	switch kind {
	case Record:
		e.set(Event, lastResort, v.Get("name"))
	case Span:
		// A span always has an outcome: a status that is left out means no error.
		e.set(Outcome, lastResort, v)
		e.set(Timestamp, lastResort, e.Get(PeriodStart))
		if code := v.Get("status", "code"); code.Scalar() == "2" || code.Str() == "STATUS_CODE_ERROR" {
			e.set(ErrorType, lastResort, code)
		}
	}
}

// message adds the fields of an OTLP message, and the attributes of those within it.
func (d *decoder) message(v jsontree.Value) {
	for element := range v.Elements() {
		d.message(element)
	}
	for name, member := range v.Members() {
		switch {
		case name == "events" && d.entry.Kind == Span: // entries of their own
		case name == "attributes":
			d.attributes(&d.keys.root, member, 0)
		case name == "body":
			d.attribute(&d.keys.root, name, member, 0)
		case member.Kind() >= jsontree.Array:
			d.message(member)
		case member.Scalar() != "0": // a zero is as good as absent
			d.add(&d.keys.root, camelCase(name), member, 1)
		}
	}
}

func (d *decoder) attributes(parent *Key, list jsontree.Value, depth int) {
	for pair := range list.Elements() {
		d.attribute(parent, pair.Get("key").Str(), pair.Get("value"), depth)
	}
	d.members(parent, list, depth) // some exporters write a plain object
}

func (d *decoder) attribute(parent *Key, name string, typed jsontree.Value, depth int) {
	d.typed(d.add(parent, name, Untyped(typed), depth), typed, depth+1)
}

// typed adds the keys within an AnyValue.
func (d *decoder) typed(key *Key, typed jsontree.Value, depth int) {
	switch v := Untyped(typed); {
	case typed.Has("kvlistValue") || typed.Has("kvlist_value"):
		d.attributes(key, v, depth)
	case typed.Has("arrayValue") || typed.Has("array_value"):
		for element := range v.Elements() {
			d.typed(key, element, depth)
		}
	default:
		d.inside(key, v, depth)
	}
}

// Untyped takes a value out of OTLP's wrapper, such as {"intValue": "7"}. It returns any other value as it is.
func Untyped(v jsontree.Value) jsontree.Value {
	for name, inner := range v.Members() {
		switch name {
		case "stringValue", "intValue", "doubleValue", "boolValue", "bytesValue",
			"string_value", "int_value", "double_value", "bool_value", "bytes_value":
			return inner
		case "arrayValue", "kvlistValue", "array_value", "kvlist_value":
			return inner.Get("values")
		}
	}
	return v
}

// inherit fills the fields that the resource gives for all of its entries.
func (d *decoder) inherit(resource jsontree.Value) {
	for pair := range resource.Get("attributes").Elements() {
		if key := d.keys.child(&d.keys.root, pair.Get("key").Str()); key.Field != noField {
			d.entry.set(key.Field, lastResort, Untyped(pair.Get("value")))
		}
	}
}
