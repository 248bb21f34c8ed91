package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// How many findings of one check the brief report shows.
const (
	failuresShown = 6
	flagsShown    = 3
	// For a check whose findings are grouped by folder: in all, and of one folder.
	filesShown, filesOfFolderShown = 8, 3
)

// baselineMissing is what every repository fails on its first audit. It says nothing of the system.
const baselineMissing = "baseline-missing"

// takesALine reports whether the entry's findings leave the user too little to do for a paragraph.
func (e entry) takesALine(all bool) bool {
	return !all && (e.isListed(all) || e.open() == 0 || e.ID == baselineMissing)
}

// briefEntries gives a paragraph to each check with findings to act on, and then a line to each of the others.
func (t *terminal) briefEntries(entries []entry, all bool) {
	var lines []string
	for _, e := range entries {
		heading := fmt.Sprintf("%s %s: %s", t.toned(e.Outcome, strings.ToUpper(e.Label())), t.bold(e.ID), Plain(e.Check.Title))
		e.Examined = 0
		if e.takesALine(all) {
			lines = append(lines, t.entryLine(heading, e))
			continue
		}
		t.gap()
		t.wrap("", "    ", heading+when(e.Count > 1, " "+t.faint("("+e.Tally()+")")))
		if e.Check.ByFolder && !all {
			t.findingsByFolder(e)
		} else {
			t.findingsByRemedy(e, all)
		}
	}
	if len(lines) > 0 {
		t.gap()
	}
	for _, line := range lines {
		t.wrap("", "    ", line)
	}
}

func (t *terminal) entryLine(heading string, e entry) string {
	switch {
	case e.open() == 0:
		accepted := join(", ", when(e.Excepted > 0, fmt.Sprint(e.Excepted, " excepted")), when(e.Known > 0, fmt.Sprint(e.Known, " known")))
		return heading + " " + t.faint("("+accepted+")")
	case e.ID == baselineMissing:
		return heading + "; `wayaudit init` records one"
	}
	subjects := e.distinct(func(f checks.Finding) string { return f.Subject })
	if line := heading + ": " + Plain(few(subjects, namesShown)); len(subjects) > 0 && t.fits(line) {
		return line
	}
	return heading + " " + t.faint("("+e.Tally()+")")
}

func (t *terminal) findingsByRemedy(e entry, all bool) {
	findings, more := e.examples(all)
	for _, g := range byRemedy(e, findings) {
		message := g.Findings[0].Message
		alike := len(g.Findings) > 2 && !slices.ContainsFunc(g.Findings, func(f checks.Finding) bool { return f.Message != message || where(f) == "" })
		for _, f := range g.Findings {
			t.finding("  ", where(f), when(!alike, f.Message), e.Remarks(f), f.Path)
		}
		if alike {
			t.wrap("  ", "        ", t.bold("each:")+" "+Plain(message))
		}
		t.fix(g.Remedy)
	}
	if more > 0 {
		t.wrap("  ", "  ", t.faint(plural(more, "more finding")+"; --all-findings lists them"))
	}
}

