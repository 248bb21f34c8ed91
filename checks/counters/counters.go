// Package counters checks the class counters of I10 to I12: first their
// declarations, then a replay of the log through their windows.
package counters

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// The counters, by the clause that owns each.
const (
	Noise      = "I10"
	Recovery   = "I11"
	Escalation = "I12"
)

// Replay lists the checks of the log.
var Replay = []checks.Stream[*telemetry.Entry, *Facts]{
	IncompleteEvent, repeatedWarning, falseSuccess,
	undiagnosedRestart, restartLoop, lostAlert,
	missedEscalation, haltAndEscalate,
}

// Facts is what the replay concludes from.
type Facts struct {
	Budgets
	// Log has the events of the logs, and Alerts and Work those of the two sinks.
	Log          Events
	Alerts, Work Sink
}

// Sink is a place that must outlive the process, and what was read from it.
type Sink struct {
	State SinkState
	Events
	// Entries counts all that it holds, and Text says that some of it is not JSON.
	Entries int
	Text    bool
	// WorkIDs has the hash of each work_id.
	WorkIDs map[uint64]bool
}

// SinkState says whether a sink could be read.
type SinkState int

// The states.
const (
	// Undeclared is also the state of a sink that keeps nothing, such as stderr.
	Undeclared SinkState = iota
	// Absent is a sink whose file does not exist.
	Absent
	// OutOfReach is a sink that may be sound, and that this audit cannot read.
	OutOfReach
	Read
)

// event is what is kept of an entry: nothing of its text.
type event struct {
	at int64 // Unix nanoseconds
	// signature is the hash of the equality key's value, or zero if the event names none.
	signature uint64
	file      *telemetry.File
	line      int
}

func (e event) place(counter, kind string) checks.Place {
	return checks.Place{Subject: counter, Path: e.file.Path, Line: e.line, Kind: kind, Key: strconv.FormatUint(e.signature, 36)}
}

// moment is the place of an event that is told from its like by its time.
func (e event) moment(counter, kind string) checks.Place {
	at := e.place(counter, kind)
	at.Key += " " + strconv.FormatInt(e.at, 36)
	return at
}

// compareEvents orders by time, and events of one instant as their file does.
func compareEvents(a, b event) int {
	if a.at != b.at {
		return cmp.Compare(a.at, b.at)
	}
	return cmp.Or(strings.Compare(a.file.Path, b.file.Path), cmp.Compare(a.line, b.line))
}

// Events holds the events that the counters count, by kind.
type Events struct {
	warnings, claims        []event
	restarts, halts, alerts []event
	failures, escalations   []event
	// keyless are the warnings that have no value for the equality key.
	keyless []event
	// aggregates and diagnosed count the warnings and restarts that no window takes.
	aggregates, diagnosed int
	// names spells the signatures of dependency failures.
	names map[uint64]failing
}

// Add takes an entry, if it is an event of a counter. One without a time cannot be placed in a window.
func (ev *Events) Add(e *telemetry.Entry, b *Budgets) {
	var list *[]event
	var signature uint64
	switch e.Event {
	case telemetry.Success:
		ev.claims = append(ev.claims, event{0, hash(e.Text(telemetry.WorkID)), e.File, e.Line})
	case telemetry.WarningAggregated:
		ev.aggregates++
	case telemetry.Restart:
		if isDiagnosed(e) {
			ev.diagnosed++
		} else {
			list, signature = &ev.restarts, hash(words(b.Recovery.signature(e)))
		}
	case telemetry.Halt:
		list, signature = &ev.halts, hash(words(b.Recovery.signature(e)))
	case telemetry.HaltAlert:
		list, signature = &ev.alerts, hash(words(b.Recovery.signature(e)))
	case telemetry.Escalated:
		list, signature = &ev.escalations, hash(words(b.Escalation.signature(e)))
	case telemetry.DependencyFailure:
		list, signature = &ev.failures, hash(words(b.Escalation.signature(e)))
		// Not the signature: a key may name free text, and a URL cut into words could not be masked.
		ev.name(signature, failing{e.Text(telemetry.Dependency), e.Text(telemetry.ErrorCode)})
	default:
		if !e.IsWarning {
			return
		}
		if count, _ := strconv.Atoi(e.Text(telemetry.Count)); count > 1 {
			ev.aggregates++
		} else if signature = hash(strings.TrimSpace(b.Noise.warning(e))); signature != 0 {
			list = &ev.warnings
		} else {
			ev.keyless = append(ev.keyless, event{file: e.File, line: e.Line})
		}
	}
	if at, ok := e.Time(); ok && list != nil {
		*list = append(*list, event{at.UnixNano(), signature, e.File, e.Line})
	}
}

