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
		return fmt.Errorf("%q is not a check, gate or clause; %s", topic, cmp.Or(suggest.Nearest(topic, Topics()), "`wayaudit explain` lists them"))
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
