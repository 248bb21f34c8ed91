// Package integrity gathers, during the pass over the exports, what shows
// whether a store hangs together: its references, notes, vectors and times.
package integrity

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/shape"
)

// Item is one thing that the pass shows. Exactly one of its first four fields is set.
type Item struct {
	Record    *export.Record
	Note      *notes.Note
	Reference *export.Reference
	Entity    *export.Entity
	// Schema is the team's own, if there is one.
	Schema *shape.Schema
}

// Facts is what holds across items.
type Facts struct {
	// Exported says that there is an export, and Complete that it is declared whole.
	Exported, Complete bool
	// Export is the path of the first.
	Export string
	// Remember asks for what a comparison with an earlier export needs.
	Remember bool
	// Erasure says that the audit is about a deletion, so that records are expected to be gone.
	Erasure   bool
	Staged    bool
	Schema    *shape.Schema
	Summary   *export.Summary
	Discovery Discovery
	Earlier   Earlier
	gathered
}

// Discovery is inputs.Discovery.
type Discovery struct {
	Looked            bool
	Read, Left, InGit []string
}

// gathered is what a batch adds to the facts.
type gathered struct {
	// Notes keep their text only where it is an index or is loaded within a limit.
	Notes []*notes.Note
	// Groups gives the group of each entity of a graph, and Edges holds the references to entities.
	Groups map[EntityKey]string
	Edges  []export.Reference
	// Files has an entry for each file that holds records, in order.
	Files []*File
	// shapes holds what each record has, by the hash of its id.
	shapes map[uint64]recordShape
}

// EntityKey names an entity of one format's graph.
type EntityKey struct {
	Format *export.Format
	Name   string
}

// Batch gathers from one run of items, on one core.
type Batch struct {
	facts *Facts
	item  Item
	gathered
}

// NewBatch returns an empty batch. It is safe to call from any goroutine.
func (f *Facts) NewBatch() *Batch { return &Batch{facts: f} }

// Visitor returns what fills the batch, and shows each item to judge.
func (b *Batch) Visitor(judge func(*Item), merge func()) export.Visitor {
	show := func(item Item) {
		b.item, b.item.Schema = item, b.facts.Schema
		judge(&b.item)
	}
	return export.Visitor{
		Merge: merge,
		Record: func(r *export.Record) {
			show(Item{Record: r})
			b.addRecord(r)
		},
		Note: func(n *notes.Note) {
			show(Item{Note: n})
			b.addNote(n)
		},
		Entity: func(e *export.Entity) {
			show(Item{Entity: e})
			put(&b.Groups, EntityKey{e.Format, strings.Clone(e.Name)}, strings.Clone(e.Group))
		},
		Reference: func(r *export.Reference) {
			if r.Kind != export.ToEntity {
				show(Item{Reference: r})
				return
			}
			edge := *r
			edge.From, edge.To, edge.Group = strings.Clone(r.From), strings.Clone(r.To), strings.Clone(r.Group)
			b.Edges = append(b.Edges, edge)
		},
	}
}

func (b *Batch) addRecord(r *export.Record) {
	if len(b.Files) == 0 || b.Files[len(b.Files)-1].Path != r.Path {
		b.Files = append(b.Files, &File{Path: r.Path})
	}
	b.Files[len(b.Files)-1].add(r)
	if b.facts.Remember && r.ID != "" && r.Format != export.Markdown {
		put(&b.shapes, keyOf(r), shapeOfRecord(r))
	}
}

func (b *Batch) addNote(n *notes.Note) {
	if b.facts.Remember {
		put(&b.shapes, xxh3.HashString(n.Name), shapeOfNote(n))
	}
	if n.Role == notes.Plain || n.Role == notes.Rules || n.Role == notes.Sections {
		return
	}
	kept := *n
	if kept.Front, kept.FullFront = (jsontree.Value{}), (jsontree.Value{}); n.Role == notes.Topic {
		kept.Text, kept.Body, kept.Entries = "", "", nil
	}
	b.Notes = append(b.Notes, &kept)
}

// Merge adds a batch. Batches are merged in input order.
func (f *Facts) Merge(b *Batch) {
	f.Notes, f.Edges = append(f.Notes, b.Notes...), append(f.Edges, b.Edges...)
	for key, group := range b.Groups {
		put(&f.Groups, key, group)
	}
	for key, s := range b.shapes {
		put(&f.shapes, key, s)
	}
	for _, file := range b.Files {
		if last := len(f.Files) - 1; last >= 0 && f.Files[last].Path == file.Path {
			f.Files[last].merge(file)
		} else if file.Vectors > 0 || file.Counts() {
			f.Files = append(f.Files, file)
		}
	}
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