// Merge adds later events.
func (ev *Events) Merge(from *Events) {
	ev.warnings, ev.claims = append(ev.warnings, from.warnings...), append(ev.claims, from.claims...)
	ev.restarts, ev.halts, ev.alerts = append(ev.restarts, from.restarts...), append(ev.halts, from.halts...), append(ev.alerts, from.alerts...)
	ev.failures, ev.escalations = append(ev.failures, from.failures...), append(ev.escalations, from.escalations...)
	ev.keyless = append(ev.keyless, from.keyless...)
	ev.aggregates += from.aggregates
	ev.diagnosed += from.diagnosed
	for signature, name := range from.names {
		ev.name(signature, name)
	}
}

// failing names a failure as the log does.
type failing struct{ dependency, code string }

// shown takes the two apart, since an error code can be a whole complaint with the user's text in it.
func (f failing) shown(p *checks.Pass) string {
	return cmp.Or(strings.TrimSpace(p.Shown(f.dependency)+" "+p.Shown(f.code)), "an unnamed dependency")
}

func (ev *Events) name(signature uint64, name failing) {
	if ev.names == nil {
		ev.names = map[uint64]failing{}
	}
	if _, known := ev.names[signature]; !known {
		ev.names[signature] = failing{strings.Clone(name.dependency), strings.Clone(name.code)}
	}
}

// NeedsAlerts reports whether the replay has any use for the alert sink.
func (ev *Events) NeedsAlerts() bool {
	return len(ev.restarts)+len(ev.halts)+len(ev.alerts)+len(ev.failures) > 0
}

// NeedsWork reports whether the replay has any use for the work sink.
func (ev *Events) NeedsWork() bool { return len(ev.claims) > 0 }

// Add takes an entry of the sink.
func (s *Sink) Add(e *telemetry.Entry, b *Budgets) {
	if e.Fault != nil || e.Kind == telemetry.Frame {
		return
	}
	s.Entries++
	s.Text = s.Text || !e.Doc.Exists()
	s.Events.Add(e, b)
	if id := e.Text(telemetry.WorkID); id != "" && e.Event != telemetry.Success {
		s.record(hash(id))
	}
}

// Merge adds a later part of the sink.
func (s *Sink) Merge(from *Sink) {
	s.Entries, s.Text = s.Entries+from.Entries, s.Text || from.Text
	s.Events.Merge(&from.Events)
	for id := range from.WorkIDs {
		s.record(id)
	}
}

func (s *Sink) record(work uint64) {
	if s.WorkIDs == nil {
		s.WorkIDs = map[uint64]bool{}
	}
	s.WorkIDs[work] = true
}

func isDiagnosed(e *telemetry.Entry) bool {
	switch strings.ToLower(strings.TrimSpace(e.Text(telemetry.Diagnosis))) {
	case "", "false", "unknown", "none", "n/a", "{}", "[]":
		return false
	}
	return true
}

func hash(text string) uint64 {
	if text == "" {
		return 0
	}
	return xxh3.HashString(text)
}

// words drops what joins and labels the parts of a signature, so that "db:503", ["db", 503] and "db code=503" are one.
func words(text string) string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`:+|/,;"[]()`, r) })
	for i, part := range parts {
		if _, value, labelled := strings.Cut(part, "="); labelled && value != "" {
			parts[i] = value
		}
	}
	return strings.Join(parts, " ")
}

// inOrder returns the events of all the lists by time.
func inOrder(lists ...[]event) []event {
	all := slices.Concat(lists...)
	slices.SortFunc(all, compareEvents)
	return all
}

// firstFrom returns the first of the ordered events that is not before t.
func firstFrom(events []event, t int64) (event, bool) {
	i, _ := slices.BinarySearchFunc(events, t, func(e event, t int64) int { return cmp.Compare(e.at, t) })
	if i == len(events) {
		return event{}, false
	}
	return events[i], true
}

// anyWithin reports whether one of the ordered events lies from before the time of e to after it.
func anyWithin(events []event, e event, before, after time.Duration) bool {
	first, ok := firstFrom(events, e.at-int64(before))
	return ok && first.at-e.at <= int64(after)
}
