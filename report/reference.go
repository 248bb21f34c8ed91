package report

import (
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

// WriteReference writes the page that describes every check, in Markdown.
func WriteReference(w io.Writer) error {
	var m markdown
	m.linef("# Checks\n\nGenerated from the checks by `make docs`. `wayaudit explain CHECK|GATE|CLAUSE` prints the same.\n")
	m.linef("| Gate | Subject | Checks | Required by profile |\n|---|---|---|---|")
	for _, gate := range gates.Catalog() {
		profiles := slices.DeleteFunc([]string{"A", "B", "C"}, func(letter string) bool {
			return !slices.ContainsFunc(gate.Checks, func(c checks.Check) bool { return c.RequiredBy(letter) })
		})
		m.linef("| [%s](#gate-%[1]s) | %s | %d | %s |", gate.Name, gate.Title, len(gate.Checks), strings.Join(profiles, ", "))
	}
	for _, gate := range gates.Catalog() {
		m.linef("\n## Gate %s", gate.Name)
		for _, check := range gate.Checks {
			m.linef("\n### %s\n\n%s.\n", check.ID, prose(check.Title))
			for _, fact := range facts(check) {
				m.linef("- **%s:** %s", fact[0], prose(fact[1]))
			}
		}
	}
	_, err := io.WriteString(w, m.String())
	return err
}

// prose escapes a check's own text, and keeps its code spans.
func prose(text string) string {
	parts := strings.Split(text, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.NewReplacer("<", "&lt;", "*", `\*`).Replace(parts[i])
	}
	return strings.Join(parts, "`")
}