// findingsByFolder names the first files in the check's own order, each under its folder, and counts the rest.
func (t *terminal) findingsByFolder(e entry) {
	type folder struct {
		name  string
		count int
		shown []checks.Finding
	}
	var folders []*folder
	named, shown := map[string]*folder{}, 0
	for _, f := range e.openFindings() {
		name := path.Dir(f.Path) + "/"
		if named[name] == nil {
			named[name] = &folder{name: name}
			folders = append(folders, named[name])
		}
		in := named[name]
		if in.count++; shown < filesShown && len(in.shown) < filesOfFolderShown {
			in.shown, shown = append(in.shown, f), shown+1
		}
	}
	for len(folders) > 0 && len(folders[0].shown) > 0 {
		in := folders[0]
		folders = folders[1:]
		t.linef("  %s %s", Plain(in.name), t.faint("("+plural(in.count, "file")+when(len(in.shown) < in.count, fmt.Sprintf(", %d shown", len(in.shown)))+")"))
		for _, f := range in.shown {
			f.Path = path.Base(f.Path)
			t.finding("    ", place(f), f.Message, e.Remarks(f), f.Path)
		}
	}
	slices.SortStableFunc(folders, func(a, b *folder) int { return cmp.Compare(b.count, a.count) })
	for _, in := range folders[:min(len(folders), namesShown)] {
		t.linef("  %s %s", Plain(in.name), t.faint("("+plural(in.count, "file")+")"))
	}
	if shown < e.open() {
		rest := when(len(folders) > namesShown, "and "+plural(len(folders)-namesShown, "more folder"))
		t.wrap("  ", "  ", t.faint(join("; ", rest, "--all-findings lists every file")))
	}
	t.fix(e.Check.Remedy)
}

// finding adds one line if that holds both the place and the message, and else puts the message below.
func (t *terminal) finding(indent, where, message, remarks, file string) {
	where, remarks = Plain(where), when(remarks != "", t.faint("["+remarks+"]"))
	line := join(" ", join(": ", where, Plain(message)), remarks)
	if message = join(" ", Plain(message), remarks); where == "" || t.fits(indent+line) {
		t.wrap(indent, indent+"  ", line, file)
		return
	}
	t.wrap(indent, indent+"  ", where, file)
	t.wrap(indent+"  ", indent+"  ", message)
}

func (t *terminal) fix(remedy string) { t.wrap("  ", "       ", t.bold("fix:")+" "+Plain(remedy)) }

// where is a finding's place and subject, unless the subject only repeats the file's name.
func where(f checks.Finding) string {
	return join(": ", place(f), when(!strings.HasSuffix("/"+f.Path, "/"+f.Subject), f.Subject))
}

// examples picks the open findings to show: failures before flags, and one of every kind and remedy before a second of any.
func (e entry) examples(all bool) (shown []checks.Finding, more int) {
	if all {
		shown = heldFindings(e.Result)
		return shown, e.Count - len(shown)
	}
	findings := e.openFindings()
	most := flagsShown
	if e.Blocks {
		most = failuresShown
	}
	picked, kinds, n := make([]bool, len(findings)), map[[2]string]bool{}, 0
	for _, firstOfKind := range []bool{true, false} {
		for i, f := range findings {
			_, remedy := e.splitRemedy(f)
			if kind := [2]string{f.Kind, remedy}; n < most && !picked[i] && (!firstOfKind || !kinds[kind]) {
				picked[i], kinds[kind] = true, true
				n++
			}
		}
	}
	for i, f := range findings {
		if picked[i] {
			shown = append(shown, f)
		}
	}
	return shown, e.open() - len(shown)
}

// remedyGroup is the findings that one remedy fixes.
type remedyGroup struct {
	Remedy   string
	Findings []checks.Finding
}

// splitRemedy parts a finding's message from its remedy. A finding of the gate
// erasure ends in the remedy for its kind of file; any other has its check's.
func (e entry) splitRemedy(f checks.Finding) (message, remedy string) {
	const mark = "; fix: "
	if at := strings.LastIndex(f.Message, mark); at >= 0 && e.Gate == "erasure" {
		return f.Message[:at], f.Message[at+len(mark):]
	}
	return f.Message, e.Check.Remedy
}

// byRemedy groups findings so that each remedy is said once.
func byRemedy(e entry, findings []checks.Finding) (groups []remedyGroup) {
	for _, f := range findings {
		var remedy string
		f.Message, remedy = e.splitRemedy(f)
		i := slices.IndexFunc(groups, func(g remedyGroup) bool { return g.Remedy == remedy })
		if i < 0 {
			i, groups = len(groups), append(groups, remedyGroup{Remedy: remedy})
		}
		groups[i].Findings = append(groups[i].Findings, f)
	}
	return groups
}
