package records

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var timeFormatNames = [...]string{"with T and a zone", "with T and no zone", "with a space and a zone", "with a space and no zone", "as a Unix time"}

// timeFormats counts a batch's times in each format.
type timeFormats [len(timeFormatNames)]struct {
	// first is a position in the batch.
	first, count int32
}

func (f *timeFormats) add(rec *export.Record, position int32) {
	f.count(rec.CreatedAt, position)
	f.count(rec.UpdatedAt, position)
	for _, step := range rec.History {
		f.count(step.At, position)
	}
}

func (f *timeFormats) count(t evidence.Time, position int32) {
	format := 0
	switch {
	case !t.Valid || t.DateOnly:
		return
	case t.Counted:
		format = 4
	case t.Spaced:
		format = 2
	}
	if t.Zoneless {
		format++
	}
	if f[format].count++; f[format].count == 1 {
		f[format].first = position
	}
}

var mixedTimeFormats = rule{
	Check: checks.Check{
		ID:          "mixed-time-formats",
		Clause:      "MAQS:I15 §2.5",
		Title:       "One store writes its times in several formats",
		Demands:     "Each store keeps to one format of time, since times in two formats do not sort or compare as text.",
		Needs:       needsExport,
		Limits:      "Compares the times of writing within each file, as the export prints them. The length of a fraction and the size of an offset are no difference.",
		Remedy:      "Write every time through one function, and convert the older rows.",
		Criticality: checks.Recommended,
		Edition:     "0.4",
	},
	absent: "no record has a time of writing",
	finish: func(p *checks.Pass, x *Index) {
		var formats census
		for _, b := range x.batches {
			for format, seen := range b.timeFormats {
				if p.Examined(int(seen.count)); seen.count > 0 {
					formats.add(indexName{realm: b.pathOf(&b.entries[seen.first])}, timeFormatNames[format], &b.entries[seen.first], seen.count)
				}
			}
		}
		slices.SortStableFunc(formats.tallies, func(a, b tally) int { return cmp.Compare(b.count, a.count) })
		commonest := map[indexName]tally{}
		for _, t := range formats.tallies {
			if usual, known := commonest[t.index]; known {
				p.Flagf(x.place(t.first).As(t.value), "it has a time written %s, like %d in its file; %d are written %s", t.value, t.count, usual.count, usual.value)
			} else {
				commonest[t.index] = t
			}
		}
	},
}
