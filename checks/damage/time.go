package damage

import (
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
)

var wrongTime = stream{
	Check: checks.Check{
		ID:          "implausible-time",
		Clause:      "§2.2",
		Title:       "A time is in the wrong unit, zone or century",
		Demands:     "The times of one store count in one unit and one zone, so that newer can be told from older.",
		Needs:       "an export with times (--export)",
		Limits:      "Flags, since a time may be odd on purpose. A wrong zone shows only against another time of the same record, or the clock. What cannot be a time at all fails impossible-date.",
		Remedy:      "Write every time in UTC and in one unit, and correct the named records.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		if r := it.Record; r != nil && (r.CreatedAt.Valid || r.UpdatedAt.Valid) {
			p.Examined(1)
			judgeTimes(p, r)
		}
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		otherwise("no record has a time")(p, f)
		for _, file := range f.Files {
			judgeUnits(p, "created", file.Created)
			judgeUnits(p, "updated", file.Updated)
		}
	},
}

// No agent kept a memory before this moment, so an earlier time was misread or never set.
var dawn = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func judgeTimes(p *checks.Pass, r *export.Record) {
	// Zones differ by half an hour at least, and by fourteen at most. Beyond that a time is impossible.
	const leastShift, mostShift = 25 * time.Minute, 14 * time.Hour
	shifted := func(early, late evidence.Time) bool {
		return early.Valid && late.Valid && !early.DateOnly && !late.DateOnly && late.Sub(early.Time) > leastShift && late.Sub(early.Time) <= mostShift
	}
	now := evidence.Time{Time: p.Now, Valid: true}
	switch created, again := r.CreatedAt, r.CreatedAgain; {
	case created.Valid && created.Before(dawn) || r.UpdatedAt.Valid && r.UpdatedAt.Before(dawn) && r.UpdatedAt.Year() > 1:
		p.Flagf(placeOf(r, "century"), "the memory is dated before the year %d, as when seconds are read as milliseconds or a time was never set", dawn.Year())
	case r.Format == export.Way || r.Format == export.Markdown: // impossible-date allows the first no zone, and a person dates the second
	case created.Valid && again.Valid && created.Sub(again.Time).Abs() > leastShift:
		p.Flagf(placeOf(r, "zone"), "the memory's two times of creation differ by %s", created.Sub(again.Time).Abs().Round(time.Minute))
	case shifted(r.UpdatedAt, created):
		p.Flagf(placeOf(r, "zone"), "the memory was updated %s before it was created, so the two times are in different zones", created.Sub(r.UpdatedAt.Time).Round(time.Minute))
	case shifted(now, created) && !created.Zoneless:
		p.Flagf(placeOf(r, "zone"), "the memory is dated %s ahead of the clock, as when local time is marked as UTC", created.Sub(p.Now).Round(time.Minute))
	}
}

// judgeUnits names the records whose unit is not that of most.
func judgeUnits(p *checks.Pass, field string, units [4]integrity.Unit) {
	names := [...]string{"seconds", "milliseconds", "microseconds", "nanoseconds"}
	usual := 0
	for i, unit := range units {
		if unit.Count > units[usual].Count {
			usual = i
		}
	}
	for i, unit := range units {
		if i == usual {
			continue
		}
		for _, m := range unit.First {
			at := placeAt(m, "unit")
			at.Key = field
			p.Flagf(at, "the time at which it was %s counts %s, as %d do, while %d count %s", field, names[i], unit.Count, units[usual].Count, names[usual])
		}
	}
}
