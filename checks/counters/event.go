package counters

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// IncompleteEvent also sees the alert sink, where halt_alert belongs.
var IncompleteEvent = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "incomplete-counter-event",
		Clause:      "MAQS:I10 MAQS:I11 MAQS:I12 §3.4",
		Title:       "An event of a counter lacks its fields",
		Demands:     "warning_aggregated gives equality_key, count and window; halt_alert gives signature, count and root_cause_trace; escalated gives signature, count and schedule.",
		Needs:       "a log with the counters' events (--log)",
		Limits:      "An event without a time is a flag, and is left out of the replay.",
		Remedy:      "Write the named fields, or map your own names under logging.fields.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, e *telemetry.Entry) {
		name := e.Event
		switch name {
		case telemetry.WarningAggregated, telemetry.HaltAlert, telemetry.Escalated:
			if missing := e.Missing(p.Standard.Logging.EventFields[name]); len(missing) > 0 {
				at := checks.Place{Subject: name, Path: e.Path, Line: e.Line, Kind: "fields", Key: e.ID()}
				p.Failf(at, "%s lacks %s", name, strings.Join(missing, ", "))
			}
		case telemetry.Restart, telemetry.Halt, telemetry.DependencyFailure:
		default:
			if name = telemetry.Warning; !e.IsWarning {
				return
			}
		}
		p.Examined(1)
		if _, timed := e.Time(); !timed {
			at := checks.Place{Subject: name, Path: e.Path, Line: e.Line, Kind: "no time", Key: e.ID()}
			p.Flagf(at, "this %s has no time that can be read, so no window can count it", name)
		}
	},
}
