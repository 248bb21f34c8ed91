package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

// Explain describes the checks that a topic names: a check, a gate or a
// clause. An empty topic lists them all.
func Explain(w io.Writer, topic string) error {
	t := newTerminal(w)
	for _, gate := range gates.Catalog() {
		if topic == "" {
			var rows [][]string
			for _, check := range gate.Checks {
				rows = append(rows, []string{check.ID, check.Title + " " + t.faint("("+check.Clause+")")})
			}
			t.section(gate.Name+": "+gate.Title, rows)
			continue
		}
		whole := strings.EqualFold(topic, gate.Name)
		if whole {
			t.heading("Gate " + gate.Name + ": " + gate.Title)
		}
		for _, check := range gate.Checks {
			if whole || strings.EqualFold(topic, check.ID) || check.Serves(topic) {
				t.heading(check.ID + ": " + check.Title)
				const labelWidth = len("Cannot see:  ")
				for _, fact := range append([][2]string{{"Gate", gate.Name}}, facts(check)...) {
					label := t.faint(fact[0]+":") + strings.Repeat(" ", labelWidth-len(fact[0])-1)
					t.wrap("  "+label, strings.Repeat(" ", 2+labelWidth), fact[1])
				}
			}
		}
	}
	if t.Len() == 0 {
		near, _, _ := strings.Cut(suggest.Hint(topic, Topics()), "use one of")
		return fmt.Errorf("%q is not a check, gate or clause; %s", topic, cmp.Or(near, "`wayaudit explain` lists them"))
	}
	_, err := io.WriteString(w, strings.TrimPrefix(t.String(), "\n"))
	return err
}

// Topics lists what [Explain] knows, sorted.
func Topics() []string {
	var topics []string
	for _, gate := range gates.Catalog() {
		topics = append(topics, gate.Name)
		for _, check := range gate.Checks {
			topics = append(topics, check.ID)
			for clause := range strings.FieldsSeq(check.Clause) {
				topics = append(topics, strings.TrimPrefix(clause[strings.IndexByte(clause, ':')+1:], "§"))
			}
		}
	}
	slices.Sort(topics)
	return slices.Compact(topics)
}

// facts is what explain and the reference page say of a check.
func facts(c checks.Check) [][2]string {
	profiles := "none requires its evidence"
	if c.Profiles != "" {
		profiles = "its evidence is required by " + strings.Join(strings.Split(c.Profiles, ""), ", ")
	}
	return [][2]string{
		{"Clause", join(", ", c.Clause, string(c.Criticality), when(c.Level != "", "deletion level "+c.Level), when(c.Edition != "", "from edition "+c.Edition+" on"))},
		{"Requires", c.Demands}, {"Needs", c.Needs}, {"Cannot see", c.Limits}, {"Fix", c.Remedy}, {"Profiles", profiles},
	}
}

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
