package coverage_test

import (
	"encoding/json"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit"
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/coverage"
)

func requirements() iter.Seq2[coverage.Clause, coverage.Requirement] {
	return func(yield func(coverage.Clause, coverage.Requirement) bool) {
		for _, clause := range coverage.Clauses() {
			for _, r := range clause.Requirements {
				if !yield(clause, r) {
					return
				}
			}
		}
	}
}

func TestEachRequirementIsAnswered(t *testing.T) {
	for clause, r := range requirements() {
		if r.Checks+r.Auditor+r.Unseen == "" {
			t.Errorf("%q has neither a check nor a reason", r.Text)
		}
		if letters := clause.Binding(r); letters == "" || strings.Trim(letters, "ABC") != "" {
			t.Errorf("%q binds the profiles %q", r.Text, letters)
		}
		if clause.Gate != "" && !slices.ContainsFunc(gates.Catalog(), func(g gates.Gate) bool { return g.Name == clause.Gate }) {
			t.Errorf("%s names the unknown gate %s", clause.ID, clause.Gate)
		}
	}
}

func TestEachCheckIsNamedAndEachNameIsACheck(t *testing.T) {
	named := map[string]bool{}
	for _, r := range requirements() {
		for id := range strings.FieldsSeq(r.Checks) {
			named[id] = true
			if _, known := gates.Find(id); !known {
				t.Errorf("%q names %s, which is no check", r.Text, id)
			}
		}
	}
	for _, gate := range gates.Catalog() {
		for _, check := range gate.Checks {
			if !named[check.ID] {
				t.Errorf("no requirement names %s (%s); add it to one in internal/coverage, and run make docs", check.ID, check.Clause)
			}
		}
	}
}

func TestACheckOfALaterEditionAnswersNoEarlierRequirement(t *testing.T) {
	for clause, r := range requirements() {
		if someCheck(r, func(c checks.Check) bool { return c.Edition != "" && c.Edition != clause.Edition }) {
			t.Errorf("%q names a check that its edition does not run", r.Text)
		}
	}
}

func someCheck(r coverage.Requirement, fits func(checks.Check) bool) bool {
	return slices.ContainsFunc(strings.Fields(r.Checks), func(id string) bool {
		check, _ := gates.Find(id)
		return fits(check)
	})
}

func TestChecksAgreeOnTheirClauseAndLevel(t *testing.T) {
	for _, clause := range coverage.Clauses() {
		// The invariants and Engram's contract borrow the checks of other clauses.
		if clause.Gate != "" || strings.Contains(clause.Title, "invariants") {
			continue
		}
		serves := func(c checks.Check) bool { return c.Serves(clause.ID) }
		if !slices.ContainsFunc(clause.Requirements, func(r coverage.Requirement) bool { return someCheck(r, serves) }) {
			t.Errorf("no check under %s says that it serves that clause", clause.ID)
		}
	}
	for _, r := range requirements() {
		level, ok := strings.CutPrefix(r.Keys, "verification_suite/deletion_lattice/")
		if ok && !someCheck(r, func(c checks.Check) bool { return c.Level == level }) {
			t.Errorf("no check of %q has the level %s", r.Text, level)
		}
	}
}

var (
	// itemised are the parts of the standard's JSON whose members are accounted for one by one.
	itemised = []string{
		"principles", "profiles", "extensions/fields", "extensions/policy", "extensions/policy/counters",
		"extensions/policy/audit_procedure", "extensions/policy/pipeline_hygiene", "verification_suite/metrics",
		"verification_suite/negative_scenarios", "verification_suite/deletion_lattice",
	}
	// informative are the parts that demand nothing.
	informative = []string{
		"$id", "$schema", "title", "version", "license", "description", "maqs_core_reference", "attribution",
		"backlog", "logging/latency_cost",
	}
)

// leaves lists the path of each value. An element of a list is known by its text or its id.
func leaves(path string, value any) (paths []string) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			paths = append(paths, leaves(path+key+"/", member)...)
		}
	case []any:
		for i, element := range value {
			name := strconv.Itoa(i)
			if object, ok := element.(map[string]any); ok && object["id"] != nil {
				name = object["id"].(string)
			} else if text, ok := element.(string); ok {
				name = text
			}
			paths = append(paths, leaves(path+name+"/", element)...)
		}
	default:
		paths = []string{strings.TrimSuffix(path, "/")}
	}
	return paths
}

func within(path, key string) bool { return strings.HasPrefix(path+"/", key+"/") }

func TestEachItemOfTheStandardIsAccountedFor(t *testing.T) {
	text, err := wayaudit.Standard.ReadFile("maqs-way-standard.json")
	if err != nil {
		t.Fatal(err)
	}
	var document any
	if err := json.Unmarshal(text, &document); err != nil {
		t.Fatal(err)
	}
	paths, keys := leaves("", document), slices.Clone(informative)
	for _, r := range requirements() {
		keys = append(keys, strings.Fields(r.Keys)...)
	}
	for _, key := range slices.Concat(keys, itemised) {
		if !slices.ContainsFunc(paths, func(path string) bool { return within(path, key) }) {
			t.Errorf("the standard has no %s", key)
		}
	}
	for _, key := range keys {
		if slices.ContainsFunc(itemised, func(list string) bool { return within(list, key) }) {
			t.Errorf("%s stands for several items; name each", key)
		}
	}
	for _, path := range paths {
		if !slices.ContainsFunc(keys, func(key string) bool { return within(path, key) }) {
			t.Errorf("no requirement accounts for %s", path)
		}
	}
}
