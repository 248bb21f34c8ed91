package integrity

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// File describes the vectors and times of one file's records.
type File struct {
	Path string
	// Vectors counts the records that have one. VectorsDiffer and TextsDiffer say that theirs are not all alike.
	Vectors                    int
	VectorsDiffer, TextsDiffer bool
	vector, text               uint64
	// Created and Updated sort the Unix times of those fields by their unit, from seconds to nanoseconds.
	Created, Updated [4]Unit
}

// Unit holds the records whose time counts in one unit.
type Unit struct {
	Count int
	// First lists them, up to a bound.
	First []Mention
}

// Mention points at a record.
type Mention struct {
	ID   string
	Path string
	Line int
}

const mentionsKept = 1000

func mention(r *export.Record) Mention { return Mention{strings.Clone(r.ID), r.Path, r.Line} }

// Counts reports whether any record has a Unix time.
func (f *File) Counts() bool {
	return slices.ContainsFunc(append(f.Created[:], f.Updated[:]...), func(u Unit) bool { return u.Count > 0 })
}

func (f *File) add(r *export.Record) {
	addTime(&f.Created, r.CreatedAt, r)
	addTime(&f.Updated, r.UpdatedAt, r)
	switch {
	case !r.Has.Has(export.Vector):
	case f.VectorsDiffer: // which spares the hashes of nearly all
		f.Vectors++
	default:
		f.merge(&File{Vectors: 1, vector: r.Embedding.Hash(), text: xxh3.HashString(r.Content)})
	}
}

func addTime(units *[4]Unit, t evidence.Time, r *export.Record) {
	if !t.Counted {
		return
	}
	unit := &units[t.Digits/3]
	if unit.Count++; len(unit.First) < mentionsKept {
		unit.First = append(unit.First, mention(r))
	}
}

func (f *File) merge(later *File) {
	for i := range f.Created {
		f.Created[i].merge(later.Created[i])
		f.Updated[i].merge(later.Updated[i])
	}
	if later.Vectors == 0 {
		return
	}
	if f.Vectors == 0 {
		f.vector, f.text = later.vector, later.text
	}
	f.Vectors += later.Vectors
	f.VectorsDiffer = f.VectorsDiffer || later.VectorsDiffer || f.vector != later.vector
	f.TextsDiffer = f.TextsDiffer || later.TextsDiffer || f.text != later.text
}

func (u *Unit) merge(later Unit) {
	u.Count += later.Count
	u.First = append(u.First, later.First[:min(len(later.First), mentionsKept-len(u.First))]...)
}
