package export

import (
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// decoder is one core's scratch space. Formats deliver through it.
type decoder struct {
	parser   jsontree.Parser
	record   Record
	origin   Origin
	visitors []Visitor
	tally    *Tally
}

func (d *decoder) decode(item jsonstream.Item) {
	v, fault := item.Parse(&d.parser)
	if fault != nil {
		d.origin.Line = fault.Line
		d.malformed(string(fault.Problem), fault.Detail)
		return
	}
	d.origin.Line = item.Line
	d.origin.Format.decode(d, item, v)
}

// start returns an empty record for doc, to be filled and then emitted.
func (d *decoder) start(doc jsontree.Value) *Record {
	r := &d.record
	*r = Record{
		Origin: d.origin, Doc: doc, History: r.History[:0], Sources: r.Sources[:0],
		VisibleTo: r.VisibleTo[:0], Supersedes: r.Supersedes[:0], DerivedFrom: r.DerivedFrom[:0],
	}
	return r
}

func (d *decoder) emit() {
	d.tally.addRecord(&d.record)
	for _, v := range d.visitors {
		if v.Record != nil {
			v.Record(&d.record)
		}
	}
}

func (d *decoder) tombstone(doc jsontree.Value) {
	d.tally.Tombstones++
	t := &Tombstone{d.origin, doc, doc.Get("of_record").Str()}
	for _, v := range d.visitors {
		if v.Tombstone != nil {
			v.Tombstone(t)
		}
	}
}

func (d *decoder) malformed(problem, detail string) {
	d.tally.Malformed++
	for _, v := range d.visitors {
		if v.Malformed != nil {
			v.Malformed(Malformed{d.origin, problem, detail})
		}
	}
}

// text returns v's string and marks the field as present if v is one.
func (r *Record) text(field Fields, v jsontree.Value) string {
	r.Has.mark(field, v.Kind() == jsontree.String)
	return v.Str()
}

func (r *Record) number(field Fields, v jsontree.Value) Number {
	n := numberOf(v)
	r.Has.mark(field, n.Set)
	return n
}

func (r *Record) time(field Fields, v jsontree.Value) evidence.Time {
	r.Has.mark(field, v.IsSet())
	return evidence.TimeOf(v)
}

func (r *Record) setVector(v jsontree.Value) {
	if v.First().Kind() == jsontree.Number {
		r.Has |= Vector
		r.Embedding.Values = v
	}
}

// appendStrings adds a string, or the strings of an array, leaving out empty ones.
func appendStrings(list []string, v jsontree.Value) []string {
	if s := v.Str(); s != "" {
		return append(list, s)
	}
	for element := range v.Elements() {
		if s := element.Str(); s != "" {
			list = append(list, s)
		}
	}
	return list
}
