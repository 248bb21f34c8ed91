package engram

import (
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

var dateOrder = checks.Rule[*engram.Store]{
	Check: checks.Check{
		ID:          "engram-date-order",
		Clause:      "Way:P3",
		Title:       "A memory's validity dates are out of order",
		Demands:     "A memory becomes valid before it stops being so, and is confirmed no earlier than it was created.",
		Needs:       needsEither,
		Limits:      "Compares days in UTC. A memory confirmed before its valid_from may be meant for later, so that is flagged.",
		Remedy:      "Correct the date, then run `engram rehash` and `engram rebuild-index`.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, s *engram.Store) {
		const day = 24 * time.Hour
		p.Nothing("no memory has two dates to compare")
		for _, m := range s.Memories {
			compared := false
			for _, pair := range [...]struct {
				earlier, later string
				outcome        checks.Outcome
			}{
				{"valid_from", "valid_until", checks.Failed},
				{"created", "last_confirmed", checks.Failed},
				{"valid_from", "last_confirmed", checks.Flagged},
				{"created", "updated", checks.Flagged},
			} {
				earlier, later := m.Fields.Get(pair.earlier).Time(), m.Fields.Get(pair.later).Time()
				if !earlier.Valid || !later.Valid {
					continue
				}
				if compared = true; later.Truncate(day).Before(earlier.Truncate(day)) {
					p.Reportf(pair.outcome, about(atMemory(m, pair.later, ""), pair.earlier), "%s, %s, is before %s, %s",
						pair.later, dayOf(later.Time), pair.earlier, dayOf(earlier.Time))
				}
			}
			if compared {
				p.Examined(1)
			}
		}
	},
}

var expiredServed = checks.Rule[*engram.Store]{
	Check: checks.Check{
		ID:          "engram-expired-served",
		Clause:      "Way:P3 §2.2",
		Title:       "A memory past its valid_until is still served",
		Demands:     "What is no longer valid is not given to an agent as current.",
		Needs:       needsEither,
		Limits:      "A bare date includes its own day. Role filters are not considered.",
		Remedy:      "Archive or supersede the memory, or extend the date. Engram never looks at valid_until.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, s *engram.Store) {
		p.Nothing("the store serves no memory")
		for _, m := range s.Memories {
			hidden := m.Entry != nil && m.Entry.Fields.Text("ignored") == "true"
			if m.Retired() || hidden || m.Fields.Text("confidence") == "low" {
				continue
			}
			p.Examined(1)
			until := m.Fields.Get("valid_until").Time()
			end := until.Time
			if until.DateOnly {
				end = end.AddDate(0, 0, 1)
			}
			if until.Valid && !p.Now.Before(end) {
				p.Flagf(atMemory(m, "valid_until", ""), "valid_until was %s, and Engram still serves the memory", dayOf(until.Time))
			}
		}
	},
}

func dayOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }
