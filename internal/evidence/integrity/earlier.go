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
	Emptied    []Emptied
}

// Emptied is a note that has under half of the entries that it had, a main one that is gone, or a block that lost its text.
type Emptied struct {
	Mention
	// Then and Now count a note's entries.
	Then, Now int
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
	// blank is set for an empty block of Letta, which is no fault unless it had a text.
	blank bool
	// entries counts those of a note.
	entries int32
}

func shapeOfRecord(r *export.Record) recordShape {
	s := shapeOf(r.SubjectID, r.Metadata())
	s.blank = r.Content == "" && strings.HasPrefix(r.Format.Name, "letta")
	return s
}

func shapeOfNote(n *notes.Note) recordShape {
	s := shapeOf("", n.Front)
	s.entries = int32(len(n.Entries))
	return s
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
		if part.Kept++; now.blank && !then.blank {
			part.Emptied = append(part.Emptied, Emptied{Mention: at()})
		}
		if lost := then.keys &^ now.keys; lost != 0 || then.owned && !now.owned {
			part.Losses = append(part.Losses, Loss{at(), then.owned && !now.owned, bits.OnesCount64(lost), now.keys == 0})
		}
	}
	return export.Visitor{
		Record: func(r *export.Record) {
			part.Records++
			part.addOwner(r.SubjectID)
			compare(keyOf(r), shapeOfRecord(r), func() Mention { return mention(r) })
		},
		Note: func(n *notes.Note) {
			const few = 5
			key, at := xxh3.HashString(n.Name), Mention{n.Name, n.Path, 1}
			compare(key, shapeOfNote(n), func() Mention { return at })
			now, kept := f.shapes[key]
			isMain := n.Role == notes.Index || n.Role == notes.Workspace || n.Role == notes.Sections
			if then := len(n.Entries); (kept || isMain) && !n.Role.Instructs() && then >= few && 2*int(now.entries) < then {
				part.Emptied = append(part.Emptied, Emptied{at, then, int(now.entries)})
			}
		},
		Merge: func() {
			e := &f.Earlier
			e.Read, e.Records, e.Kept, e.Losses = true, e.Records+part.Records, e.Kept+part.Kept, append(e.Losses, part.Losses...)
			e.ManyOwners, e.Emptied = e.ManyOwners || part.ManyOwners, append(e.Emptied, part.Emptied...)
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
