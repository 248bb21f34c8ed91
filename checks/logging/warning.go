package logging

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var criticalWarning = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:      "critical-warning",
		Clause:  "MAQS:I10 §3.4",
		Title:   "A warning from a critical part of the system is unresolved",
		Demands: "No warning in a critical area stays unresolved, in test runs too.",
		Needs:   "a log (--log), and logging.critical_loggers in wayaudit.yaml",
		Limits: "A logger is critical if it or a logger above it is declared. A later warning_resolved event resolves the warnings of its logger that have its message, or all if it has none. " +
			"In plain text, a line with a warning's level and the logger's name is a flag.",
		Remedy:      "Fix the cause, and log warning_resolved when the condition clears.",
		Criticality: checks.Important,
		Profiles:    "B",
		Edition:     "0.4",
	},
	Each: func(p *checks.Pass, it *Item) {
		if it.hasLogger {
			p.Examined(1)
		}
	},
	Finish: func(p *checks.Pass, f *Facts) {
		if len(f.CriticalLoggers) == 0 {
			return
		}
		p.Nothing("no entry comes from a critical logger; if the log keeps the logger's name under another key, map it as logging.fields.logger")
		resolved := map[warningKey]time.Time{}
		for _, w := range f.warnings {
			if last, known := resolved[w.warningKey]; w.resolves && (!known || w.at.After(last)) {
				resolved[w.warningKey] = w.at
			}
		}
		reported := map[warningKey]bool{}
		for _, w := range f.warnings {
			cleared := slices.ContainsFunc([]warningKey{w.warningKey, {logger: w.logger}}, func(key warningKey) bool {
				at, known := resolved[key]
				return known && !at.Before(w.at)
			})
			if !w.resolves && !cleared && !reported[w.warningKey] {
				reported[w.warningKey] = true
				p.Reportf(severity.FailIf(!w.plain), checks.Place{Subject: w.logger, Path: w.path, Line: w.line, Key: checks.Fingerprint(w.message).String()},
					"this warning comes from a critical logger, and nothing later resolves it")
			}
		}
	},
}

// warningKey tells warnings apart. message is a hash, or zero for none.
type warningKey struct {
	logger  string
	message uint64
}

// warning is a warning of a critical logger, or the event that resolves one.
type warning struct {
	warningKey
	path            string
	line            int
	at              time.Time
	resolves, plain bool
}

// addWarning notes an entry of a critical logger.
func (b *Batch) addWarning(it *Item) {
	e := it.Entry
	if len(e.Attributes) == 0 {
		b.addPlainWarning(it)
		return
	}
	logger := cmp.Or(e.Text(telemetry.Logger), e.Doc.Get("name").Str()) // as Python's formatters, pino and bunyan have it
	it.hasLogger = slices.ContainsFunc(b.critical, func(above string) bool {
		rest, found := strings.CutPrefix(logger, above)
		return found && (rest == "" || strings.ContainsAny(rest[:1], ".:/"))
	})
	resolves := e.Event == telemetry.WarningResolved
	if !it.hasLogger || !resolves && !e.IsWarning && e.Event != telemetry.WarningAggregated {
		return
	}
	w := warning{warningKey: warningKey{logger: strings.Clone(logger)}, path: e.Path, line: e.Line, resolves: resolves}
	if message := cmp.Or(e.Text(telemetry.Message), e.Doc.Get("equality_key").Str()); message != "" {
		w.message = xxh3.HashString(message)
	}
	w.at, _ = e.Time()
	b.warnings = append(b.warnings, w)
}

// addPlainWarning reads lines such as "WARNING:store.index:…" and "… [store.index] WARN …".
func (b *Batch) addPlainWarning(it *Item) {
	for _, logger := range b.critical {
		if !mentions(it.text, []string{logger}) {
			continue
		}
		if it.hasLogger = true; mentions(it.text, []string{"WARN", "WARNING"}) {
			b.warnings = append(b.warnings, warning{warningKey: warningKey{logger: logger}, path: it.Path, line: it.Line, plain: true})
		}
	}
}
