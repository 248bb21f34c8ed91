package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/standard"
)

// remarksShown is how many remarks of one kind the brief report shows.
const remarksShown = 3

// scope says what the verdict rests on, and what it does not cover.
func (t *terminal) scope(r *Report) {
	stated := r.briefStatements()
	for _, gate := range r.Results.Gates {
		if lines := stated.byGate[gate.Name]; len(lines) > 0 {
			t.wrap("", "    ", t.faint(gate.Name+":")+" "+Plain(strings.Join(lines, "; ")))
		}
	}
	t.remarks("Exception:", convert(r.Exceptions, func(e gates.Exception) string {
		return excepts(e) + " (" + join(", ", string(e.Status), when(e.Expires != "", "expires "+e.Expires)) + ")" + when(e.Reason != "", ": "+e.Reason)
	}))
	// Without a tree, the config is one that the reader has just named.
	if r.Config.Target != "" {
		t.list(excluded+":", r.Narrowed.Exclusions)
		t.list(trusted+":", r.Narrowed.Declarations)
	}
	t.list("Read in the source, and not seen to run ("+audit.StaticLabel+"):", stated.static)
	t.remarks("Inconclusive:", r.inconclusive())
	if stated.oneSided {
		t.wrap("", "    ", "Some tests can show a fault but never rule one out ("+standard.OneSidedLine+")")
	}
	t.remarks("Limit:", r.briefLimits())
	t.gatesChecked(r)
}

// briefStatements is what the checks state, with each of the standard's set phrases taken out to be said once.
type briefStatements struct {
	byGate map[string][]string
	// static names the checks that only read source code.
	static   []string
	oneSided bool
}

func (r *Report) briefStatements() briefStatements {
	stated := briefStatements{byGate: map[string][]string{}}
	for _, result := range r.Results.Checks {
		// How the audit confined itself, and how similar the vectors are, matter to a reader only when that went wrong.
		routine := result.Count == 0 && (result.Gate == readOnlyGate || result.Level == "SEMANTIC")
		for _, line := range result.Statements {
			switch {
			case routine && !slices.Contains(result.Limitations, line):
			case strings.HasPrefix(line, audit.StaticLabel):
				stated.static = append(stated.static, result.ID)
			case strings.HasSuffix(line, standard.OneSidedLine):
				stated.oneSided = true
			case !slices.Contains(stated.byGate[result.Gate], line):
				stated.byGate[result.Gate] = append(stated.byGate[result.Gate], line)
			}
		}
	}
	return stated
}

func (r *Report) inconclusive() (lines []string) {
	for _, g := range r.riskGroups() {
		if g.Outcome == checks.Inconclusive {
			lines = append(lines, few(g.Checks, 1)+": "+g.Reason)
		}
	}
	return lines
}

// briefLimits lists the limits of the search for deleted data, which is only as good as its reach,
// and the configured evidence that was not there. Under --staged the summary names that.
func (r *Report) briefLimits() (limits []string) {
	for _, result := range r.Results.Checks {
		matters := result.Level != "" || result.Gate == readOnlyGate && !r.Config.Staged && !result.Lacking
		for _, limit := range result.Limitations {
			if matters && !slices.Contains(limits, limit) && !slices.Contains(result.Statements, limit) {
				limits = append(limits, limit)
			}
		}
	}
	return limits
}

func (t *terminal) gatesChecked(r *Report) {
	checked := convert(r.TestScenarios, func(s Scenario) string { return s.Gate })
	unchecked := len(r.Results.Gates) - len(checked)
	lines := []string{
		when(len(checked) > 0, t.bold("Checked:")+" "+Plain(strings.Join(checked, ", "))),
		when(unchecked > 0, t.bold("Not checked:")+" "+plural(unchecked, "gate")+"; --verbose says why"),
	}
	if both := join(". ", lines...); t.fits(both) {
		lines = []string{both}
	}
	for _, line := range lines {
		t.wrap("", "    ", line)
	}
}

func (t *terminal) list(label string, names []string) {
	if len(names) > 0 {
		t.wrap("", "    ", t.bold(label)+" "+Plain(few(names, namesShown)))
	}
}

func (t *terminal) remarks(label string, lines []string) {
	for i, line := range lines[:min(len(lines), remarksShown)] {
		rest := when(i == remarksShown-1 && len(lines) > remarksShown, fmt.Sprintf(" (and %d more; see --verbose)", len(lines)-remarksShown))
		t.wrap("", "    ", t.bold(label)+" "+Plain(line)+rest)
	}
}
