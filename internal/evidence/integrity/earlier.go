package integrity

import (
	"math/bits"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Earlier is how an earlier export differs from the present one.
type Earlier struct {
	// Read is set once one was read. Records counts its records, and Kept those that the present export has too.
	Read          bool
	Records, Kept int
	// ManyOwners is set if its records are not all one person's.
	ManyOwners bool
	owner      string
	Losses     []Loss
}

// Loss is a record, or the front matter of a note, that is still there and has less than it had.
type Loss struct {
	Mention
	Owner bool
	// Keys counts the keys of its metadata that are gone or empty, and All says that none is left.
	Keys int
	All  bool
}

// recordShape is what a record has, in a few bytes: each key of its metadata is one bit, by its hash.
type recordShape struct {
	keys  uint64
	owned bool
}

func shapeOf(owner string, metadata jsontree.Value) recordShape {
	s := recordShape{owned: owner != ""}
	for key, value := range metadata.Members() {
		if value.IsSet() && value.Raw() != `""` {
			s.keys |= 1 << (xxh3.HashString(key) % 64)
		}
	}
	return s
}

func keyOf(r *export.Record) uint64 { return xxh3.HashStringSeed(r.ID, xxh3.HashString(r.Tenant)) }

// ObserveEarlier is the observer of the pass over the earlier export, which follows that over the present one.
func (f *Facts) ObserveEarlier() export.Visitor {
	var part Earlier
	compare := func(key uint64, then recordShape, at func() Mention) {
		now, kept := f.shapes[key]
		if !kept {
			return
		}
		part.Kept++
		if lost := then.keys &^ now.keys; lost != 0 || then.owned && !now.owned {
			part.Losses = append(part.Losses, Loss{at(), then.owned && !now.owned, bits.OnesCount64(lost), now.keys == 0})
		}
	}
	return export.Visitor{
		Record: func(r *export.Record) {
			part.Records++
			part.addOwner(r.SubjectID)
			compare(keyOf(r), shapeOf(r.SubjectID, r.Metadata()), func() Mention { return mention(r) })
		},
		Note: func(n *notes.Note) {
			compare(xxh3.HashString(n.Name), shapeOf("", n.Front), func() Mention { return Mention{n.Name, n.Path, 1} })
		},
		Merge: func() {
			e := &f.Earlier
			e.Read, e.Records, e.Kept, e.Losses = true, e.Records+part.Records, e.Kept+part.Kept, append(e.Losses, part.Losses...)
			e.ManyOwners = e.ManyOwners || part.ManyOwners
			e.addOwner(part.owner)
		},
	}
}

func (e *Earlier) addOwner(owner string) {
	if e.owner == "" {
		e.owner = strings.Clone(owner)
	}
	e.ManyOwners = e.ManyOwners || owner != "" && owner != e.owner
}
