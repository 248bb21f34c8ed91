package assembly

import (
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/lifecycle"
)

// Unfit returns the check that holds each context against the records, which must all be known before the first context is.
func Unfit(records *lifecycle.Standings) checks.Stream[*Context, *Totals] {
	return checks.Stream[*Context, *Totals]{
		Check: checks.Check{
			ID:      "unfit-record-in-context",
			Clause:  "Way:P3 §2.2",
			Title:   "A prompt holds a record that is expired, replaced or not yet valid",
			Demands: "An agent uses only records that have not expired and are true at that moment.",
			Needs:   "an export (--export), and recorded contexts whose memory blocks have their records' ids",
			Limits: "It fails only if the context has a timestamp at which the record's own dates had run out or not begun. " +
				"A contested, superseded or archived record is a flag, since the standard's filter names only the dates.",
			Remedy:      "Filter by state and by both kinds of time when records are retrieved, and do not serve them from a cache past those times.",
			Criticality: checks.Important,
		},
		Each: func(p *checks.Pass, c *Context) {
			for _, b := range c.blocks {
				if standing, known := records.Of(b.Get("id").Str()); known && b.Get("source").Str() == "memory" {
					p.Examined(1)
					c.judgeStanding(p, b, standing, records)
				}
			}
		},
		Finish: func(p *checks.Pass, t *Totals) {
			if t.contexts > 0 && !records.Empty() {
				p.Nothing("no memory block has the id of a record in the export")
			}
		},
	}
}

// skew is how far the clocks of the store and of the agent may differ.
const skew = time.Minute

func (c *Context) judgeStanding(p *checks.Pass, b block, s lifecycle.Standing, records *lifecycle.Standings) {
	stamp := evidence.TimeOf(c.entry.Doc.Get("timestamp"))
	at, outcome, when := stamp.Time, checks.Failed, "when the context was assembled"
	if !stamp.Valid || stamp.DateOnly {
		at, outcome, when = p.Now, checks.Flagged, "by now; give the context a timestamp to show whether it had then"
	}
	passed := func(bound time.Time) bool { return !bound.IsZero() && bound.Add(skew).Before(at) }
	existed := func(rival string) bool { return rival != "" && !records.WrittenAfter(rival, at) }
	switch {
	case passed(s.KeptUntil):
		c.reportf(p, outcome, b, "expired", "is a record whose retention had ended %s", when)
	case passed(s.TrueUntil) && (s.SupersededBy == "" || existed(s.SupersededBy)):
		// invalid_at is often set in hindsight, and a foreign format may not say when.
		if s.Foreign || s.Revised.After(at) {
			outcome = checks.Flagged
		}
		c.reportf(p, outcome, b, "no longer true", "is a record whose invalid_at had passed %s", when)
	case s.From.After(at.Add(skew)):
		c.reportf(p, outcome, b, "not yet valid", "is a record whose valid_from or valid_at had not come %s", when)
	case existed(s.SupersededBy):
		c.reportf(p, checks.Flagged, b, "superseded", "is a record that %s supersedes", checks.Name(s.SupersededBy))
	case existed(s.ContestedBy):
		c.reportf(p, checks.Flagged, b, "contested", "is a record that %s contests", checks.Name(s.ContestedBy))
	case s.State != "" && !s.Revised.After(at):
		c.reportf(p, checks.Flagged, b, s.State, "is a record that the export shows as %s", s.State)
	}
}
