package report

import (
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/gates"
)

// tally counts the findings of a report.
type tally struct{ failures, flags, excepted, known int }

func (r *Report) tally() (t tally) {
	for _, result := range r.Results.Checks {
		one := tally{len(result.Failures), len(result.Flags), result.Excepted, result.Known}
		// A format that lacks twenty fields has one limit, not twenty, unless they differ in what accepts them.
		if n := one.flags; describe(result).Listed && one.failures == 0 && n > 0 && one.excepted%n+one.known%n == 0 {
			one = tally{0, 1, one.excepted / n, one.known / n}
		}
		t = tally{t.failures + one.failures, t.flags + one.flags, t.excepted + one.excepted, t.known + one.known}
	}
	return t
}

func summary(r *Report) string {
	checked, all := len(r.TestScenarios), len(r.Results.Gates)
	text := fmt.Sprintf("%d of %d gates checked, %d not checked", checked, all, all-checked)
	t := r.tally()
	var found, accepted []string
	if t.failures > 0 {
		found = append(found, plural(t.failures, "failure"))
	}
	if t.flags > 0 {
		found = append(found, plural(t.flags, "flag"))
	}
	if t.excepted > 0 {
		accepted = append(accepted, fmt.Sprintf("%d excepted", t.excepted))
	}
	if r.Config.Since {
		accepted = append(accepted, fmt.Sprintf("%d known from the earlier report, %d new", t.known, t.failures+t.flags-t.excepted-t.known))
	}
	if len(found) > 0 {
		text += "; " + strings.Join(found, " and ")
		if len(accepted) > 0 {
			text += " (" + strings.Join(accepted, ", ") + ")"
		}
	}
	return text
}

// narrowedBy counts what narrowed the audit. Evidence that a hook did not see is named, since a green hook prints one line.
func narrowedBy(n gates.Narrowing) string {
	count := func(names []string, noun string) string { return when(len(names) > 0, plural(len(names), noun)) }
	counts := join(", ", count(n.Exclusions, "exclusion"), count(n.Volatile, "volatile path"),
		count(n.Declarations, "declaration")+when(len(n.Declarations) > 0, " taken on trust"), count(n.Exceptions, "exception"))
	return join("; ", when(counts != "", "narrowed by "+counts), when(len(n.Unstaged) > 0, "not staged, so not checked: "+strings.Join(n.Unstaged, ", ")))
}

const excluded, trusted = "Config keys that leave something out", "Config keys taken on trust"

// narrowings names what the config left out or declared, which the summary only counts.
func (r *Report) narrowings() [][2]string {
	return [][2]string{
		{excluded, strings.Join(r.Narrowed.Exclusions, ", ")},
		{trusted, strings.Join(r.Narrowed.Declarations, ", ")},
	}
}
