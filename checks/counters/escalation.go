package counters

import (
	"cmp"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

const (
	// grace is how long an escalation may take to reach the log once it is due.
	grace = time.Minute
	// ever stands for the schedule where none is known, so that any earlier escalation counts.
	ever = 50 * 365 * 24 * time.Hour
)

// raised reports whether an escalation is in force at the time of e.
func (f *Facts) raised(escalations []event, e event) bool {
	return anyWithin(escalations, e, cmp.Or(f.Escalation.schedule, ever), grace)
}

var missedEscalation = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "missed-escalation",
		Clause:      "MAQS:I12 MAQS:B5 §3.4",
		Title:       "A dependency keeps failing, and nobody is told, or not often enough",
		Demands:     "Once threshold failures of one signature fall in the window, they are escalated in the log, and again on the declared schedule for as long as that lasts.",
		Needs:       "a log with dependency_failure events (--log)",
		Limits:      "An escalation may lag by one minute. It is looked for in the log and in the alert sink. With no declaration the standard's defaults apply, and a breach is a flag.",
		Remedy:      "Count failures by dependency and error code, and log escalated at the threshold and on each repeat.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		p.Examined(len(f.Log.failures))
		b, escalations := &f.Escalation, grouped(f.Log.escalations, f.Alerts.escalations)
		for failures := range bySignature(f.Log.failures) {
			own := escalations[failures[0].signature]
			var late, unrepeated tally
			for i, failure := range failures {
				switch {
				case !b.window.holds(failures, i, b.threshold):
				case b.schedule == 0 && f.raised(own, failure):
					p.Limitf("whether escalations are repeated was not checked; declare counters.I12.repeat_schedule")
				case f.raised(own, failure):
				case len(own) == 0 || own[0].at > failure.at:
					late.add(failure)
				default:
					unrepeated.add(failure)
				}
			}
			name := f.Log.names[failures[0].signature].shown(p)
			if late.count > 0 && len(own) == 0 {
				p.Reportf(b.outcome(), late.first.place(Escalation, "never"), "failures of %q reach %s here, and are never escalated", name, b)
			} else if late.count > 0 {
				delay := time.Duration(own[0].at - late.first.at)
				p.Reportf(b.outcome(), late.first.place(Escalation, "late"), "failures of %q reach %s here, and are escalated only %s later", name, b, short(delay))
			}
			if unrepeated.count > 0 {
				p.Reportf(b.outcome(), unrepeated.first.place(Escalation, "not repeated"),
					"%q still fails here, and its last escalation is older than the schedule of %s", name, short(b.schedule))
			}
		}
	},
}

var haltAndEscalate = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "halt-and-escalation-due",
		Clause:      "MAQS:I11 MAQS:I12 §3.4",
		Title:       "The system should have both halted and alerted its owner, and did not",
		Demands:     "When both counters are at their thresholds, the halt prevails, and the owner still gets the escalation.",
		Needs:       "a log in which a restart loop and a failing dependency coincide (--log)",
		Limits:      "Sees that an escalation was logged, not who received it.",
		Remedy:      "Escalate first, then halt; never let one stand in for the other.",
		Criticality: checks.Critical,
	},
	Finish: func(p *checks.Pass, f *Facts) {
		var due []event
		halts, halted := f.halts(), map[event]bool{}
		for restarts := range bySignature(f.Log.restarts) {
			for restart, done := range f.dueHalts(restarts, halts) {
				due, halted[restart] = append(due, restart), done
			}
		}
		due = inOrder(due)
		outcome, escalations := checks.Flagged, grouped(f.Log.escalations, f.Alerts.escalations)
		if f.Recovery.declared && f.Escalation.declared {
			outcome = checks.Failed
		}
		for failures := range bySignature(f.Log.failures) {
			signature := failures[0].signature
			for _, restart := range f.coinciding(failures, due) {
				p.Examined(1)
				name, at := f.Log.names[signature].shown(p), event{restart.at, signature, restart.file, restart.line}
				if !halted[restart] {
					p.Reportf(outcome, at.moment(Recovery, "no halt"), "a halt is due while %q is failing; the system must halt, and does not", name)
				}
				if !f.raised(escalations[signature], restart) {
					p.Reportf(outcome, at.moment(Escalation, "no escalation"), "a halt is due while %q is failing, and the owner gets no escalation of it", name)
				}
			}
		}
	},
}

// coinciding returns the first of the due restarts in each stretch of time for which the failures are at their threshold.
func (f *Facts) coinciding(failures, due []event) (restarts []event) {
	b := &f.Escalation
	for i, failure := range failures {
		if !b.window.holds(failures, i, b.threshold) {
			continue
		}
		restart, ok := firstFrom(due, failure.at)
		if ok && restart.at < b.window.end(failures[i+1-b.threshold].at) && (len(restarts) == 0 || restarts[len(restarts)-1] != restart) {
			restarts = append(restarts, restart)
		}
	}
	return restarts
}
