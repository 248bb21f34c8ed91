package residue

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Place is what holds a piece in a SQLite file.
type Place = sqlitefile.Location

// database is the job that ends a SQLite file: it searches the full-text
// indexes, and then finds the table or free page in which each hit lies.
func (s *scan) database(f *file) job {
	return func(w *worker) func() {
		medium, seen := SQLite, w.begin()
		var limits []Limit
		var indexes []Place
		rebuild := func(db *sqlitefile.DB) error {
			medium = s.layout(func(l *Layout) bool { return l.Tables != nil && l.Tables(db) }).Medium
			trigram, other := db.TrigramIndexes()
			if len(other) > 0 {
				limits = append(limits, Limit{f.path, f.member, "has a full-text index of words, whose postings were not decoded", false})
			}
			for _, index := range trigram {
				before := len(seen.windows)
				err := db.Rebuild(index, func(text string) {
					w.text([]byte(text), 0, Trigrams, len(w.regions), func(int, int) (int64, bool) { return -1, true })
				})
				if len(seen.windows) > before {
					indexes = append(indexes, Place{Space: sqlitefile.Live, Object: index + "_data"})
				}
				if err != nil {
					return err
				}
			}
			return nil
		}
		err := sqlitefile.View(f.fsys, f.name, rebuild)
		if sqlitefile.Unsettled(f.fsys, f.name) {
			err = sqlitefile.ViewSettled(s.ctx, f.fsys, f.name, rebuild)
		}
		if err != nil {
			limits = append(limits, Limit{f.path, f.member, fmt.Sprintf("was searched only as bytes (%s)", cause(err)), true})
		}
		return func() {
			if evidence.IsScratch(err) {
				s.noRoom = err
			}
			f.add(s.deleted, seen)
			hits := s.hits(f)
			locate(f, hits, indexes)
			s.result.Limits = append(s.result.Limits, limits...)
			s.report(f, medium, hits)
		}
	}
}

// locate says where in the database the hits lie. indexes are those from which text was rebuilt.
func locate(f *file, hits []located, indexes []Place) {
	var offsets []int64
	for _, hit := range hits {
		offsets = append(offsets, hit.offsets...)
	}
	var places map[int64]Place
	if offsets = slices.DeleteFunc(offsets, func(offset int64) bool { return offset < 0 }); len(offsets) > 0 {
		// A database that does not open is already among the limits.
		_ = sqlitefile.View(f.fsys, f.name, func(db *sqlitefile.DB) error {
			places = db.Locate(offsets)
			return nil
		})
	}
	for i, hit := range hits {
		var where []Place
		for _, offset := range hit.offsets {
			if place := places[offset]; place.Space != sqlitefile.Unknown {
				where = append(where, place)
			}
		}
		if slices.Contains(hit.Encodings, Trigrams) {
			where = append(where, indexes...)
		}
		slices.SortFunc(where, func(a, b Place) int { return cmp.Or(cmp.Compare(a.Space, b.Space), cmp.Compare(a.Object, b.Object)) })
		hits[i].Where = slices.Compact(where)
	}
}
