package counters

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
)

// Declared holds the declarations by counter: Noise, Recovery and Escalation.
type Declared map[string]declaration.Counter

// Declarations lists the checks that need no log.
var Declarations = []checks.Rule[Declared]{invalidDeclaration, undeclaredValue}

const needsDeclarations = "the counters' declarations (counters in wayaudit.yaml, or " + declaration.CountersFile + ")"

var invalidDeclaration = checks.Rule[Declared]{
	Check: checks.Check{
		ID:          "invalid-counter",
		Clause:      "MAQS:I10 MAQS:I11 MAQS:I12 §3.4",
		Title:       "A counter of repeated faults lacks a valid threshold, window, action or key",
		Demands:     "Each counter declares a threshold, a window with its type and size, and an action, each by itself; and the key by which two events are the same.",
		Needs:       needsDeclarations,
		Limits:      "Judges the declaration, not the code. A window with no type is a sliding one.",
		Remedy:      "Write threshold, window: {type, size}, key and action, as docs/reference/logs.md shows.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, declared Declared) {
		eachDeclared(p, declared, func(id string, c declaration.Counter) {
			fail := func(kind, format string, args ...any) {
				p.Failf(checks.Place{Subject: id, Path: c.Path, Kind: kind}, format, args...)
			}
			if parseThreshold(c.Threshold) == 0 {
				fail("threshold", "threshold must be a whole number above 0, with nothing joined to it")
			}
			switch {
			case c.GluedWindow != "":
				fail("window", "window is one value; it must give its type and its size apart")
			case parseDuration(c.WindowSize) == 0:
				fail("window", "window.size must be a duration, such as 90s, 5m or 1h")
			case c.WindowType != "" && !slices.Contains(p.Standard.WindowTypes, c.WindowType):
				fail("window", "window.type must be %s", strings.Join(p.Standard.WindowTypes, " or "))
			}
			if strings.Trim(c.Key, "+ \t") == "" {
				fail("key", "there is no equality key, so nothing says when two events are the same")
			}
			if allowed := actions(p, id); !slices.Contains(allowed, strings.ReplaceAll(c.Action, " ", "")) {
				fail("action", "action must be %s", strings.Join(allowed, " or "))
			}
		})
	},
}

// actions lists what a counter may do at its threshold. The text of I10 allows two more than its default.
func actions(p *checks.Pass, id string) []string {
	allowed := []string{p.Standard.Counters[id].Action}
	if id == Noise {
		allowed = append(allowed, "deduplicate", "escalate")
	}
	return allowed
}

var undeclaredValue = checks.Rule[Declared]{
	Check: checks.Check{
		ID:          "undeclared-counter-value",
		Clause:      "MAQS:I10 MAQS:I11 MAQS:I12 MAQS:B5 §3.4",
		Title:       "A counter lacks a value that has no default",
		Demands:     "I10 declares a work sink, I11 an alert sink that outlives the process, and I12 the schedule on which an escalation is repeated.",
		Needs:       needsDeclarations,
		Limits:      "The format of " + declaration.CountersFile + " has no place for these values, so a counter declared only there is a flag.",
		Remedy:      "Add work_sink, alert_sink and repeat_schedule under counters in wayaudit.yaml.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, declared Declared) {
		eachDeclared(p, declared, func(id string, c declaration.Counter) {
			name, value := "work_sink", c.WorkSink
			switch id {
			case Recovery:
				name, value = "alert_sink", c.AlertSink
			case Escalation:
				name, value = "repeat_schedule", c.RepeatSchedule
			}
			switch at := (checks.Place{Subject: id, Path: c.Path, Kind: name}); {
			case value == "" && c.Item:
				p.Flagf(at, "%s has no default, and this file does not give it; declare counters.%s.%[1]s in wayaudit.yaml", name, id)
				p.Lacks("needs counters.%s.%s in wayaudit.yaml", id, name)
			case value == "":
				p.Failf(at, "%s has no default and must be declared", name)
			case id == Escalation && parseSchedule(value) == 0:
				p.Failf(at, "repeat_schedule must be the longest time between two escalations, such as 30m or 1d")
			case id != Escalation && KeepsNothing(value):
				p.Failf(at, "%s keeps nothing: it cannot be read once the process has ended", name)
			}
		})
	},
}

func eachDeclared(p *checks.Pass, declared Declared, judge func(id string, c declaration.Counter)) {
	for _, id := range []string{Noise, Recovery, Escalation} {
		if c, ok := declared[id]; ok {
			p.Examined(1)
			judge(id, c)
		} else if len(declared) > 0 {
			p.Lacks("needs a declaration of %s too (counters.%[1]s in wayaudit.yaml)", id)
		}
	}
}

// KeepsNothing reports whether a sink is one that ends with the process.
func KeepsNothing(sink string) bool {
	sink = strings.ToLower(strings.TrimSpace(sink))
	return strings.HasPrefix(sink, "/dev/fd/") || strings.HasPrefix(sink, "/proc/self/fd/") || slices.Contains([]string{
		"", "-", "stderr", "stdout", "sys.stderr", "sys.stdout", "console", "exit code", "exit_code", "none",
		"/dev/stderr", "/dev/stdout", "/dev/null", "/dev/tty",
	}, sink)
}
