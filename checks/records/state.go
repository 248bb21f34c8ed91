package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/lifecycle"
)

const legalHold = "legal_hold"

// state is a record's place in the lifecycle. Where the evidence gives a record
// two states, the later one in this list holds.
type state uint8

const (
	active state = iota
	stale
	inContest
	expired
	superseded
	archived
	unapproved
	deleted
)

var stateNames = [...]string{"active", "stale", "contested", "expired", "superseded", "archived", "unapproved", "deleted"}

func stateOf(name string) state {
	if name == "tombstone" || name == lifecycle.None {
		return deleted
	}
	return state(max(0, slices.Index(stateNames[:], name)))
}

// current reports whether the record is still the system's word on its matter, or was until it lapsed.
func (s state) current() bool { return s < superseded }

// ownState applies the temporal priority of §2.2 to what the record says of itself.
func ownState(rec *export.Record, now time.Time) state {
	s := active
	if rec.State != "" {
		s = stateOf(rec.State)
	}
	if rec.ContestedBy != "" {
		s = max(s, inContest)
	}
	if rec.InvalidatedBy != "" {
		s = max(s, superseded)
	}
	lapsed := func(t evidence.Time) bool { return t.Valid && t.Before(now) }
	if rec.RetentionMode != legalHold && (lapsed(rec.RetainedUntil()) || lapsed(rec.InvalidAt)) {
		s = max(s, expired)
	}
	return s
}

// order sorts the events, and gathers what they and the tombstones say was deleted.
func (x *Index) order(events []lifecycle.Event) {
	slices.SortStableFunc(events, func(a, b lifecycle.Event) int { return cmp.Or(cmp.Compare(a.Record, b.Record), a.At.Compare(b.At)) })
	x.events, x.latest, x.tombstoned = events, map[string]*lifecycle.Event{}, map[string]checks.Place{}
	for i := range events {
		x.latest[events[i].Record] = &events[i]
	}
	for id, event := range x.latest {
		if stateOf(event.To) == deleted {
			x.tombstoned[id] = placeOfEvent(event)
		}
	}
	for _, b := range x.batches {
		for _, t := range b.tombstones {
			if t.at.Subject != "" {
				x.tombstoned[t.at.Subject] = t.at
			}
		}
	}
}

// deriveStates adds what other records and the events say of each record.
func (x *Index) deriveStates() {
	for e := range x.edges(supersedes) {
		if e.dest != nil && e.dest != e.source {
			e.dest.state = max(e.dest.state, superseded)
		}
	}
	for id, event := range x.latest {
		// A record that is exported whole is live, whatever the events claim.
		if e, s := x.byID(id), stateOf(event.To); e != nil && s != deleted {
			e.state = max(e.state, s)
		}
	}
}

// reportStates states how many records are in each state.
func reportStates(p *checks.Pass, x *Index) {
	var counts [len(stateNames)]int
	var held, usable int
	for _, e := range x.records {
		if e.is(repeated) {
			continue
		}
		counts[e.state]++
		if e.is(onHold) {
			held++
		}
		if e.state <= stale && !e.is(outOfTime) {
			usable++
		}
	}
	var parts []string
	for s, n := range counts {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, stateNames[s]))
		}
	}
	if x.summary.Tombstones > 0 {
		parts = append(parts, fmt.Sprintf("%d tombstone", x.summary.Tombstones))
	}
	if len(parts) > 0 {
		p.Statef("states: %s; %d on legal hold; %d usable now", strings.Join(parts, ", "), held, usable)
	}
}

// isOutOfTime is the last step of the temporal priority: the record is not yet,
// or no longer, both kept and true. A legal hold keeps it and does not make it true.
func isOutOfTime(rec *export.Record, now time.Time) bool {
	pending := func(t evidence.Time) bool { return t.Valid && t.After(now) }
	return pending(rec.ValidFrom) || pending(rec.ValidAt) || rec.InvalidAt.Valid && !pending(rec.InvalidAt)
}

