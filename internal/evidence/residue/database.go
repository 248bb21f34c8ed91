package residue

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// Place is what holds a piece in a SQLite file.
type Place = sqlitefile.Location

// database is the job that ends a SQLite file: it searches the full-text
// indexes, and then finds the table or free page in which each hit lies.
func (s *scan) database(f *file) job {
	return func(w *worker) func() {
		layout, seen := Layout{Medium: SQLite}, w.begin()
		var limits []Limit
		var indexes []Place
		var terms []located
		rebuild := func(db *sqlitefile.DB) error {
			layout = s.layout(func(l *Layout) bool { return l.Tables != nil && l.Tables(db) })
			all := db.Indexes()
			for _, index := range all {
				all = append(all, index.Freed())
			}
			for _, index := range all {
				var err error
				if before := len(seen.windows); index.Rebuildable {
					err = db.Rebuild(index, func(text string) {
						w.text(survey.Of([]byte(text)), 0, Trigrams, len(w.regions), func(int, int) (int64, bool) { return -1, true })
					})
					if len(seen.windows) > before {
						indexes = append(indexes, index.Location())
					}
				} else {
					var hits []located
					hits, err = s.termHits(db, index)
					terms = append(terms, hits...)
				}
				if u, is := errors.AsType[codec.Undecoded](err); is {
					w.undecoded(u)
				} else if errors.Is(err, sqlitefile.ErrFreedParts) {
					w.undecoded(codec.Undecoded{Why: err.Error(), TextOnly: true})
				} else if err != nil {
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
			limits = append(limits, Limit{Path: f.path, Member: f.member, Reason: fmt.Sprintf("was searched only as bytes (%s)", cause(err)), Unread: true})
		}
		return func() {
			if evidence.IsScratch(err) {
				s.noRoom = err
			}
			f.add(s.deleted, seen)
			hits := s.hits(f)
			locate(f, hits, indexes)
			s.result.Limits = append(s.result.Limits, limits...)
			f.undecoded = append(f.undecoded, seen.undecoded...)
			s.report(f, layout, withTerms(hits, terms))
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

// withTerms adds the hits in indexes of words. An item has one hit for each file, which names all that holds it.
func withTerms(hits, terms []located) []located {
	texts := map[int]int{}
	for i, hit := range hits {
		if hit.Kind == Text {
			texts[hit.Item] = i
		}
	}
	for _, term := range terms {
		switch i, known := texts[term.Item]; {
		case !known:
			texts[term.Item], hits = len(hits), append(hits, term)
		case hits[i].Trace && !term.Trace:
			hits[i] = term
		case !term.Trace:
			hits[i].Where = slices.Concat(hits[i].Where, term.Where)
			hits[i].Encodings = slices.Compact(slices.Concat(hits[i].Encodings, term.Encodings))
		}
	}
	return hits
}
