package export

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// mapping reads items by the paths that the config gives.
type mapping struct {
	table, id, content, vector string
	bindings                   []binding
}

// binding joins a path in the item to a field of the record.
type binding struct {
	path  string
	field Fields
	// fill returns what the value should have been, if it cannot be used.
	fill func(d *decoder, r *Record, v jsontree.Value) (wanted string)
}

// NewReader returns a reader that also knows the format which m describes.
func NewReader(m config.Mapping) Reader {
	if m == (config.Mapping{}) {
		return Reader{}
	}
	own := &mapping{m.Table, m.ID, m.Content, m.Vector, slices.DeleteFunc(bindings(m), func(b binding) bool { return b.path == "" })}
	format := &Format{Name: "mapped", recognises: own.recognises, decode: own.decode}
	for _, b := range own.bindings {
		format.Expresses |= b.field
	}
	if m.Items != "" {
		format.lists, format.onlyLists = []string{m.Items}, true
	}
	rd := Reader{mapping: own, mapped: format, overlays: map[*Format]*Format{mem0: own.overlay(mem0), mem0Store: own.overlay(mem0Store)}}
	if m.Content == "" { // it only adds to a format that is known
		rd.mapping, rd.mapped = nil, nil
	}
	return rd
}

func bindings(m config.Mapping) []binding {
	return []binding{
		{m.SchemaVersion, SchemaVersion, nil},
		{m.ID, ID, asText(func(r *Record, s string) { r.ID = s })},
		{m.Type, Type, asText(func(r *Record, s string) { r.Type = s })},
		{m.Subject, Subject, asText(func(r *Record, s string) { r.SubjectID = s })},
		{m.SubjectType, 0, asText(func(r *Record, s string) { r.SubjectType = s })},
		{m.Tenant, 0, asText(func(r *Record, s string) { r.Tenant = s })},
		{m.Scope, Scope, asText(func(r *Record, s string) { r.Scope = strings.Replace(s, ".", "-", 1) })},
		{m.Content, Content, asValue(func(r *Record, v jsontree.Value) { r.Content = r.anyContent(v) })},
		{m.ContentFormat, ContentFormat, nil},
		{m.Sensitivity, Sensitivity, asText(func(r *Record, s string) { r.Sensitivity = strings.ToLower(s) })},
		{m.Exportable, Consent, fillExportable},
		{m.State, 0, asText(func(r *Record, s string) { r.State = strings.ToLower(s) })},
		{m.Revision, Revision, asNumber(func(r *Record, n Number) { r.Revision = n })},
		{m.Degraded, 0, asValue(func(r *Record, v jsontree.Value) { r.degraded = v })},
		{m.Retention, Retention, asText(func(r *Record, s string) { r.RetentionMode = s })},
		{m.TTLDays, 0, asNumber(func(r *Record, n Number) { r.TTLDays = n })},
		{m.ValidFrom, 0, asTime(func(r *Record, t evidence.Time) { r.ValidFrom = t })},
		{m.ValidTo, Expiry, asTime(func(r *Record, t evidence.Time) { r.ValidTo = t })},
		{m.ValidAt, WorldTime, asTime(func(r *Record, t evidence.Time) { r.ValidAt = t })},
		{m.InvalidAt, WorldTime, asTime(func(r *Record, t evidence.Time) { r.InvalidAt = t })},
		{m.CreatedAt, CreatedAt, asTime(func(r *Record, t evidence.Time) { r.CreatedAt = t })},
		{m.UpdatedAt, 0, asTime(func(r *Record, t evidence.Time) { r.UpdatedAt = t })},
		{m.CreatedBy, CreatedBy, asText(func(r *Record, s string) { r.CreatorID = s })},
		{m.CreatedByType, 0, asText(func(r *Record, s string) { r.CreatorType = s })},
		{m.SourceType, SourceType, asText(func(r *Record, s string) { r.Source.Type = s })},
		{m.SourceRef, SourceRef, asText(func(r *Record, s string) { r.Source.Ref = s })},
		{m.SourceHash, SourceHash, asText(func(r *Record, s string) { r.Source.Hash = s })},
		{m.PolicyID, PolicyID, asText(func(r *Record, s string) { r.PolicyID = s })},
		{m.PolicyVersion, PolicyVersion, asText(func(r *Record, s string) { r.PolicyVersion = s })},
		{m.Confidence, Confidence, asNumber(func(r *Record, n Number) { r.Confidence = n })},
		{m.ConfidenceAfter, ConfidenceAfter, asNumber(func(r *Record, n Number) { r.ConfidenceAfter = n })},
		{m.History, History, asArray((*Record).setHistory)},
		{m.Sources, Sources, asArray((*Record).setSources)},
		{m.VisibleTo, VisibleTo, asNames(func(r *Record) *[]string { return &r.VisibleTo })},
		{m.Vector, Vector, fillVector},
		{m.EmbeddingModel, Embedding, asText(func(r *Record, s string) { r.Embedding.Model = s })},
		{m.EmbeddingVersion, 0, asText(func(r *Record, s string) { r.Embedding.Version = s })},
		{m.EmbeddingTrust, 0, asText(func(r *Record, s string) { r.Embedding.Trust = s })},
		{m.Supersedes, Links, asNames(func(r *Record) *[]string { return &r.Supersedes })},
		{m.DerivedFrom, Links, asNames(func(r *Record) *[]string { return &r.DerivedFrom })},
		{m.InvalidatedBy, Links, asText(func(r *Record, s string) { r.InvalidatedBy = s })},
		{m.ContestedBy, Links, asText(func(r *Record, s string) { r.ContestedBy = s })},
	}
}

