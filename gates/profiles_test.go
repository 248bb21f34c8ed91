package gates

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// profilesTable returns the cells of the table under a heading of docs/guides/profiles.md, without its head.
func profilesTable(t *testing.T, heading string) (rows [][]string) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "guides", "profiles.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(strings.ReplaceAll(section, "`", "")) {
		if cells := strings.Split(line, "|"); cells[0] == "" {
			for i := range cells {
				cells[i] = strings.TrimSpace(cells[i])
			}
			rows = append(rows, cells[1:])
		}
	}
	if len(rows) < 3 {
		t.Fatalf("docs/guides/profiles.md has no table under %q", heading)
	}
	return rows[2:]
}

func TestProfilesPageListsTheRequiredGates(t *testing.T) {
	rows := profilesTable(t, "What each profile requires")
	for _, gate := range Catalog() {
		for i, profile := range []string{"A", "B", "C"} {
			required := slices.ContainsFunc(gate.Checks, func(c checks.Check) bool { return c.RequiredBy(profile) })
			listed := slices.ContainsFunc(rows, func(row []string) bool { return row[0] == gate.Name && row[1+i] != "" })
			if required != listed {
				t.Errorf("Profile %s requires gate %s: %t; docs/guides/profiles.md says so: %t", profile, gate.Name, required, listed)
			}
		}
	}
}

func TestEachInvariantIsTracedOrNamedAsUnchecked(t *testing.T) {
	rows := profilesTable(t, "Profile B's ten invariants")
	if len(rows) != 10 {
		t.Errorf("the page has %d invariants", len(rows))
	}
	for i, row := range rows {
		number, ids, unchecked := row[0], strings.Fields(strings.ReplaceAll(row[2], ",", " ")), row[3]
		if number != strconv.Itoa(i+1) || len(ids) == 0 && unchecked == "" {
			t.Errorf("invariant %d is missing, or has neither a check nor a reason", i+1)
		}
		for _, id := range ids {
			if check, _ := Find(id); !check.RequiredBy("B") {
				t.Errorf("invariant %s: %s is no check that Profile B requires", number, id)
			}
		}
	}
}
