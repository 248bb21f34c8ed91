package canon

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// checkScoreboardFacts checks what the rows say, and that none was rewritten.
func checkScoreboardFacts(a *audit, s *section) {
	rows := a.rows(s)
	principles, _ := a.principles(s)
	for i, row := range rows {
		fault := func(text string) { s.faultf("%s: row %d: %s", scoreboardFile, i+1, text) }
		if !slices.Contains(principles, row.Get("principle").Str()) {
			fault("principle is not one of the standard's")
		}
		if sha := row.Get("sha").Str(); len(sha) < 7 || strings.Trim(sha, "0123456789abcdef") != "" {
			fault("sha is not a commit id of at least 7 hexadecimal digits")
		}
		if !evidence.TimeOf(row.Get("audited")).Valid {
			fault("audited is not a date")
		}
		if row.Get("executed").IsTrue() && !a.citesRun(row.Get("evidence").Str()) {
			fault("executed is true, but evidence names no file of results under evals/")
		}
	}
	a.checkAppendOnly(s, rows)
}

func (a *audit) citesRun(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ;:,()#", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "evals/") && a.exists(strings.TrimRight(word, "/."))
	})
}

// checkAppendOnly demands every row that was ever committed, since a correction is a later row.
func (a *audit) checkAppendOnly(s *section, rows []value) {
	const commits = 1000
	if a.tree.Git == nil {
		s.notef("NOT CHECKED: whether a published row was rewritten, which only git history shows")
		return
	}
	known := slices.Clone(rows)
	err := a.tree.History([]string{scoreboardFile}, commits, func(r tree.Revision) bool {
		old, _ := readJSON(r.Files, scoreboardFile) // a commit that cannot be read holds no rows to keep
		for row := range old.Get("rows").Elements() {
			if !slices.ContainsFunc(known, func(now value) bool { return sameClaim(now, row) }) {
				known = append(known, row)
				s.faultf("%s: the committed row for %s %s was changed or removed; restore it from commit %s, and append a correction",
					scoreboardFile, label(row.Get("system")), label(row.Get("principle")), r.Short())
			}
		}
		return true
	})
	if err != nil {
		s.notef("NOT CHECKED: whether an older row was rewritten: %v", err)
	}
}

func sameClaim(a, b value) bool {
	return !slices.ContainsFunc([]string{"system", "sha", "principle", "verdict", "executed"}, func(key string) bool { return !equal(a.Get(key), b.Get(key)) })
}