func (m *mapping) recognises(item jsontree.Value) bool {
	return new(decoder).lookUp(item, m.content).Exists()
}

// fits reports whether an item has the id as well as the content.
func (m *mapping) fits(item jsontree.Value) bool {
	return m.recognises(item) && (m.id == "" || new(decoder).lookUp(item, m.id).Exists())
}

func (m *mapping) decode(d *decoder, item jsontree.Value) {
	if m.record(d, item) != nil {
		d.emit()
	}
}

// record returns the record of an item, or nil if it has none of the mapping's keys.
func (m *mapping) record(d *decoder, item jsontree.Value) *Record {
	r := d.start(item)
	if !fill(d, r, m.bindings, func(path string) jsontree.Value { return d.lookUp(item, path) }) {
		d.stray("the keys that the mapping names")
		return nil
	}
	return r
}

// fill sets the fields that the bindings name, and reports whether the item has any of their keys.
func fill(d *decoder, r *Record, bindings []binding, lookUp func(path string) jsontree.Value) (known bool) {
	for _, b := range bindings {
		v := lookUp(b.path)
		known = known || v.Exists()
		// A link that is null says that there is none.
		r.Has.mark(Links, b.field == Links && v.Exists())
		if !v.IsSet() || v.Raw() == `""` && b.field != Content {
			continue
		}
		if b.fill != nil {
			if wanted := b.fill(d, r, v); wanted != "" {
				d.malformed("unreadable value", strconv.Quote(b.path)+" is not "+wanted)
				continue
			}
		}
		r.Has |= b.field
	}
	return known
}

// lookUp is [at] that also looks into JSON which a string spells out.
func (d *decoder) lookUp(v jsontree.Value, path string) jsontree.Value {
	head, rest, dotted := strings.Cut(path, ".")
	if whole := v.Get(path); whole.Exists() || !dotted {
		return whole
	}
	return d.lookUp(d.embedded(v.Get(head)), rest)
}

type filler = func(*decoder, *Record, jsontree.Value) string

func asValue(set func(*Record, jsontree.Value)) filler {
	return func(_ *decoder, r *Record, v jsontree.Value) string {
		set(r, v)
		return ""
	}
}

func asText(set func(*Record, string)) filler {
	return func(_ *decoder, r *Record, v jsontree.Value) string {
		if v.Kind() > jsontree.String {
			return "a text or a number; map one of the keys inside it"
		}
		set(r, strings.TrimSpace(v.Scalar()))
		return ""
	}
}

func asTime(set func(*Record, evidence.Time)) filler {
	return func(_ *decoder, r *Record, v jsontree.Value) string {
		if v.Str() != "infinity" { // PostgreSQL's word for no end
			set(r, foreignTime(v))
		}
		return ""
	}
}

func asNumber(set func(*Record, Number)) filler {
	return func(_ *decoder, r *Record, v jsontree.Value) string {
		n := foreignNumber(v)
		if !n.Set {
			return "a plain number, such as 0.9"
		}
		set(r, n)
		return ""
	}
}

func asArray(set func(*Record, jsontree.Value)) filler {
	return func(d *decoder, r *Record, v jsontree.Value) string {
		if v = d.embedded(v); v.Kind() != jsontree.Array {
			return "an array"
		}
		set(r, v)
		return ""
	}
}

// asNames reads one name, an array of names, or PostgreSQL's spelling of one: {a,b}.
func asNames(list func(*Record) *[]string) filler {
	return func(d *decoder, r *Record, v jsontree.Value) string {
		names := list(r)
		add := func(name string) {
			if name != "" {
				*names = append(*names, name)
			}
		}
		if text := v.Str(); strings.HasPrefix(text, "{") && strings.HasSuffix(text, "}") {
			for name := range strings.SplitSeq(text[1:len(text)-1], ",") {
				add(strings.Trim(name, `" `))
			}
			return ""
		}
		if v = d.embedded(v); isObject(v) || isObject(v.First()) {
			return "a name or a list of names"
		}
		add(v.Scalar())
		for element := range v.Elements() {
			add(element.Scalar())
		}
		return ""
	}
}

func fillVector(d *decoder, r *Record, v jsontree.Value) string {
	if r.setVector(d.embedded(v)); !r.Has.Has(Vector) {
		return "a vector, such as [0.1,-0.2]"
	}
	return ""
}

func fillExportable(_ *decoder, r *Record, v jsontree.Value) string {
	switch strings.ToLower(strings.TrimSpace(v.Scalar())) {
	case "true", "t", "yes", "1":
	case "false", "f", "no", "0":
		r.Unexportable = true
	default:
		return "true or false"
	}
	return ""
}
