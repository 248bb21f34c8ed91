package assembly

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

const needsEvents = "the events of the alive cap (--log, or assembly.events in wayaudit.yaml)"

// Events lists the checks of the cap. E10 is a recommendation, so they only flag.
var Events = []checks.Stream[*telemetry.Entry, *History]{incompleteEvent, silentDenial, silentEviction, unauthorisedEviction, unescalatedDenials}

var incompleteEvent = checks.Stream[*telemetry.Entry, *History]{
	Check: checks.Check{
		ID:          "incomplete-cap-event",
		Clause:      "MAQS:E10 §2.4",
		Title:       "A logged event about the limit on protected records lacks fields",
		Demands:     "cap_overflow gives subject, scope, cap and attempted_id; eviction gives record_id and reason.",
		Needs:       needsEvents,
		Limits:      "Checks that the fields are there, not what they say.",
		Remedy:      "Write the named fields.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, e *telemetry.Entry) {
		p.Examined(1)
		fields := p.Standard.Logging.EventFields[e.Event]
		if e.Event == telemetry.ProtectionGranted || e.Event == telemetry.ProtectionDenied {
			fields = []string{"subject", "scope", "record_id"}
		}
		if missing := e.Missing(fields); len(missing) > 0 {
			p.Flagf(checks.Place{Subject: e.Event, Path: e.Path, Line: e.Line, Key: e.ID()}, "%s lacks %s", e.Event, strings.Join(missing, ", "))
		}
	},
}

var silentDenial = checks.Stream[*telemetry.Entry, *History]{
	Check: checks.Check{
		ID:          "silent-denial",
		Clause:      "MAQS:E10 MAQS:B5 §2.4",
		Title:       "A record was refused protection, and that was not logged",
		Demands:     "Each protection that the cap refuses is logged as cap_overflow.",
		Needs:       needsEvents,
		Limits:      "Sees a refusal only where the caller's side logs protection_denied.",
		Remedy:      "Log cap_overflow wherever the cap refuses.",
		Criticality: checks.Recommended,
	},
	Finish: func(p *checks.Pass, h *History) {
		attempts := h.grants + h.denials
		p.Examined(attempts)
		for _, e := range h.silentDenials {
			p.Flagf(e.place(""), "protection was denied, and no cap_overflow names this record")
		}
		overflows := h.denials + len(h.evictions) + len(h.displacing)
		switch {
		case h.grants > 0:
			p.Measure(checks.Metric{
				Name: "alive_cap_overflow_rate", Value: min(1, float64(overflows)/float64(attempts)), N: attempts,
				Definition: "share of requests for protection that met a full cap, and were denied or displaced another record",
			})
		case overflows > 0:
			p.Limitf("alive_cap_overflow_rate is not known, since no protection_granted event shows how many requests there were")
		}
	},
}

var silentEviction = checks.Stream[*telemetry.Entry, *History]{
	Check: checks.Check{
		ID:          "silent-eviction",
		Clause:      "MAQS:E10 MAQS:B5 §2.4",
		Title:       "More records are protected than the limit allows, and no eviction was logged",
		Demands:     "Each record that loses its protection is logged, even under evict_oldest.",
		Needs:       needsEvents + ", and records.alive_cap",
		Limits:      "Counts only the records that the events show to be protected, and cannot tell a silent eviction from a cap that is not enforced.",
		Remedy:      "Log eviction with the record's id and the reason, or deny the new protection.",
		Criticality: checks.Recommended,
	},
	Finish: func(p *checks.Pass, h *History) {
		if h.Size == nil {
			return
		}
		p.Examined(h.grants)
		for _, e := range h.displacing {
			p.Flagf(e.place(""), "this record was protected with the cap of %d already reached, and no eviction says which record gave way", *h.Size)
		}
	},
}

var unauthorisedEviction = checks.Stream[*telemetry.Entry, *History]{
	Check: checks.Check{
		ID:          "eviction-without-opt-in",
		Clause:      "MAQS:E10 §2.4",
		Title:       "A protected record was evicted by a system that did not opt in",
		Demands:     "A full cap denies new protection. Only a system that declares overflow: evict_oldest may evict.",
		Needs:       needsEvents,
		Limits:      "Does not verify that the oldest record was the one to go.",
		Remedy:      "Deny the new protection, or declare assembly.overflow: evict_oldest.",
		Criticality: checks.Recommended,
	},
	Finish: func(p *checks.Pass, h *History) {
		p.Examined(h.events)
		for _, e := range h.evictions {
			if !h.Evicts {
				p.Flagf(e.place(""), "this record was evicted, and assembly.overflow is not evict_oldest")
			}
		}
	},
}

var unescalatedDenials = checks.Stream[*telemetry.Entry, *History]{
	Check: checks.Check{
		ID:          "unescalated-denials",
		Clause:      "MAQS:E10 §2.4",
		Title:       "Protection was refused several times in a row, and the owner was not told",
		Demands:     "A system with a cap declares escalate_after_denials, and tells the owner after that many denials in a row.",
		Needs:       needsEvents,
		Limits:      "Denials are counted for each subject and scope, and a grant ends the run.",
		Remedy:      "Declare records.escalate_after_denials, and log cap_escalated when it is reached.",
		Criticality: checks.Recommended,
	},
	Finish: func(p *checks.Pass, h *History) {
		p.Examined(h.events)
		if h.EscalateAfter == 0 && (h.Size != nil || h.denials > 0) {
			p.Examined(1)
			p.Flagf(checks.Place{Subject: "escalate_after_denials", Path: h.Path, Kind: "undeclared"}, "the system has a cap, and escalate_after_denials has no default")
		}
		for _, e := range h.unescalated {
			p.Flagf(e.place("never escalated"), "this is denial %d in a row for one subject and scope, and no cap_escalated follows", h.EscalateAfter)
		}
	},
}
