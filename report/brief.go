package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

// How many names of a list, and how many remarks of one kind, the brief report shows.
const namesShown, remarksShown = 3, 3

// Brief is the report that a person reads in a terminal: the verdict, the
// findings with the worst first, and what to do next. [WriteText] shows everything.
type Brief struct {
	// Quiet leaves only the verdict and what makes it red.
	Quiet bool
	// Plan is the words of a command that lists the evidence that this audit lacks, if the caller has one.
	Plan []string
}

// Write wraps the report to the width of w, or to 100 columns if w is no terminal.
func (b Brief) Write(w io.Writer, r *Report) error {
	t := newTerminal(w)
	if r.Config.Staged && r.Verdict == Green {
		t.hookLine(r)
		return t.writeTo(w)
	}
	t.wrap("", "  ", t.toned(r.tone(), r.Verdict)+"  "+Plain(r.Summary))
	for _, line := range append(r.otherReasons(), r.Conformance, r.totalsLine()) {
		t.wrap("  ", "    ", Plain(line))
	}
	entries := r.entries()
	// A green report with one paragraph of findings at most is short enough to read without blank lines.
	t.tight = r.Verdict == Green && len(slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.takesALine(r.Config.AllFindings) })) <= 1
	if b.Quiet {
		t.briefEntries(slices.DeleteFunc(entries, func(e entry) bool { return !e.Blocks }), r.Config.AllFindings)
		return t.writeTo(w)
	}
	t.briefEntries(entries, r.Config.AllFindings)
	t.gap()
	for _, line := range r.auditorLines() {
		t.wrap("", "  ", Plain(line))
	}
	t.scope(r)
	t.wrap("", "  ", t.toned(r.tone(), r.Verdict)+"  "+Plain(r.conclusion(entries)))
	if next := cmp.Or(r.nextCommand(entries), b.planCommand(r)); next != "" {
		t.linef("%s %s", t.bold("Next:"), Plain(next))
	}
	return t.writeTo(w)
}

func (b Brief) planCommand(r *Report) string {
	lacks := slices.ContainsFunc(r.ResidualRisks, func(risk Risk) bool { return risk.Required })
	return when(lacks, strings.Join(convert(b.Plan, shellWord), " "))
}

// otherReasons gives the reasons for a red verdict that the findings do not show, each with its list of names cut short.
func (r *Report) otherReasons() (reasons []string) {
	const most = 2 * namesShown
	for _, reason := range r.RedBecause {
		switch what, names, _ := strings.Cut(reason, ": "); {
		case what == "failed":
		case strings.Count(names, ", ") > most:
			reasons = append(reasons, what+": "+few(strings.Split(names, ", "), most))
		default:
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

func few(names []string, most int) string {
	return strings.Join(names[:min(most, len(names))], ", ") + when(len(names) > most, fmt.Sprintf(" and %d more", len(names)-most))
}

// hookLine is all that a green pre-commit hook prints.
func (t *terminal) hookLine(r *Report) {
	var flagged []string
	for _, e := range r.entries() {
		if e.open() > 0 {
			files := few(e.distinct(func(f checks.Finding) string { return when(!f.Standing.Accepted(), f.Path) }), namesShown)
			flagged = append(flagged, e.ID+when(files != "", " ("+files+")"))
		}
	}
	t.linef("%s  %s", t.toned(r.tone(), r.Verdict), Plain(join("; flagged: ", r.Summary, strings.Join(flagged, ", "))))
}

// scope says what the verdict rests on, and what it does not cover.
func (t *terminal) scope(r *Report) {
	var checked, undecided, limits []string
	for _, gate := range r.gateViews() {
		if gate.Outcome.Checked() {
			checked = append(checked, gate.Name)
		}
		// How the audit confined itself matters to a reader only when that went wrong.
		if gate.Name != readOnlyGate || gate.Outcome != checks.Passed {
			for _, statement := range gate.Statements {
				t.wrap("", "    ", t.faint(gate.Name+":")+" "+Plain(statement))
			}
		}
	}
	for _, g := range r.riskGroups() {
		if g.Outcome == checks.Inconclusive {
			undecided = append(undecided, few(g.Checks, 1)+": "+g.Reason)
		}
	}
	// A search for deleted data is only as good as its reach.
	for _, result := range r.Results.Checks {
		for _, limit := range result.Limitations {
			if result.Level != "" && !slices.Contains(limits, limit) && !slices.Contains(result.Statements, limit) {
				limits = append(limits, limit)
			}
		}
	}
	t.remarks("Exception:", convert(r.Exceptions, func(e gates.Exception) string {
		return excepts(e) + " (" + join(", ", string(e.Status), when(e.Expires != "", "expires "+e.Expires)) + ")" + when(e.Reason != "", ": "+e.Reason)
	}))
	t.remarks("Inconclusive:", undecided)
	t.remarks("Limit:", limits)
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

func (t *terminal) remarks(label string, lines []string) {
	for i, line := range lines[:min(len(lines), remarksShown)] {
		rest := when(i == remarksShown-1 && len(lines) > remarksShown, fmt.Sprintf(" (and %d more; see --verbose)", len(lines)-remarksShown))
		t.wrap("", "    ", t.bold(label)+" "+Plain(line)+rest)
	}
}

// conclusion follows the verdict where it is repeated, since the first line may have scrolled away.
func (r *Report) conclusion(entries []entry) string {
	var blocking []string
	for _, e := range entries {
		if e.Blocks {
			blocking = append(blocking, e.ID)
		}
	}
	switch {
	case len(blocking) > 0:
		return "because of " + few(blocking, namesShown)
	case len(r.RedBecause) > 0:
		what, _, _ := strings.Cut(r.RedBecause[0], ": ")
		return what
	case r.tally().failures > 0:
		return "every failure that was found has been accepted"
	}
	return "nothing failed in the " + plural(len(r.TestScenarios), "gate") + " checked"
}

// nextCommand leads on from the worst finding that the user can act on.
func (r *Report) nextCommand(entries []entry) string {
	for _, e := range entries {
		switch {
		case e.Blocks && e.ID == baselineMissing:
			return "wayaudit init" + when(r.Config.Target != "" && r.Config.Target != ".", " "+shellWord(r.Config.Target))
		case e.Blocks, r.Verdict == Green && e.open() > 0 && !e.Check.Listed:
			return "wayaudit explain " + e.ID
		}
	}
	return ""
}

// shellWord quotes a path, unless a shell takes it as it is.
func shellWord(path string) string {
	if strings.Trim(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") == "" {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
