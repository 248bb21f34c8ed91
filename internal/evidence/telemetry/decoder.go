package telemetry

import (
	"math"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// decoder turns items into entries, on one core.
type decoder struct {
	parser jsontree.Parser
	keys   keyTree
	entry  Entry
	file   *File
	visit  func(*Entry)
	// item is the one being decoded; line and offset are those of its last entry.
	item         jsonstream.Item
	line, offset int
}

// lastResort is the rank of a value that any key of its field overrides.
const lastResort = math.MaxUint8

func (d *decoder) decode(item jsonstream.Item) {
	d.item, d.line, d.offset = item, item.Line, 0
	if d.file.Format == Text && !strings.HasPrefix(item.Raw, `{"`) {
		d.unparsed(nil)
		return
	}
	switch doc, fault := item.Parse(&d.parser); {
	case fault != nil && d.file.Format == Text:
		d.unparsed(nil)
	case fault != nil:
		d.unparsed(fault)
	case doc.Kind() != jsontree.Object:
		d.unparsed(&jsonstream.Fault{Line: item.Line, Problem: jsontree.Invalid, Detail: "the item is not an object"})
	case item.List != "" && d.file.Format == OTLP:
		d.resource(doc)
	case item.Envelope || d.file.Format == OTLP && isOTLP(doc):
		d.export(doc)
	case d.file.Format == Contexts || d.file.Format == Queries:
		d.visit(d.start(Record, doc))
	default:
		d.start(Record, doc)
		d.members(&d.keys.root, doc, 0)
		if d.file.Format == MemoryOps {
			d.entry.set(Outcome, lastResort, doc.Get("action"))
		}
		d.emit()
	}
}

func (d *decoder) unparsed(fault *jsonstream.Fault) {
	e := d.start(Record, jsontree.Value{})
	e.Raw, e.Fault = d.item.Raw, fault
	d.visit(e)
}

// start begins the entry that doc is, which lies anywhere in the item.
func (d *decoder) start(kind Kind, doc jsontree.Value) *Entry {
	if at := doc.Offset(); at >= d.offset {
		d.line += strings.Count(d.item.Raw[d.offset:at], "\n")
	} else {
		d.line -= strings.Count(d.item.Raw[at:d.offset], "\n")
	}
	d.offset = doc.Offset()
	e := &d.entry
	e.File, e.Line, e.Kind, e.Raw, e.Doc, e.Fault = d.file, d.line, kind, doc.Raw(), doc, nil
	e.Attributes, e.Has, e.Event, e.IsWarning, e.TraceID, e.SpanID = e.Attributes[:0], 0, "", false, "", ""
	return e
}

func (d *decoder) emit() {
	e := &d.entry
	if e.Has.Has(PeriodEnd) {
		e.set(Period, lastResort, e.Get(PeriodStart))
	}
	e.Event = e.Get(Event).Str()
	if ours, ok := d.keys.mapping.Events[e.Event]; ok {
		e.Event = ours
	}
	e.IsWarning = e.Event == Warning || e.hasWarningLevel()
	d.visit(e)
}

func (d *decoder) members(parent *Key, object jsontree.Value, depth int) {
	for name, v := range object.Members() {
		d.inside(d.add(parent, name, v, depth), v, depth+1)
	}
}

func (d *decoder) add(parent *Key, name string, v jsontree.Value, depth int) *Key {
	key := d.keys.child(parent, name)
	d.entry.Attributes = append(d.entry.Attributes, Attribute{key, v, depth})
	switch {
	case key.Field == noField:
	case v.Kind() == jsontree.Object && key.Field != Period:
		d.entry.set(key.Field, lastResort, v) // so that event.name wins over event
	default:
		d.entry.set(key.Field, key.rank, v)
	}
	return key
}

// inside adds the keys within the value of key.
func (d *decoder) inside(key *Key, v jsontree.Value, depth int) {
	switch v.Kind() {
	case jsontree.Object:
		d.members(key, v, depth)
	case jsontree.Array:
		for element := range v.Elements() {
			if element.Kind() >= jsontree.Array && !d.pair(key, element, depth) {
				d.inside(key, element, depth)
			}
		}
	case jsontree.String:
		// Exporters that cannot nest write JSON into a string.
		if strings.HasPrefix(v.Raw(), `"{`) && (key.Field == Message || key.InDetails || strings.HasSuffix(key.Path, DetailsEvent)) {
			nested, _ := jsontree.Parse(v.Str())
			d.members(key, nested, depth)
		}
	}
}

// pair adds an attribute written as {"key": …, "value": …}, and reports whether v is one.
// Jaeger writes tags so, and so does OTLP that strays into a log of another format.
func (d *decoder) pair(parent *Key, v jsontree.Value, depth int) bool {
	name := v.Get("key").Str()
	if name == "" || !v.Has("value") {
		return false
	}
	for member, value := range v.Members() {
		if member == "value" {
			d.attribute(parent, name, value, depth)
		} else {
			d.inside(d.add(parent, member, value, depth), value, depth+1)
		}
	}
	return true
}
