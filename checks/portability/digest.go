package portability

import (
	"math"
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Listing is an export reduced to what a comparison needs: ids and hashes.
type Listing struct {
	entries []entry
	// names holds each field's name once, by its hash.
	names map[uint32]string
}

type entry struct {
	id, path string
	line     int
	// identity covers subject and content, and finds a record whose id changed.
	identity uint64
	fields   []field
}

type field struct{ name, value uint32 }

// Observer returns an observer of an export pass that fills the listing.
func (l *Listing) Observer() export.Observer {
	return func() export.Visitor {
		batch := new(Listing)
		return export.Visitor{Record: batch.Add, Merge: func() {
			l.entries = append(l.entries, batch.entries...)
			for _, name := range batch.names {
				l.intern(name)
			}
		}}
	}
}

// Add enters one record.
func (l *Listing) Add(r *export.Record) {
	e := entry{id: strings.Clone(r.ID), path: r.Path, line: r.Line, identity: xxh3.HashStringSeed(r.Content, xxh3.HashString(r.SubjectID))}
	add := func(name string, value uint64) { e.fields = append(e.fields, field{l.intern(name), uint32(value)}) }
	if r.Format == export.Way {
		wayFields(r.Doc, add)
	} else {
		foreignFields(r, add)
	}
	l.entries = append(l.entries, e)
}

func (l *Listing) intern(name string) uint32 {
	hash := uint32(xxh3.HashString(name))
	if _, known := l.names[hash]; !known {
		if l.names == nil {
			l.names = map[uint32]string{}
		}
		l.names[hash] = strings.Clone(name)
	}
	return hash
}

// wayFields takes every field under provenance and consent, also those that the schema does not know.
func wayFields(doc jsontree.Value, add func(string, uint64)) {
	var descend func(name string, v jsontree.Value, depth int)
	descend = func(name string, v jsontree.Value, depth int) {
		switch {
		case v.Kind() == jsontree.Object && depth > 0:
			for key, member := range v.Members() {
				descend(name+"."+key, member, depth-1)
			}
		case name == "provenance.visible_to":
			var set uint64
			for element := range v.Elements() {
				set += hashValue(element)
			}
			add(name, set)
		case v.IsSet():
			add(name, hashValue(v))
		}
	}
	descend("content.value", doc.Get("content", "value"), 0)
	descend("subject.id", doc.Get("subject", "id"), 0)
	descend("sensitivity", doc.Get("sensitivity"), 0)
	descend("consent", doc.Get("consent"), 1)
	descend("provenance", doc.Get("provenance"), 2)
}

func foreignFields(r *export.Record, add func(string, uint64)) {
	var readers, contributions, steps uint64
	for _, s := range r.History {
		step := hashText(s.Op+"\x00"+s.From) ^ hashTime(s.At) ^ hashNumber(s.Before.Value) ^ bits.RotateLeft64(hashNumber(s.After.Value), 1)
		steps = xxh3.HashStringSeed(",", bits.RotateLeft64(steps, 1)^step)
	}
	for _, id := range r.VisibleTo {
		readers += hashText(id)
	}
	for _, s := range r.Sources {
		contributions += hashText(s.AgentID+"\x00"+s.SessionID) ^ hashTime(s.At)
	}
	var withheld uint64
	if r.Unexportable {
		withheld = 1
	}
	for _, f := range [...]struct {
		field export.Fields
		name  string
		value uint64
	}{
		{export.Content, "content.value", hashText(r.Content)},
		{export.Subject, "subject.id", hashText(r.SubjectID)},
		{export.Sensitivity, "sensitivity", hashText(r.Sensitivity)},
		{export.Consent, "consent.exportable", withheld},
		{export.CreatedAt, "provenance.created_at", hashTime(r.CreatedAt)},
		{export.CreatedBy, "provenance.created_by.id", hashText(r.CreatorID)},
		{export.CreatedBy, "provenance.created_by.type", hashText(r.CreatorType)},
		{export.SourceType, "provenance.source.type", hashText(r.Source.Type)},
		{export.SourceRef, "provenance.source.ref", hashText(r.Source.Ref)},
		{export.SourceHash, "provenance.source.hash", hashText(r.Source.Hash)},
		{export.PolicyID, "provenance.policy_id", hashText(r.PolicyID)},
		{export.PolicyVersion, "provenance.policy_version", hashText(r.PolicyVersion)},
		{export.Confidence, "provenance.confidence", hashNumber(r.Confidence.Value)},
		{export.ConfidenceAfter, "provenance.confidence_after", hashNumber(r.ConfidenceAfter.Value)},
		{export.History, "provenance.transformation_history", steps},
		{export.Sources, "provenance.sources", contributions},
		{export.VisibleTo, "provenance.visible_to", readers},
	} {
		if r.Has.Has(f.field) {
			add(f.name, f.value)
		}
	}
}

// hashValue ignores what a serialiser may change without loss: the order of
// keys, and the spelling of numbers, strings and instants.
func hashValue(v jsontree.Value) (hash uint64) {
	switch v.Kind() {
	case jsontree.Object:
		for key, member := range v.Members() {
			hash += xxh3.HashStringSeed(key, hashValue(member))
		}
		return xxh3.HashStringSeed("{}", hash)
	case jsontree.Array:
		for element := range v.Elements() {
			hash = xxh3.HashStringSeed(",", bits.RotateLeft64(hash, 1)^hashValue(element))
		}
		return xxh3.HashStringSeed("[]", hash)
	case jsontree.String:
		return hashText(v.Str())
	}
	if f, ok := v.Float(); ok {
		return hashNumber(f)
	}
	return xxh3.HashStringSeed(v.Raw(), 1)
}

func hashText(text string) uint64 {
	if len(text) > len("2006-01-02") && len(text) < 40 && text[4] == '-' && text[7] == '-' {
		if t := evidence.ParseTime(text); t.Valid {
			return hashTime(t)
		}
	}
	return xxh3.HashString(text)
}

func hashTime(t evidence.Time) uint64 { return xxh3.HashStringSeed("time", uint64(t.UnixNano())) }

func hashNumber(f float64) uint64 { return xxh3.HashStringSeed("number", math.Float64bits(f)) }
