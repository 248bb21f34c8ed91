package logging

import (
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

const needsAppeals = "a log with appeal_opened and appeal_resolved events (--log)"

var overridingAppeal = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "overriding-appeal",
		Clause:      "Way:P2 §2.2 §2.3",
		Title:       "An operator overruled the policy broker, and the record's history does not say so",
		Demands:     "An operator's ruling is added to the record's provenance, and never replaces the broker's entry.",
		Needs:       needsAppeals,
		Limits:      "Trusts the log that provenance was appended. A ruling that upholds the broker and appends nothing is a flag in edition 0.3, and fails from 0.4 on.",
		Remedy:      "Append each ruling to the record's history, and log a changed decision under a new decision_id.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *Item) {
		if it.Event != telemetry.AppealResolved {
			return
		}
		p.Examined(1)
		if !isAppended(it.Entry) {
			upheld := slices.Contains([]string{"upheld", "confirmed"}, strings.ToLower(it.Text(telemetry.Outcome)))
			p.Reportf(severity.FailIf(!upheld || len(p.Standard.Rules.OperatorActions) > 0), place(it.Entry, it.Text(telemetry.AppealID), "not appended"), "the ruling does not say that it was appended to the provenance")
		}
	},
	Finish: func(p *checks.Pass, f *Facts) {
		for _, d := range f.appeals.rewritten {
			p.Examined(1)
			p.Failf(checks.Place{Subject: d.id, Path: d.path, Line: d.line, Kind: "rewritten"}, "this decision_id was logged before with another decision")
		}
	},
}

var overdueAppeal = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "overdue-appeal",
		Clause:      "§2.3",
		Title:       "An appeal waited too long for the operator",
		Demands:     "An operator rules on an appeal within 72 hours. The standard recommends this.",
		Needs:       needsAppeals,
		Limits:      "An open appeal is timed to the audit's clock, so a log that ends early makes it look late.",
		Remedy:      "Rule on the appeal, and alert the operator before the time is up.",
		Criticality: checks.Recommended,
	},
	Finish: func(p *checks.Pass, f *Facts) {
		rulings := map[string][]time.Time{}
		for _, a := range f.appeals.steps {
			if a.resolved {
				rulings[a.id] = append(rulings[a.id], a.at)
			}
		}
		for _, times := range rulings {
			slices.SortFunc(times, time.Time.Compare)
		}
		for _, a := range f.appeals.steps {
			at := checks.Place{Subject: a.id, Path: a.path, Line: a.line}
			if a.id == "" || a.at.IsZero() {
				p.Flagf(at.As("untimed"), "this event lacks appeal_id or a time, so its appeal cannot be timed")
			} else if !a.resolved {
				timeAppeal(p, at, a.at, rulings[a.id])
			}
		}
	},
}

func timeAppeal(p *checks.Pass, at checks.Place, opened time.Time, rulings []time.Time) {
	p.Examined(1)
	end, kind := p.Now, "still open"
	if i, _ := slices.BinarySearchFunc(rulings, opened, time.Time.Compare); i < len(rulings) {
		end, kind = rulings[i], "resolved"
	}
	if wait := end.Sub(opened); wait > p.Standard.OperatorSLA {
		p.Flagf(at.As(kind), "%s after %.1f hours; the standard recommends at most %g", kind, wait.Hours(), p.Standard.OperatorSLA.Hours())
	}
}

// appeals is what is kept of the broker's decisions and of the appeals against them.
type appeals struct {
	steps   []appealStep
	actions []operatorAction
	// decisions are those of a batch. Merging keeps only hashes of them, and those that contradict an earlier one.
	decisions, rewritten []decision
	decided              map[uint64]uint32
}

type appealStep struct {
	id, path string
	line     int
	at       time.Time
	resolved bool
	// record is the one contested, and assignee the operator to whom it was escalated.
	record, assignee string
}

type decision struct {
	id, path string
	line     int
	verdict  uint32
}

func (a *appeals) add(e *telemetry.Entry) {
	switch {
	case e.Event == telemetry.AppealOpened || e.Event == telemetry.AppealResolved:
		at, _ := e.Time()
		a.steps = append(a.steps, appealStep{strings.Clone(e.Text(telemetry.AppealID)), e.Path, e.Line, at, e.Event == telemetry.AppealResolved,
			strings.Clone(e.Text(telemetry.RecordID)), strings.Clone(e.Text(telemetry.Assignee))})
	case e.Event == telemetry.OperatorAction:
		a.actions = append(a.actions, newOperatorAction(e))
	// A pending decision is meant to be followed by another.
	case e.Has.Has(telemetry.DecisionID) && e.Has.Has(telemetry.Decision) && e.Text(telemetry.Decision) != "PENDING_APPROVAL":
		a.decisions = append(a.decisions, decision{e.Text(telemetry.DecisionID), e.Path, e.Line, uint32(xxh3.HashString(e.Text(telemetry.Decision)))})
	}
}

func (a *appeals) merge(from *appeals) {
	a.steps, a.actions = append(a.steps, from.steps...), append(a.actions, from.actions...)
	if a.decided == nil {
		a.decided = map[uint64]uint32{}
	}
	for _, d := range from.decisions {
		id := xxh3.HashString(d.id)
		if earlier, known := a.decided[id]; known && earlier != d.verdict {
			d.id = strings.Clone(d.id)
			a.rewritten = append(a.rewritten, d)
		}
		a.decided[id] = d.verdict
	}
}
