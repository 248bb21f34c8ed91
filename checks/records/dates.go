package records

import (
	"strconv"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

const (
	day = 24 * time.Hour
	// clockSkew is how far ahead of the audit's clock a writer's may be.
	clockSkew = 5 * time.Minute
	// widestZone is how far ahead of UTC a local time may be, where a format does not name the zone.
	widestZone = 14 * time.Hour
)

// endOf returns the last moment that a bare date may stand for.
func endOf(t evidence.Time) evidence.Time {
	if t.DateOnly {
		t.Time = t.Add(day - time.Millisecond)
	}
	return t
}

// precedes reports whether both are times, and a is surely before b.
func precedes(a, b evidence.Time) bool { return a.Valid && b.Valid && endOf(a).Before(b.Time) }

var impossibleDate = rule{
	Check: checks.Check{
		ID:          "impossible-date",
		Clause:      "Way:P2 §2.2",
		Title:       "A date is invalid, in the future or out of order",
		Demands:     "Provenance says when each thing happened, and a history only grows forward.",
		Needs:       needsExport,
		Limits:      "Allows five minutes of clock skew, and in a foreign format or for a bare date any time zone. Bounds of validity may lie in the future.",
		Remedy:      "Write RFC 3339 times from one clock.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.CreatedAt,
	absent: "no record has a date",
	each: func(p *checks.Pass, it *Item) {
		d := dates{p: p, it: it}
		d.past("created_at", 0, it.CreatedAt)
		d.past("updated_at", 0, it.UpdatedAt)
		d.ordered("updated_at", 0, it.UpdatedAt, "created_at", it.CreatedAt)
		var previous evidence.Time
		for i, step := range it.History {
			d.past("transformation_history[].at", i, step.At)
			d.ordered("transformation_history[].at", i, step.At, "that of the step before", previous)
			if step.At.Valid {
				previous = step.At
			}
		}
		for i, source := range it.Sources {
			source.At.Stated = source.At.Stated || it.ownFormat() // the schema lets it be null
			d.past("sources[].timestamp", i, source.At)
		}
		d.valid("retention.valid_from", 0, it.ValidFrom)
		d.valid("retention.valid_to", 0, it.ValidTo)
		d.valid("valid_at", 0, it.ValidAt)
		d.valid("invalid_at", 0, it.InvalidAt)
		if it.ownFormat() && it.Has.Has(export.WorldTime) {
			learned, unlearned := evidence.TimeOf(it.Doc.Get("bitemporal", "t_created")), evidence.TimeOf(it.Doc.Get("bitemporal", "t_expired"))
			d.past("t_created", 0, learned)
			d.valid("t_expired", 0, unlearned)
			d.ordered("t_expired", 0, unlearned, "t_created", learned)
		}
		if d.any {
			p.Examined(1)
		}
	},
}

// dates judges the dates of one record.
type dates struct {
	p   *checks.Pass
	it  *Item
	any bool
}

func (d *dates) place(field string, index int, fault string) checks.Place {
	at := d.it.place().As(field + ": " + fault)
	at.Key = strconv.Itoa(index)
	return at
}

func (d *dates) valid(field string, index int, t evidence.Time) bool {
	d.any = d.any || t.Stated
	if t.Stated && !t.Valid {
		d.p.Failf(d.place(field, index, "not a date"), "%s is not an ISO 8601 date or time", field)
	}
	return t.Valid
}

// past judges the time of something that has happened.
func (d *dates) past(field string, index int, t evidence.Time) {
	if !d.valid(field, index, t) {
		return
	}
	slack := clockSkew
	if t.DateOnly || !d.it.ownFormat() {
		slack += widestZone
	}
	switch {
	case t.After(d.p.Now.Add(slack)):
		d.p.Failf(d.place(field, index, "in the future"), "%s is after the audit's clock, %s", field, d.p.Now.UTC().Format(time.RFC3339))
	case t.Unix() == 0 || t.IsZero():
		d.p.Flagf(d.place(field, index, "zero"), "%s is a clock's zero value, so it was probably never set", field)
	}
}

func (d *dates) ordered(field string, index int, t evidence.Time, earlierField string, earlier evidence.Time) {
	if t.Valid && t.Before(earlier.Time) && precedes(t, earlier) && earlier.Sub(t.Time) >= time.Second { // one of them may be rounded
		d.p.Failf(d.place(field, index, "out of order"), "%s is before %s", field, earlierField)
	}
}

var unboundedTTL = rule{
	Check: checks.Check{
		ID:          "unbounded-ttl",
		Clause:      "Way:P3 §2.2",
		Title:       "A record with retention mode ttl never expires",
		Demands:     "A record kept under ttl has ttl_days or valid_to.",
		Needs:       needsExport,
		Limits:      "Does not show that anything acts on the bound.",
		Remedy:      "Set retention.ttl_days or retention.valid_to, or use the mode until_deleted.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	reads:  export.Retention,
	absent: "no record has retention mode ttl",
	each: func(p *checks.Pass, it *Item) {
		if it.RetentionMode != "ttl" {
			return
		}
		if p.Examined(1); !it.TTLDays.Set && !it.ValidTo.Valid {
			p.Failf(it.place(), "retention.mode is ttl, and neither ttl_days nor valid_to bounds it")
		}
	},
}

var invertedValidity = rule{
	Check: checks.Check{
		ID:          "inverted-validity",
		Clause:      "Way:P3 §2.2",
		Title:       "A period ends before it begins",
		Demands:     "valid_to is not before valid_from, nor invalid_at before valid_at.",
		Needs:       needsExport,
		Limits:      "In other formats a model infers when a fact was true, so there a reversed period is only a flag.",
		Remedy:      "Correct the two dates, and refuse such a pair when writing.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	absent: "no record has a period with both ends",
	each: func(p *checks.Pass, it *Item) {
		if it.ValidFrom.Valid && it.ValidTo.Valid || it.ValidAt.Valid && it.InvalidAt.Valid {
			p.Examined(1)
		}
		if precedes(it.ValidTo, it.ValidFrom) {
			p.Failf(it.place().As("retention"), "retention.valid_to is before retention.valid_from")
		}
		if precedes(it.InvalidAt, it.ValidAt) {
			p.Reportf(severity.FailIf(it.ownFormat()), it.place().As("world time"), "invalid_at is before valid_at")
		}
	},
}
