package export

import (
	"iter"
	"math/bits"
	"strings"
)

// Fields is a set of fields of the Way record (§2.1).
type Fields uint64

// The fields. Those up to Required are the ones that the schema demands.
const (
	SchemaVersion Fields = 1 << iota
	ID
	Type
	Subject
	Scope
	ContentFormat
	Content
	Sensitivity
	Consent
	Retention
	CreatedAt
	CreatedBy
	SourceType
	SourceRef
	SourceHash
	PolicyID
	PolicyVersion
	Confidence
	ConfidenceAfter
	History
	Sources
	VisibleTo
	Embedding
	Revision
	Links

	WorldTime
	Expiry
	Alive
	Critical
	Layer
	Signature
	Vector
	end

	Required  = WorldTime - 1
	AllFields = end - 1
)

var fieldPaths = [...]string{
	"schema_version", "id", "type", "subject", "scope", "content.format", "content.value", "sensitivity", "consent",
	"retention", "provenance.created_at", "provenance.created_by", "provenance.source.type", "provenance.source.ref",
	"provenance.source.hash", "provenance.policy_id", "provenance.policy_version", "provenance.confidence",
	"provenance.confidence_after", "provenance.transformation_history", "provenance.sources",
	"provenance.visible_to", "embedding", "revision", "links",
	"bitemporal", "retention.valid_to", "alive", "critical", "layer", "identity_signature", "embedding.vector",
}

// Has reports whether the set has all of want.
func (f Fields) Has(want Fields) bool { return f&want == want }

// Each yields the set's fields one by one, in the record's order.
func (f Fields) Each() iter.Seq[Fields] {
	return func(yield func(Fields) bool) {
		for rest := f; rest != 0 && yield(rest&-rest); {
			rest &= rest - 1
		}
	}
}

// String lists the fields by their paths in the Way record.
func (f Fields) String() string {
	var paths []string
	for field := range f.Each() {
		paths = append(paths, fieldPaths[bits.TrailingZeros64(uint64(field))])
	}
	return strings.Join(paths, ", ")
}

// mark adds field to the set if it is present.
func (f *Fields) mark(field Fields, present bool) {
	if present {
		*f |= field
	}
}
