package assembly

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// Cap is what the system declares about its cap on protected records.
type Cap struct {
	// Path is where it is declared.
	Path string
	// Size is nil if it is not declared.
	Size *int
	// Evicts is the opt-in to evict_oldest.
	Evicts bool
	// EscalateAfter is zero if it is not declared.
	EscalateAfter int
}

// CapEvent is what is kept of an event of the cap.
type CapEvent struct {
	name, record string
	pool         poolKey
	at           int64
	path         string
	line         int
}

// poolKey names the records that share a cap.
type poolKey struct{ subject, scope string }

// NewCapEvent reads an entry, if it is an event of the cap.
func NewCapEvent(e *telemetry.Entry) (CapEvent, bool) {
	switch e.Event {
	case telemetry.ProtectionGranted, telemetry.ProtectionDenied, telemetry.ProtectionReleased,
		telemetry.CapOverflow, telemetry.Eviction, telemetry.CapEscalated:
	default:
		return CapEvent{}, false
	}
	event := CapEvent{
		name: strings.Clone(e.Event), record: strings.Clone(cmp.Or(e.Text(telemetry.AttemptedID), e.Text(telemetry.RecordID))),
		pool: poolKey{strings.Clone(e.Text(telemetry.Subject)), strings.Clone(e.Text(telemetry.Scope))}, path: e.Path, line: e.Line,
	}
	if e.Event == telemetry.Eviction { // it may also name the record that took the place
		event.record = strings.Clone(e.Text(telemetry.RecordID))
	}
	if at, ok := e.Time(); ok {
		event.at = at.UnixNano()
	}
	return event, true
}

func (e CapEvent) place(kind string) checks.Place {
	return checks.Place{Subject: e.record, Path: e.path, Line: e.line, Kind: kind, Key: e.pool.subject + "\x00" + e.pool.scope}
}

// History is what the events of the cap show.
type History struct {
	Cap
	events          int
	grants, denials int
	evictions       []CapEvent
	// silentDenials have no cap_overflow. displacing are grants past the cap with no eviction.
	silentDenials, displacing []CapEvent
	// unescalated are the denials that made a run long enough to be escalated, which it never was.
	unescalated []CapEvent
}

// pool is the state of one subject in one scope.
type pool struct {
	alive int
	// over is the grant that took the pool past the cap, while no eviction has answered it.
	over *CapEvent
	// run counts the denials since the last grant, and due is the one that calls for an escalation.
	run int
	due *CapEvent
}

// Replay follows the events in order of time, or of input if any has no time.
func Replay(c Cap, events []CapEvent) *History {
	if !slices.ContainsFunc(events, func(e CapEvent) bool { return e.at == 0 }) {
		slices.SortStableFunc(events, func(a, b CapEvent) int { return cmp.Compare(a.at, b.at) })
	}
	r := replay{History: &History{Cap: c, events: len(events)}, pools: map[poolKey]*pool{}, holders: map[string]*pool{}, overflows: map[string]int{}}
	for _, e := range events {
		if e.name == telemetry.CapOverflow {
			r.overflows[e.record]++
		}
	}
	for i := range events {
		r.step(&events[i])
	}
	for _, p := range r.order {
		r.settle(p)
	}
	return r.History
}

type replay struct {
	*History
	pools map[poolKey]*pool
	order []*pool
	// holders has the pool of each protected record.
	holders map[string]*pool
	// overflows counts, by record, the cap_overflow events that no denial has claimed.
	overflows map[string]int
}

func (r *replay) step(e *CapEvent) {
	p := r.pools[e.pool]
	if p == nil {
		p = new(pool)
		r.pools[e.pool], r.order = p, append(r.order, p)
	}
	switch e.name {
	case telemetry.ProtectionGranted:
		r.grant(p, e)
	case telemetry.ProtectionDenied:
		if r.overflows[e.record] > 0 {
			r.overflows[e.record]--
		} else {
			r.silentDenials = append(r.silentDenials, *e)
			r.deny(p, e)
		}
	case telemetry.CapOverflow:
		if !r.Evicts { // otherwise it only announces an eviction
			r.deny(p, e)
		}
	case telemetry.Eviction:
		r.evictions = append(r.evictions, *e)
		holder := cmp.Or(r.holders[e.record], p)
		holder.over = nil
		r.release(e.record)
	case telemetry.ProtectionReleased:
		r.release(e.record)
	case telemetry.CapEscalated:
		p.due = nil
	}
}

func (r *replay) grant(p *pool, e *CapEvent) {
	r.grants++
	r.settle(p)
	if p.run = 0; r.holders[e.record] == nil {
		r.holders[e.record] = p
		p.alive++
	}
	if r.Size != nil && p.alive > *r.Size {
		p.alive, p.over = *r.Size+1, e
	}
}

func (r *replay) deny(p *pool, e *CapEvent) {
	r.denials++
	if p.run++; p.run == r.EscalateAfter {
		p.due = e
	}
}

func (r *replay) release(record string) {
	if p := r.holders[record]; p != nil {
		p.alive--
		delete(r.holders, record)
	}
}

// settle concludes what a pool left open, at its next grant or at the end.
func (r *replay) settle(p *pool) {
	if p.over != nil {
		r.displacing = append(r.displacing, *p.over)
		p.alive--
	}
	if p.due != nil {
		r.unescalated = append(r.unescalated, *p.due)
	}
	p.over, p.due = nil, nil
}
