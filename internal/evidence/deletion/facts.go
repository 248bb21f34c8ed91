// Package deletion works out what was deleted, and gathers what the exports and
// the stores still hold of it.
package deletion

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/person"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Facts is all that the evidence shows about deletions.
type Facts struct {
	// HasList says that deleted items or an earlier export were supplied, and HasExport that a present one was.
	HasList, HasExport bool
	// Records counts those of the present export.
	Records int
	// HasOwners says that one of them names its owner, and CutOff why they look like a part of a listing.
	HasOwners bool
	CutOff    string
	Items     []Item

	Leftovers []Leftover
	Shared    []SharedFact
	// Narrowed counts the shared facts that fewer may see than in the earlier export.
	Narrowed int
	// Expired counts the records that the later export only hides, and Unchanged says that both have the same.
	Expired   int
	Unchanged bool

	// Stores is nil without a store, and Scan also where there was nothing to search for.
	Stores *stores.Stores
	Scan   *residue.Result
	// Similarity is nil where no deleted item has a vector.
	Similarity *Similarity
	// Copies has what the other evidence holds.
	Copies []Copy
	// Listings names the store files that were left out, being an export.
	Listings []string
	// Doomed holds the rows of the stores' tables that are the person's, or a deleted item's.
	Doomed map[*stores.Table]*Doomed

	// Person is nil unless one was named. SharedOn holds the ids of their shared facts that live on for others.
	Person   *person.Person
	Holdings []Holding
	SharedOn []string

	storeHasOwners bool
}

// Origin says how it is known that an item was deleted.
type Origin uint8

// The origins.
const (
	Listed Origin = iota
	// Inferred is for what the earlier export has and the later one lacks.
	Inferred
	Tombstoned
	// Shown is for what the store itself records as deleted.
	Shown
	// Requested is for what the person had, in the earlier export or in their ticket.
	Requested
)

// Item is a deleted memory.
type Item struct {
	residue.Item
	Origin Origin
	// Path and Line say where the evidence names it.
	Path string
	Line int
	// Subject is whom it is about and Requester who asked for the deletion, where the evidence says.
	Subject, Requester string
	// Doubt says why an inferred item may not have been deleted at all.
	Doubt string
	// Survives is set for a shared fact that rightly lives on for others.
	Survives bool

	// earlier is its record in the earlier export, if it has one.
	earlier *record
}

// ShouldBeGone reports whether the item was surely deleted, and is no shared fact that lives on.
func (item *Item) ShouldBeGone() bool { return item.Doubt == "" && !item.Survives }

// Relation says what a record has of a deleted item.
type Relation uint8

// The relations.
const (
	SameID Relation = iota
	// SameLocalID is a record that may be the item, or another with the same name.
	SameLocalID
	// SameText is within one subject, and SameTextElsewhere where the item's subject is not known.
	SameText
	SameTextElsewhere
	// Derived is a record that still names the item as a source, and DerivedText one that repeats it.
	Derived
	DerivedText
	// LiveInStore is a record that the store's own tables still list.
	LiveInStore
	// Orphaned is a graph's fact whose episodes were all deleted, and Summarised a summary that still has a deleted fact.
	Orphaned
	Summarised
)

// Leftover is a record that still has something of a deleted item.
type Leftover struct {
	Item      int
	Relation  Relation
	ID, Path  string
	Line      int
	InReplica bool
}

// SharedFact is a deleted item that others could see too.
type SharedFact struct {
	Item int
	Path string
	Line int
	// Gone is set where it was removed for everybody. Otherwise Unrestricted
	// says that it has no visible_to, and Visible that the requester is in it.
	Gone, Unrestricted, Visible bool
}

// Similarity compares the deleted vectors with the survivors'.
type Similarity struct {
	// Nearest is indexed like the items.
	Nearest []Neighbour
	// Usual is the median similarity of Sampled survivors to their own nearest neighbour.
	Usual   float64
	Sampled int
	// Compared counts the survivors that were compared, and Skipped those past the budget.
	Compared, Skipped int
	// Others is the highest similarity of a deleted vector to a record of another owner.
	Others float64
	// HasOthers says that there was one.
	HasOthers bool
}

// Neighbour is the survivor most like a vector, if Found.
type Neighbour struct {
	Found    bool
	Cosine   float64
	ID, Path string
	Line     int
	// Owner is empty where the evidence does not say.
	Owner string
}

// Unread lists, in order, the files of the stores that could not be read. One
// that the scan searched whole counts as read, even if its records made no sense.
func (f *Facts) Unread() (paths []string) {
	var limits []residue.Limit
	if f.Scan != nil {
		limits = f.Scan.Limits
	} else if f.Stores != nil {
		limits, paths = f.Stores.Unread, slices.Clone(f.Stores.Unopened)
	}
	for _, limit := range limits {
		if limit.Unread {
			paths = append(paths, limit.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
