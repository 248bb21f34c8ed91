package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// Reference is a part of a store that depends on another part: a line of an
// index on its file, a relation on its entities, a row on its place in a search index.
// It is valid only during the call that delivers it.
type Reference struct {
	Origin
	Kind ReferenceKind
	// From names what refers, and To what it refers to.
	From, To string
	// Group is the tenant of From, where the format has any.
	Group string
	// Sound counts the references that a reader found whole. Where it is zero, this is one
	// that it found broken or, of kind ToEntity, one that only the whole export can resolve.
	Sound int
	// Certain is set if the system is known never to leave such a reference open.
	Certain bool
}

// ReferenceKind says what a reference leads to.
type ReferenceKind string

// The kinds.
const (
	ToTopic      ReferenceKind = "index entry"
	ToImport     ReferenceKind = "import"
	ToEntity     ReferenceKind = "entity"
	ToBlock      ReferenceKind = "block"
	ToRow        ReferenceKind = "foreign key"
	ToGroup      ReferenceKind = "other group"
	ToIndex      ReferenceKind = "not indexed"
	FromIndex    ReferenceKind = "left in index"
	StaleInIndex ReferenceKind = "stale words"
)

// OfIndex reports whether the reference is between a row and a search or vector index.
func (k ReferenceKind) OfIndex() bool { return k == ToIndex || k == FromIndex || k == StaleInIndex }

// Entity is a node of a graph. It is valid only during the call that delivers it.
type Entity struct {
	Origin
	Name, Group string
	// Doc is the item, where it is not delivered as a record too.
	Doc jsontree.Value
}

func (d *decoder) refer(r Reference) {
	r.Origin = d.origin
	for _, v := range d.visitors {
		if v.Reference != nil {
			v.Reference(&r)
		}
	}
}

func (d *decoder) entity(name, group string, doc jsontree.Value) {
	for _, v := range d.visitors {
		if v.Entity != nil {
			v.Entity(&Entity{d.origin, name, group, doc})
		}
	}
}
