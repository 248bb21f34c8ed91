package coverage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/coverage"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

const introduction = `# Coverage of the standard

Each requirement of MAQS-Way 0.3 and 0.4 and of Engram's evidence contract, with the checks that evaluate it and what they
cannot see. [SPEC.md](../../SPEC.md) states the requirements in full, and [checks.md](checks.md) gives each check's evidence
and its own limits. ~make docs~ generates this page from ~internal/coverage~.

Of %d requirements, %d have a check, and %d of those keep a part that no check sees. %d have no check.

*Profiles* are those that a requirement binds. [profiles.md](../guides/profiles.md) says which evidence each must supply.

Under ~--profile~, each entry in the last column that binds the profile is listed in the report's ~residual_risks~, with
its ~requirement~. It does not move the verdict: it is what an auditor must still establish by other means. Engram's
entries are listed where an Engram store is audited. A check that lacks its evidence is a residual risk of its own.
`

const conclusion = `
## What demands nothing

The survey of other projects, the examples and incidents under each principle, §3.1, the note on the latency of
logging, the glossaries, the map to MAQS (§5), the backlog (§6) and the change log (§7). 0.4 leaves to a later edition
D8 for all scores, D10, binding thresholds, counters for each scope and inferred layers.

A test holds this page to the list of checks and to [maqs-way-standard.json](../../maqs-way-standard.json): every check is
named here, every name is a check, and every value in the JSON belongs to a requirement or is informative.
`

func page() string {
	var tables strings.Builder
	var all, checked, partly int
	for _, clause := range coverage.Clauses() {
		id := clause.ID[strings.IndexByte(clause.ID, ':')+1:]
		if clause.Edition != "" {
			id += " in " + clause.Edition
		}
		fmt.Fprintf(&tables, "\n## %s: %s\n\n| Requirement | Profiles | Evaluated by | Not seen, and why |\n|---|---|---|---|\n", id, clause.Title)
		for _, r := range clause.Requirements {
			var links []string
			for check := range strings.FieldsSeq(r.Checks) {
				links = append(links, fmt.Sprintf("[%s](checks.md#%[1]s)", check))
			}
			if all++; r.Checks != "" {
				if checked++; r.Unseen != "" {
					partly++
				}
			}
			letters := strings.Join(strings.Split(clause.Binding(r), ""), " ")
			fmt.Fprintf(&tables, "| %s | %s | %s | %s |\n", r.Text, letters, strings.Join(links, ", ")+r.Auditor, r.Unseen)
		}
	}
	return fmt.Sprintf(strings.ReplaceAll(introduction, "~", "`"), all, checked, partly, all-checked) + tables.String() + conclusion
}

func TestPageIsCurrent(t *testing.T) {
	testkit.Generated(t, "docs/reference/coverage.md", []byte(page()))
}
