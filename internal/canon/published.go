package canon

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// published holds the verdicts on P1 to P8 that every release since 0.2 has
// carried. The scoreboard is append-only, so a correction is a later row and
// these stand, also in a copy that has no history to show it.
var published = []struct{ system, sha, verdicts string }{
	{"Mem0", "0724291", "GAP PARTIAL PARTIAL COVERED PARTIAL NOT_AUDITED NOT_AUDITED GAP"},
	{"Graphiti", "aca3693", "PARTIAL PARTIAL PARTIAL PARTIAL PARTIAL NOT_AUDITED NOT_AUDITED COVERED"},
	{"Letta", "cc4654a", "PARTIAL PARTIAL GAP COVERED PARTIAL NOT_AUDITED NOT_AUDITED COVERED"},
}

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
	for _, p := range published {
		for i, verdict := range strings.Fields(p.verdicts) {
			principle := fmt.Sprint("P", i+1)
			if first := firstRow(rows, p.system, p.sha, principle); len(rows) > 0 && first.Get("verdict").Str() != verdict {
				s.faultf("%s: the row for %s %s at %s was published as %s; keep it, and append a correction", scoreboardFile, p.system, principle, p.sha, verdict)
			}
		}
	}
	a.checkAppendOnly(s, rows)
}

func firstRow(rows []value, system, sha, principle string) value {
	for _, row := range rows {
		if row.Get("system").Str() == system && row.Get("sha").Str() == sha && row.Get("principle").Str() == principle {
			return row
		}
	}
	return value{}
}

func (a *audit) citesRun(text string) bool {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" ;:,()#", r) })
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "evals/") && a.exists(strings.TrimRight(word, "/."))
	})
}

// checkAppendOnly compares the verdicts with those last committed.
func (a *audit) checkAppendOnly(s *section, rows []value) {
	const commits = 1000
	if a.tree.Git == nil {
		s.notef("NOT CHECKED: with no git history, a rewritten row is found only among those published with the standard")
		return
	}
	err := a.tree.History([]string{scoreboardFile}, commits, func(r tree.Revision) bool {
		old, _ := readJSON(r.Files, scoreboardFile) // a commit that cannot be read holds no rows to keep
		for row := range old.Get("rows").Elements() {
			if !slices.ContainsFunc(rows, func(now value) bool { return sameClaim(now, row) }) {
				s.faultf("%s: the committed row for %s %s was changed or removed; keep it, and append a correction",
					scoreboardFile, label(row.Get("system")), label(row.Get("principle")))
			}
		}
		return false
	})
	if err != nil && !errors.Is(err, tree.ErrCutShort) {
		s.notef("NOT CHECKED: whether a row was rewritten: %v", err)
	}
}

func sameClaim(a, b value) bool {
	return !slices.ContainsFunc([]string{"system", "sha", "principle", "verdict", "executed"}, func(key string) bool { return !equal(a.Get(key), b.Get(key)) })
}
