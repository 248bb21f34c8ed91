package counters

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/standard"
)

// Budgets are the three counters, ready for a replay.
type Budgets struct{ Noise, Recovery, Escalation Budget }

// Budget is a counter's declaration, with the standard's default for each value that is absent or unusable.
type Budget struct {
	declared  bool
	threshold int
	window    window
	// key names the fields whose values make an event's signature.
	key []string
	// schedule is zero if none is known.
	schedule time.Duration
}

// NewBudgets prepares the replay.
func NewBudgets(std *standard.Standard, declared Declared) Budgets {
	budget := func(id string) Budget {
		c, ok := declared[id]
		return newBudget(c, ok, std.Counters[id])
	}
	return Budgets{budget(Noise), budget(Recovery), budget(Escalation)}
}

func newBudget(c declaration.Counter, declared bool, defaults standard.Counter) Budget {
	b := Budget{
		declared:  declared,
		threshold: cmp.Or(parseThreshold(c.Threshold), defaults.Threshold),
		window:    window{cmp.Or(parseDuration(c.WindowSize), defaults.Window), cmp.Or(c.WindowType, defaults.WindowType) == "tumbling"},
		schedule:  parseSchedule(c.RepeatSchedule),
	}
	for part := range strings.SplitSeq(cmp.Or(strings.TrimSpace(c.Key), defaults.EqualityKey), "+") {
		name := strings.Join(strings.Fields(part), "_")
		if name == "warning_text" {
			name = telemetry.Message.String()
		}
		b.key = append(b.key, name)
	}
	return b
}

// signature returns the values of the equality key, or what an alert or escalation states in their place.
func (b *Budget) signature(e *telemetry.Entry) string {
	if e.Has.Has(telemetry.CounterSignature) && len(e.Missing(b.key)) > 0 {
		return e.Text(telemetry.CounterSignature)
	}
	values := make([]string, len(b.key))
	for i, name := range b.key {
		values[i] = telemetry.TextOf(e.Lookup(name))
	}
	return strings.Join(values, "\n")
}

// warning is signature for a warning, whose text some loggers put where others name the event.
func (b *Budget) warning(e *telemetry.Entry) string {
	text := b.signature(e)
	if strings.TrimSpace(text) == "" && e.Event != telemetry.Warning {
		return e.Event
	}
	return text
}

// outcome is that of a breach: a system that declares nothing may have limits other than the defaults.
func (b *Budget) outcome() checks.Outcome {
	if b.declared {
		return checks.Failed
	}
	return checks.Flagged
}

func (b *Budget) String() string {
	whose, kind := "the default", "sliding"
	if b.declared {
		whose = "the declared"
	}
	if b.window.tumbling {
		kind = "tumbling"
	}
	return fmt.Sprintf("%s threshold of %d in a %s window of %s", whose, b.threshold, kind, short(b.window.size))
}

// short writes 1h0m0s as 1h.
func short(d time.Duration) string {
	text := strings.Replace(d.String(), "m0s", "m", 1)
	return strings.Replace(text, "h0m", "h", 1)
}

// parseThreshold returns zero for anything but a whole number above zero.
func parseThreshold(text string) int {
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil {
		return 0
	}
	return max(int(n), 0)
}

// parseDuration reads 90s, 5m, 1h30m or 2d. It returns zero for anything else, and beyond ten years.
func parseDuration(text string) time.Duration {
	const day, longest = 24, 10 * 366 * 24 * time.Hour
	scale := time.Duration(1)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		text, scale = days+"h", day
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > longest/scale {
		return 0
	}
	return d * scale
}

func parseSchedule(text string) time.Duration {
	text = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "every ")
	return parseDuration(strings.NewReplacer("hourly", "1h", "daily", "1d", "weekly", "7d").Replace(text))
}