func placeOfEvent(event *lifecycle.Event) checks.Place {
	return checks.Place{Subject: event.Record, Path: event.Path, Line: event.Line, Key: event.At.UTC().Format(time.RFC3339Nano)}
}

var illegalTransition = rule{
	Check: checks.Check{
		ID:          "illegal-transition",
		Clause:      "Way:P3 §2.2",
		Title:       "A record changed state in a way that is not allowed",
		Demands:     "A record starts active, moves only along the transitions of §2.2, and each event starts where the last one ended.",
		Needs:       "lifecycle events (records.lifecycle_events in wayaudit.yaml)",
		Limits:      "Sees only the events supplied. The log may begin in the middle of a record's life.",
		Remedy:      "Refuse the transition in the store, or log the steps that are missing.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	absent: "no lifecycle events were supplied; name them under records.lifecycle_events in wayaudit.yaml",
	finish: func(p *checks.Pass, x *Index) {
		if len(x.events) == 0 {
			p.ProfileLacks("needs lifecycle events (records.lifecycle_events in wayaudit.yaml)")
		}
		reached := ""
		for i := range x.events {
			event := &x.events[i]
			if i == 0 || x.events[i-1].Record != event.Record {
				reached = ""
			}
			judgeEvent(p, event, reached)
			reached = event.To
		}
	},
}

// judgeEvent judges an event of a record whose previous event reached a state, or "".
func judgeEvent(p *checks.Pass, event *lifecycle.Event, reached string) {
	known := func(s string) bool { return s == "" || s == lifecycle.None || slices.Contains(p.Standard.States, s) }
	from, at := cmp.Or(event.From, reached), placeOfEvent(event)
	legal := from == "" || from == lifecycle.None && event.To == stateNames[active]
	for _, t := range p.Standard.Transitions {
		legal = legal || t.From == from && t.To == event.To
	}
	switch p.Examined(1); {
	case !known(event.From) || !known(event.To):
		p.Failf(at.As("unknown state"), "the event names a state that is not one of %s", strings.Join(p.Standard.States, ", "))
	case !known(reached):
	case reached != "" && from != reached:
		p.Failf(at.As("gap"), "the event leaves %s, but the record's previous event reached %s", from, reached)
	case !legal:
		p.Failf(at.As(from+" to "+event.To), "the lifecycle has no transition from %s to %s", from, event.To)
	}
}

var overdueContest = rule{
	Check: checks.Check{
		ID:          "overdue-contest",
		Clause:      "Way:P3 §2.3",
		Title:       "A contested record has waited too long for the operator",
		Demands:     "Under Profile B an operator rules on a contested record within 72 hours. This is a recommendation.",
		Needs:       "an export (--export) and --profile B",
		Limits:      "Without a lifecycle event, the contest is dated by the later of the contesting record and the record's own last change.",
		Remedy:      "Have the operator rule on the record, and add the ruling to its provenance.",
		Criticality: checks.Recommended,
	},
	absent: "no record is contested",
	finish: func(p *checks.Pass, x *Index) {
		if p.Profile.Letter != "B" {
			p.NotApplicable("only Profile B has an operator")
			return
		}
		judge := func(at checks.Place, since time.Time) {
			if p.Examined(1); p.Now.Sub(since) > p.Standard.OperatorSLA {
				p.Flagf(at, "contested since %s, longer than the %.0f hours in which an operator should rule", since.UTC().Format(time.RFC3339), p.Standard.OperatorSLA.Hours())
			}
		}
		for i := range x.events {
			event := &x.events[i]
			if e := x.byID(event.Record); x.latest[event.Record] == event && stateOf(event.To) == inContest && (e == nil || e.state == inContest) {
				judge(placeOfEvent(event), event.At)
			}
		}
		for e := range x.edges(contestedBy) {
			since := e.revised
			if e.dest != nil {
				since = max(since, e.dest.created)
			}
			if event := x.latest[x.id(e.source)]; e.source.state == inContest && since != noTime && (event == nil || stateOf(event.To) != inContest) {
				judge(x.place(e.source), instant(since))
			}
		}
	},
}
