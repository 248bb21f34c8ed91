package canon

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

const scoreboardFile = "conformance/scoreboard.json"

var rowKeys = []string{"system", "repo", "sha", "audited", "principle", "verdict", "executed", "one_line", "evidence"}

func (a *audit) rows(s *section) []value {
	board, ok := a.object(s, scoreboardFile)
	if !ok {
		return nil
	}
	rows, ok := objects(s, scoreboardFile+": rows", board.Get("rows"))
	if ok && len(rows) == 0 {
		s.faultf("%s: it has no rows", scoreboardFile)
	}
	return rows
}

func checkScoreboard(a *audit, s *section) {
	rows, seen := a.rows(s), map[[5]string]bool{}
	t := &tally{Total: len(rows)}
	for i, row := range rows {
		if fault := a.rowFault(row, seen); fault != "" {
			s.faultf("%s: row %d: %s", scoreboardFile, i+1, fault)
		} else {
			t.Passed++
		}
	}
	a.numbers.Scoreboard, s.summary = t, t.of("rows are sound")
}

func (a *audit) rowFault(row value, seen map[[5]string]bool) string {
	field := func(key string) string { return label(row.Get(key)) }
	system, verdict, evidence := field("system"), field("verdict"), row.Get("evidence").Str()
	key := [5]string{system, field("principle"), verdict, field("sha"), evidence}
	switch {
	case row.Len() != len(rowKeys) || !row.Has(rowKeys...):
		return "its keys must be exactly " + strings.Join(rowKeys, ", ")
	case !slices.Contains([]string{"COVERED", "PARTIAL", "GAP", "NOT_AUDITED"}, verdict):
		return "verdict must be COVERED, PARTIAL, GAP or NOT_AUDITED"
	case row.Get("executed").Kind() != jsontree.Bool:
		return "executed must be true or false"
	case row.Get("sha").Str() == "" || !truthy(row.Get("audited")):
		return "sha and audited must be given"
	case verdict == "NOT_AUDITED" && !mentions(evidence, "scope", "not examined", "not covered"):
		return "NOT_AUDITED needs evidence that says what was out of scope"
	case strings.TrimSpace(evidence) == "":
		return "evidence is blank"
	case seen[key]:
		return "it repeats an earlier row"
	}
	seen[key] = true
	if !slices.Contains([]string{"Mem0", "Graphiti", "Letta"}, system) {
		return "system must be Mem0, Graphiti or Letta"
	}
	name := "docs/audits/" + strings.ToLower(system) + "-way-audit.md"
	if report, err := readText(a.tree, name); err != nil {
		return err.Error()
	} else if !strings.Contains(string(report), field("sha")) {
		return name + " does not mention the row's sha"
	}
	return ""
}

func mentions(text string, phrases ...string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}
