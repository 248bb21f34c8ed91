package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/audit"
)

// namesShown is how many names of a list the brief report shows.
const namesShown = 3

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
	entries := r.entries()
	t.wrap("", "  ", t.toned(r.tone(), r.Verdict)+"  "+Plain(r.Summary))
	for _, line := range append(r.otherReasons(), r.Conformance, when(len(entries) > 0, r.totalsLine())) {
		t.wrap("  ", "    ", Plain(line))
	}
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
	if next := b.nextCommand(r, entries); next != "" {
		t.linef("%s %s", t.bold("Next:"), Plain(next))
	}
	return t.writeTo(w)
}

// otherReasons gives the reasons for a red verdict that the findings do not show, each with its list of names cut short.
func (r *Report) otherReasons() (reasons []string) {
	const most = 2 * namesShown
	for _, reason := range r.RedBecause {
		switch what, names := splitReason(reason); {
		case strings.TrimPrefix(what, "newly ") == "failed":
		case len(names) <= most:
			reasons = append(reasons, reason)
		case what == audit.LacksEvidence(r.Config.Profile):
			reasons = append(reasons, what+": "+plural(len(names), "check")+" (wayaudit plan lists what they need)")
		default:
			reasons = append(reasons, what+": "+few(names, most))
		}
	}
	return reasons
}

// splitReason parts a reason for a red verdict from the names at its end.
func splitReason(reason string) (what string, names []string) {
	const mark = ": "
	at := strings.LastIndex(reason, mark)
	if at < 0 {
		return reason, nil
	}
	return reason[:at], strings.Split(reason[at+len(mark):], ", ")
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
		what, _ := splitReason(r.RedBecause[0])
		return what
	case r.tally().failures > 0:
		return "every failure that was found has been accepted"
	}
	return "nothing failed in the " + plural(len(r.TestScenarios), "gate") + " checked"
}

// nextCommand leads to the evidence that a profile lacks, or else on from the worst
// finding that the user can act on, or else to what has not been checked.
func (b Brief) nextCommand(r *Report, entries []entry) string {
	plan := strings.Join(convert(b.Plan, shellWord), " ")
	if plan != "" && slices.ContainsFunc(r.ResidualRisks, func(risk Risk) bool { return risk.Required }) {
		return plan
	}
	for _, e := range entries {
		switch {
		case e.Blocks && e.ID == baselineMissing:
			return "wayaudit init" + when(r.Config.Target != "" && r.Config.Target != ".", " "+shellWord(r.Config.Target))
		case e.Blocks, r.Verdict == Green && e.open() > 0 && !e.Check.Listed:
			return "wayaudit explain " + e.ID
		}
	}
	for _, gate := range r.Results.Gates {
		if r.Verdict == Red && slices.Contains(r.Config.Gates, gate.Name) && gate.Outcome != checks.Passed {
			return "wayaudit explain " + gate.Name
		}
	}
	// A green answer to a narrower question, such as an erasure, is the end of the job.
	narrow := r.Config.Profile != "" || len(r.Config.Gates) > 0 || r.Config.Since || r.Erasure != nil
	return when(r.Verdict == Red || !narrow, plan)
}

// shellWord quotes a path, unless a shell takes it as it is.
func shellWord(path string) string {
	if strings.Trim(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./") == "" {
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}
