package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Summary describes what a pass read.
type Summary struct {
	// Exports has an entry for each source and each format found in it.
	Exports []*Export
	Tally
}

// Export is what one source holds in one format.
type Export struct {
	Path   string
	Format *Format
	Tally
	// Cuts lists the files that look like part of a longer listing.
	Cuts []Cut
	// Readings says which part of each database was read.
	Readings []Reading
	// LeftOut lists the files in a folder of notes that were not read, since they are in no format of memory.
	LeftOut []string
}

// Reading says in words which tables and columns of a file were taken for its memories.
type Reading struct{ Path, Taken string }

// Tally counts items.
type Tally struct {
	Records, Tombstones, Malformed int
	// Models and Policies list the first few embedding models and policy versions seen.
	Models, Policies []string
	// CutOff says why the listing looks like one page of a longer one, if it does.
	CutOff string

	shapes map[Fields]int // records by the set of fields that they have
}

// Present counts the records that have the field.
func (t *Tally) Present(field Fields) (n int) {
	for shape, count := range t.shapes {
		if shape.Has(field) {
			n += count
		}
	}
	return n
}

func (t *Tally) addRecord(r *Record) {
	t.Records++
	t.addShape(r.Has, 1)
	t.Models = addFew(t.Models, r.Embedding.Model)
	t.Policies = addFew(t.Policies, r.PolicyVersion)
}

func (t *Tally) addShape(shape Fields, n int) {
	if t.shapes == nil {
		t.shapes = map[Fields]int{}
	}
	t.shapes[shape] += n
}

func (t *Tally) add(other *Tally) {
	t.Records += other.Records
	t.Tombstones += other.Tombstones
	t.Malformed += other.Malformed
	t.Models = addFew(t.Models, other.Models...)
	t.Policies = addFew(t.Policies, other.Policies...)
	for shape, n := range other.shapes {
		t.addShape(shape, n)
	}
}

func addFew(list []string, values ...string) []string {
	const few = 8
	for _, value := range values {
		if value != "" && len(list) < few && !slices.Contains(list, value) {
			list = append(list, strings.Clone(value))
		}
	}
	return list
}

// export returns the entry for a source's files in one format.
func (s *Summary) export(path string, format *Format) *Export {
	i := slices.IndexFunc(s.Exports, func(e *Export) bool { return e.Path == path && e.Format == format })
	if i < 0 {
		i, s.Exports = len(s.Exports), append(s.Exports, &Export{Path: path, Format: format})
	}
	return s.Exports[i]
}

// Join returns the summary of several passes.
func Join(summaries ...*Summary) *Summary {
	all := new(Summary)
	for _, s := range summaries {
		all.add(&s.Tally)
		all.Exports, all.CutOff = append(all.Exports, s.Exports...), cmp.Or(all.CutOff, s.CutOff)
	}
	return all
}

// ItemsOf counts the records, tombstones and damaged items of one source.
func (s *Summary) ItemsOf(source evidence.Source) (n int) {
	for _, e := range s.Exports {
		if e.Path == source.Path {
			n += e.Records + e.Tombstones + e.Malformed
		}
	}
	return n
}
