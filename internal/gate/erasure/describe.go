package erasure

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// describe sums up the search for the report.
func describe(f *deletion.Facts, request string) *gate.Erasure {
	e := &gate.Erasure{Request: request, Listed: f.HasList, OwnersRead: f.ReadsOwners()}
	if f.Person.IsNamedIn(request) {
		e.Request, e.RequestWithheld = "", true
	}
	if p := f.Person; p != nil {
		e.Subjects, e.Identifiers, e.TicketCreatedAt = len(p.Subjects), len(p.Identifiers), p.Ticketed
		for _, subject := range p.Subjects {
			e.SubjectsNeverShown += one(!f.HasShown(&subject))
			e.SubjectsCommon += one(subject.Common)
		}
	}
	scan, unsearched := cmp.Or(f.Scan, new(residue.Result)), map[string]bool{}
	for i, item := range f.Items {
		if item.ShouldBeGone() {
			_, text := slices.BinarySearch(scan.Text.Indistinct, i)
			_, vector := slices.BinarySearch(scan.Vector.Indistinct, i)
			e.Texts, e.Vectors, e.Indistinct = e.Texts+one(item.Has(residue.Text)), e.Vectors+one(item.Has(residue.Vector)), e.Indistinct+one(text || vector)
		}
	}
	limits := scan.Limits
	for _, c := range f.Copies {
		e.Copies, limits = e.Copies+c.Files, slices.Concat(limits, c.Limits)
	}
	for _, limit := range limits {
		unsearched[limit.Path] = true
	}
	for _, path := range f.Unread() {
		unsearched[path] = true
	}
	if f.Stores != nil {
		e.Systems = f.Stores.Systems
	}
	if e.Files, e.Bytes, e.Unsearched = scan.Files, scan.Bytes, len(unsearched); e.Files+e.Copies > 0 {
		e.Encodings = encodings(e.Vectors > 0)
	}
	e.TextControl, e.VectorControl = scan.Text.ControlFound, scan.Vector.ControlFound
	return e
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// encodings names those that are tried in every file.
func encodings(withVectors bool) []string {
	names := []string{"UTF-8"}
	for _, text := range codec.Texts {
		names = append(names, text.Name)
	}
	if withVectors {
		for _, vector := range codec.Vectors {
			names = append(names, vector.Name)
		}
	}
	for _, archive := range codec.Archives {
		names = append(names, archive.Name)
	}
	return slices.Compact(names)
}
