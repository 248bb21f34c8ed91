package report

import "strings"

// saying is one thing that the auditor states.
type saying struct{ Label, Words string }

// sayings lists the author, scope and opinion, each on one line.
func (r *Report) sayings() (all []saying) {
	a := r.Auditor
	for _, s := range []saying{{"Author", a.Author}, {"Scope", a.Scope}, {"Opinion", a.Opinion}} {
		if s.Words != "" {
			all = append(all, saying{s.Label + when(a.SelfStated, " (as the audited tree's own config states it)"), strings.Join(strings.Fields(s.Words), " ")})
		}
	}
	return all
}

// revision names the commit of the audited tree, and says whether the tree differed from it.
func (r *Report) revision() string {
	if r.Config.Commit == "" {
		return ""
	}
	return "commit " + r.Config.Commit + when(r.Config.Dirty, " with uncommitted changes")
}

// auditorLines are the sayings for a format of plain lines, with the revision that they speak of.
func (r *Report) auditorLines() (lines []string) {
	for _, s := range r.sayings() {
		lines = append(lines, s.Label+": "+s.Words)
	}
	if len(lines) > 0 && r.Config.Commit != "" {
		lines = append(lines, "Audited: "+r.revision())
	}
	return lines
}
