package gates

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
)

func TestEveryCheckIsDescribed(t *testing.T) {
	kebab, profiles := regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`), regexp.MustCompile(`^A?B?C?$`)
	// `wayaudit explain` takes a gate or a check, so they share one set of names.
	taken := map[string]bool{}
	claim := func(name string) {
		if taken[name] || !kebab.MatchString(name) {
			t.Errorf("the name %q is repeated, or not in kebab case", name)
		}
		taken[name] = true
	}
	for _, gate := range Catalog() {
		claim(gate.Name)
		for _, c := range gate.Checks {
			claim(c.ID)
			for field, text := range map[string]string{
				"Clause": c.Clause, "Title": c.Title, "Demands": c.Demands, "Needs": c.Needs, "Limits": c.Limits, "Remedy": c.Remedy,
			} {
				if strings.TrimSpace(text) == "" {
					t.Errorf("%s: %s is empty", c.ID, field)
				}
			}
			if !slices.Contains([]checks.Criticality{checks.Critical, checks.Important, checks.Recommended}, c.Criticality) {
				t.Errorf("%s: criticality is %q", c.ID, c.Criticality)
			}
			if !profiles.MatchString(c.Profiles) {
				t.Errorf("%s: profiles are %q", c.ID, c.Profiles)
			}
			// The gate is a tag too, and GitHub allows a SARIF rule twenty.
			if len(strings.Fields(c.Clause)) >= 20 {
				t.Errorf("%s: too many clauses", c.ID)
			}
		}
	}
}
