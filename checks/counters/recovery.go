package counters

import (
	"iter"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

const needsRestarts = "a log with restart events (--log)"

var undiagnosedRestart = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "undiagnosed-restart",
		Clause:      "MAQS:I11 §3.4",
		Title:       "An automatic restart has no diagnosis",
		Demands:     "Each automatic restart comes with a trace of its root cause.",
		Needs:       needsRestarts,
		Limits:      "A flag, since the standard lets a few such restarts pass before the halt; restart-loop judges that. Any text counts as a diagnosis.",
		Remedy:      "Have the supervisor log root_cause_trace with each restart.",
		Criticality: checks.Important,
	},
	Finish: func(p *checks.Pass, f *Facts) {
		p.Examined(len(f.Log.restarts) + f.Log.diagnosed)
		for restarts := range bySignature(f.Log.restarts) {
			p.Flagf(restarts[0].place(Recovery, ""), "this restart has no root_cause_trace (%d with its signature)", len(restarts))
		}
	},
}

var restartLoop = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "restart-loop",
		Clause:      "MAQS:I11 §3.4",
		Title:       "Restarts go on without a diagnosis and without a halt",
		Demands:     "Once threshold undiagnosed restarts of one signature fall in the window, the system halts and alerts.",
		Needs:       needsRestarts,
		Limits:      "The halt must come before the next such restart, and a log that ends before it fails. With no declaration the standard's defaults apply, and a breach is a flag.",
		Remedy:      "Give the supervisor a restart limit, and log halt when it is reached.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		p.Examined(len(f.Log.restarts) + f.Log.diagnosed)
		halts := f.halts()
		for restarts := range bySignature(f.Log.restarts) {
			var unhalted tally
			for restart, halted := range f.dueHalts(restarts, halts) {
				if !halted {
					unhalted.add(restart)
				}
			}
			if unhalted.count > 0 {
				p.Reportf(f.Recovery.outcome(), unhalted.first.place(Recovery, ""),
					"undiagnosed restarts reach %s here, and no halt follows (%d of %d restarts)", &f.Recovery, unhalted.count, len(restarts))
			}
		}
	},
}

// halts returns every sign of a halt, in order. A halt stops the process, so its signature does not matter.
func (f *Facts) halts() []event { return inOrder(f.Log.halts, f.Log.alerts, f.Alerts.alerts) }

// dueHalts yields the restarts of one signature that reach the threshold, and whether a halt came before the next.
func (f *Facts) dueHalts(restarts, halts []event) iter.Seq2[event, bool] {
	return func(yield func(event, bool) bool) {
		for i, restart := range restarts {
			if !f.Recovery.window.holds(restarts, i, f.Recovery.threshold) {
				continue
			}
			halt, halted := firstFrom(halts, restart.at)
			if i+1 < len(restarts) {
				halted = halted && compareEvents(halt, restarts[i+1]) < 0
			}
			if !yield(restart, halted) {
				return
			}
		}
	}
}

var lostAlert = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "halt-without-alert",
		Clause:      "MAQS:I11 MAQS:B5 §3.4",
		Title:       "The system halted, and left no alert that can be read",
		Demands:     "Each halt leaves an alert in the declared sink, which can be read after the process has ended. Standard error and an exit code are no sink.",
		Needs:       "a log with halt events (--log), and counters.I11.alert_sink in wayaudit.yaml",
		Limits:      "The alert is a halt_alert event within one window of the halt. A sink such as syslog must first be exported as JSON.",
		Remedy:      "Append halt_alert to the sink, and flush it, before the process stops.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		halts := inOrder(f.Log.halts)
		if len(halts) == 0 {
			halts = inOrder(f.Log.alerts)
		}
		if len(halts) > 0 && (f.Alerts.State == OutOfReach || f.Alerts.Text && len(f.Alerts.alerts) == 0) {
			p.Lacks("the system halted; export its alert sink as JSON Lines, and name that file in counters.I11.alert_sink")
			return
		}
		alerts := grouped(f.Alerts.alerts)
		for _, halt := range halts {
			p.Examined(1)
			switch {
			case f.Alerts.State == Undeclared:
				p.Reportf(f.Recovery.outcome(), halt.moment(Recovery, "no sink"), "the system halted, and declares no alert sink that outlives it")
			case f.Alerts.State == Absent:
				p.Failf(halt.moment(Recovery, "no sink"), "the system halted, and its declared alert sink does not exist")
			case !f.takeAlert(alerts, halt):
				p.Failf(halt.moment(Recovery, "no alert"), "the system halted, and its alert sink has no halt_alert for that")
			}
		}
	},
}

// takeAlert uses up the earliest alert that can be this halt's. Halts must come in order.
func (f *Facts) takeAlert(alerts map[uint64][]event, halt event) bool {
	signatures := []uint64{halt.signature, 0}
	if halt.signature == 0 {
		signatures = slices.Sorted(maps.Keys(alerts))
	}
	reach := int64(f.Recovery.window.size)
	for _, signature := range signatures {
		rest := alerts[signature]
		for len(rest) > 0 && rest[0].at < halt.at-reach {
			rest = rest[1:]
		}
		if alerts[signature] = rest; len(rest) == 0 {
			delete(alerts, signature)
		} else if rest[0].at-halt.at <= reach {
			alerts[signature] = rest[1:]
			return true
		}
	}
	return false
}
