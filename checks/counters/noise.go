package counters

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var repeatedWarning = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "unaggregated-warning",
		Clause:      "MAQS:I10 §3.4",
		Title:       "A repeated warning is logged each time, and not summed up",
		Demands:     "Once a warning has come threshold times in the window, it is counted in one entry and no longer emitted by itself.",
		Needs:       "a log in JSON with warnings (--log)",
		Limits:      "Warnings that differ in a number or an id are different, unless the equality key says otherwise. With no declaration the standard's defaults apply, and a breach is a flag.",
		Remedy:      "Put a counter in front of the logger that writes one warning_aggregated event for each window.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		p.Examined(len(f.Log.warnings) + f.Log.aggregates)
		if keyless := f.Log.keyless; len(keyless) > 0 {
			p.Flagf(keyless[0].place(Noise, "no key"), "%d warnings lack %s and cannot be counted; map it under logging.fields, or correct counters.I10.key",
				len(keyless), checks.Name(strings.Join(f.Noise.key, " and ")))
		}
		for warnings := range bySignature(f.Log.warnings) {
			var excess tally
			for i, warning := range warnings {
				if f.Noise.window.holds(warnings, i, f.Noise.threshold+1) {
					excess.add(warning)
				}
			}
			if excess.count > 0 {
				p.Reportf(f.Noise.outcome(), excess.first.place(Noise, ""), "this warning is still logged each time past %s (%d of its %d occurrences)", &f.Noise, excess.count, len(warnings))
			}
		}
	},
}

// tally counts breaches and keeps the first.
type tally struct {
	count int
	first event
}

func (t *tally) add(e event) {
	if t.count++; t.count == 1 {
		t.first = e
	}
}

var falseSuccess = checks.Stream[*telemetry.Entry, *Facts]{
	Check: checks.Check{
		ID:          "success-without-work",
		Clause:      "MAQS:I10 MAQS:B5 §3.4",
		Title:       "Success is claimed for work that was not done",
		Demands:     "A claim of success has its side effect in the declared work sink.",
		Needs:       "a log with success events (--log), and counters.I10.work_sink in wayaudit.yaml",
		Limits:      "Claims are matched one by one only where they and the sink have work_id; otherwise any entry in the sink will do.",
		Remedy:      "Report success only after the work is recorded.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		claims := f.Log.claims
		switch {
		case len(claims) == 0:
		case f.Work.State == Undeclared || f.Work.State == OutOfReach:
			p.Lacks("success is claimed; name a file or folder that this audit may read in counters.I10.work_sink")
		case f.Work.Entries == len(f.Work.claims): // claims that were copied to the sink are no work
			p.Examined(len(claims))
			p.Failf(checks.Place{Subject: Noise, Path: claims[0].file.Path, Line: claims[0].line, Kind: "empty sink"},
				"success is claimed (%d in all), and the work sink records no work", len(claims))
		default:
			p.Examined(len(claims))
			for _, claim := range claims {
				if claim.signature != 0 && len(f.Work.WorkIDs) > 0 && !f.Work.WorkIDs[claim.signature] {
					p.Failf(claim.place(Noise, "unrecorded"), "success is claimed for a work_id that the work sink does not have")
				}
			}
		}
	},
}
