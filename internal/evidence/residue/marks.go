package residue

import (
	"cmp"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// Mark is what one file holds of one of a person's ids or identifiers. Its Item is an index into the marks.
type Mark struct {
	Hit
	// Rows lists, for each table of a database, the live rows that hold it.
	Rows map[string][]int64
	// InName says that it is in the file's name or folder.
	InName bool
}

// marks returns those of a file that has been read.
func (s *scan) marks(f *file, medium Medium) (marks []Mark) {
	if !s.seeksMarks() {
		return nil
	}
	// trails holds, for each mark, where it was seen in each fit.
	trails := map[int]*[keyed.RunOn + 1]trail{}
	for _, key := range slices.SortedFunc(maps.Keys(f.needles), func(a, b needleKey) int { return cmp.Compare(a.needle, b.needle) }) {
		if mark, isMark := s.digests.marks[key.needle]; isMark {
			if trails[mark] == nil {
				trails[mark] = new([keyed.RunOn + 1]trail)
			}
			t := &trails[mark][key.fit]
			t.offsets, t.encodings = append(t.offsets, f.needles[key].offsets...), append(t.encodings, f.needles[key].encodings...)
		}
	}
	found := map[int]*Mark{}
	markOf := func(i int) *Mark {
		if found[i] == nil {
			found[i] = &Mark{Hit: Hit{Item: i, Kind: Text, Path: f.path, Member: f.member, Offset: -1, Medium: cmp.Or(f.medium, medium)}}
		}
		return found[i]
	}
	places := s.markedRows(f, trails, markOf)
	for i, fits := range trails {
		// Only SQLite writes one column straight after another.
		seen := fits[keyed.Exact]
		if places != nil || medium == SQLiteLog {
			seen = trail{offsets: append(seen.offsets, fits[keyed.Column].offsets...), encodings: append(seen.encodings, fits[keyed.Column].encodings...)}
		}
		// In UTF-16 a row's header is not read along with its columns, so nothing shows where one ends.
		if runOn := fits[keyed.RunOn]; places != nil && slices.Contains(runOn.encodings, codec.UTF16) {
			seen = trail{offsets: append(seen.offsets, runOn.offsets...), encodings: append(seen.encodings, codec.UTF16)}
		}
		// A live row has been read column by column, which settles what its bytes cannot.
		loose := slices.DeleteFunc(slices.Clone(seen.offsets), func(offset int64) bool { return places[offset].Space == sqlitefile.Live })
		if found[i] == nil && len(loose) == 0 && !slices.Contains(seen.encodings, Trigrams) && (places != nil || len(seen.encodings) == 0) {
			continue
		}
		m := markOf(i)
		if m.Encodings = textEncodings(seen.encodings, plain); len(loose) > 0 {
			m.Offset = slices.Min(loose)
		}
		for _, offset := range loose {
			if place := places[offset]; place.Space != sqlitefile.Unknown {
				m.Where = append(m.Where, place)
			}
		}
		slices.SortFunc(m.Where, func(a, b Place) int { return cmp.Or(cmp.Compare(a.Space, b.Space), cmp.Compare(a.Object, b.Object)) })
		m.Where = slices.Compact(m.Where)
	}
	names := []string{f.member}
	// An archive's own name is told with its first member.
	if s.lastNamed != f.path {
		s.lastNamed, names = f.path, append(names, f.inStore)
	}
	for _, name := range names {
		s.marksInName(name, func(i int) { markOf(i).InName = true })
	}
	for _, i := range slices.Sorted(maps.Keys(found)) {
		marks = append(marks, *found[i])
	}
	return marks
}

// markedRows finds the live rows that hold a mark, and returns where each sighting lies. That is nil for what is no database.
func (s *scan) markedRows(f *file, trails map[int]*[keyed.RunOn + 1]trail, markOf func(int) *Mark) (places map[int64]Place) {
	if len(trails) == 0 || f.fsys == nil {
		return nil
	}
	var offsets []int64
	for _, fits := range trails {
		offsets = slices.Concat(offsets, fits[keyed.Exact].offsets, fits[keyed.Column].offsets, fits[keyed.RunOn].offsets)
	}
	err := sqlitefile.View(f.fsys, f.name, func(db *sqlitefile.DB) error {
		places = db.Locate(offsets)
		sighted := map[Place]bool{}
		for _, place := range places {
			sighted[place] = true
		}
		for _, table := range db.Tables() {
			live := Place{Space: sqlitefile.Live, Object: table.Name}
			// A trail holds only so many offsets.
			if !sighted[live] && len(offsets) < trailLength {
				continue
			}
			err := db.Rows(table.Name, table.Columns, func(row int64, values []sqlitefile.Value) {
				for _, value := range values {
					s.marksIn(value.Bytes, func(i int) { markOf(i).addRow(live, row) })
				}
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil // then its bytes count as those of any file
	}
	return places
}

func (m *Mark) addRow(table Place, row int64) {
	if m.Rows == nil {
		m.Rows = map[string][]int64{}
	}
	rows := m.Rows[table.Object]
	if len(rows) == 0 {
		m.Where = append(m.Where, table)
	}
	if len(rows) == 0 || rows[len(rows)-1] != row {
		m.Rows[table.Object] = append(rows, row)
	}
}

// marksIn visits the marks that stand alone in one whole value. It belongs to the merges.
func (s *scan) marksIn(value []byte, visit func(mark int)) {
	if len(value) < keyed.MinSize {
		return
	}
	if s.valueReader == nil {
		s.valueReader = &worker{scan: s, digestsOnly: true, seen: new(sightings)}
	}
	w := s.valueReader
	w.seen.needles, w.left = w.seen.needles[:0], codec.MaxPart
	w.text(survey.Of(value), 0, "", 0, func(at, _ int) (int64, bool) { return int64(at), true })
	for _, seen := range w.seen.needles {
		if mark, isMark := s.digests.marks[seen.needle]; isMark && seen.fit == keyed.Exact {
			visit(mark)
		}
	}
}
