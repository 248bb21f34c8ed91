package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// decoder is one core's scratch space. Formats deliver through it.
type decoder struct {
	parser jsontree.Parser
	// inner holds parsers for JSON inside strings; the current item uses the first few.
	inner     []*jsontree.Parser
	innerUsed int
	record    Record
	row       []byte
	packed    []byte // the vector of the current row of a database
	realm     string // and its realm

	layout   *layout
	origin   Origin
	visitors []Visitor
	tally    *Tally
	pages    []page

	// text is the current item, and offset the place in it that origin.Line stands for.
	text   string
	offset int
}

func (d *decoder) decode(item jsonstream.Item) {
	if d.layout.copyText {
		item.Raw = undoCopy(item.Raw)
	}
	v, fault := item.Parse(&d.parser)
	if fault != nil && d.origin.Format != Way && isCopyText(item.Raw) {
		item.Raw = undoCopy(item.Raw)
		v, fault = item.Parse(&d.parser)
	}
	d.realm = d.layout.realm
	d.text, d.offset, d.innerUsed, d.origin.Line = item.Raw, 0, 0, cmp.Or(d.layout.line, item.Line)
	switch {
	case fault != nil:
		if !d.layout.assembled {
			d.origin.Line = cmp.Or(d.layout.line, fault.Line)
		}
		d.malformed(string(fault.Problem), fault.Detail)
	case d.layout.decode != nil:
		d.layout.decode(d, v)
	case item.List != "" || !d.unwrap(v, item.Envelope):
		d.origin.Format.decode(d, v)
	}
}

// unwrap decodes the items that v still holds, if it is a wrapper around a listing.
func (d *decoder) unwrap(v jsontree.Value, envelope bool) bool {
	format := d.origin.Format
	if !slices.ContainsFunc(d.layout.lists, func(list string) bool { return at(v, list).Kind() == jsontree.Array }) ||
		format.recognises(v) && !envelope && !format.wraps(v) {
		return false
	}
	lists := append(format.listsIn(v), d.layout.lists...)
	slices.Sort(lists)
	lists = slices.Compact(lists)
	for _, list := range lists {
		for element := range at(v, list).Elements() {
			d.seek(element)
			d.innerUsed = 0
			format.decode(d, element)
		}
	}
	d.decodeRest(v, lists)
	if format.envelope != nil {
		format.envelope(d, v)
	}
	d.pages = append(d.pages, pageOf(v, d.tally.Records))
	return true
}

// seek moves the current line to that of v, a part of the current item.
func (d *decoder) seek(v jsontree.Value) {
	switch to := v.Offset(); {
	case d.layout.line != 0 || !v.Exists():
	case to >= d.offset:
		d.origin.Line, d.offset = d.origin.Line+strings.Count(d.text[d.offset:to], "\n"), to
	default:
		d.origin.Line, d.offset = d.origin.Line-strings.Count(d.text[to:d.offset], "\n"), to
	}
}

// embedded returns the array or object that a string spells out, as table
// dumps write vectors and JSON columns. Any other value is returned as it is.
func (d *decoder) embedded(v jsontree.Value) jsontree.Value {
	if raw := v.Raw(); !strings.HasPrefix(raw, `"[`) && !strings.HasPrefix(raw, `"{`) {
		return v
	}
	if d.innerUsed == len(d.inner) {
		d.inner = append(d.inner, new(jsontree.Parser))
	}
	inner, err := d.inner[d.innerUsed].Parse(v.Str())
	if err != nil {
		return v
	}
	d.innerUsed++
	return inner
}

// start returns an empty record for doc, to be filled and then emitted.
func (d *decoder) start(doc jsontree.Value) *Record {
	r := &d.record
	*r = Record{
		Origin: d.origin, Doc: doc, Realm: d.realm, History: r.History[:0], Sources: r.Sources[:0],
		VisibleTo: r.VisibleTo[:0], Supersedes: r.Supersedes[:0], DerivedFrom: r.DerivedFrom[:0],
	}
	r.Embedding.packed = d.packed
	r.Has.mark(Vector, len(d.packed) > 0)
	return r
}

// maxList bounds each list of a record, since checks compare one with another.
const maxList = 10_000

func (d *decoder) emit() {
	if complete := d.origin.Format.complete; complete != nil {
		complete(d, &d.record)
	}
	if r := &d.record; max(len(r.Sources), len(r.VisibleTo), len(r.History), len(r.Supersedes), len(r.DerivedFrom), len(r.Episodes)) > maxList {
		d.malformed(string(jsontree.PastLimit), fmt.Sprintf("a record lists more than %d sources, readers, steps or links", maxList))
		return
	}
	if d.record.State == "deleted" && isClearedText(d.record.Content) {
		d.record.Content = ""
	}
	d.tally.addRecord(&d.record)
	for _, v := range d.visitors {
		if v.Record != nil {
			v.Record(&d.record)
		}
	}
}

// isClearedText reports whether a text is what systems write over that of a deleted record, such as "[deleted]".
func isClearedText(text string) bool {
	return slices.Contains([]string{"", "deleted", "removed", "erased", "redacted", "purged", "forgotten"}, strings.ToLower(strings.Trim(text, " []<>()*_-")))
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

// stray reports an item that is not of its file's format.
func (d *decoder) stray(needs string) {
	d.malformed("not an item of the "+d.origin.Format.Name+" format", "expected an object with "+needs)
}

// beside delivers the texts of a record's free-form part, other than its content.
func (d *decoder) beside(r *Record, part jsontree.Value) {
	for _, v := range part.Members() {
		if isObject(v) {
			d.beside(r, v)
		} else if v.Kind() == jsontree.Array || isString(v) && v.Str() != r.Content {
			d.aside(r.ID, v, false)
		}
	}
}

func (d *decoder) aside(name string, doc jsontree.Value, credentials bool) {
	for _, v := range d.visitors {
		if v.Aside != nil {
			v.Aside(&Aside{d.origin, name, doc, credentials})
		}
	}
}
