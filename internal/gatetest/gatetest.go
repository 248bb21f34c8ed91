// Package gatetest runs one gate by itself. Only tests import it.
package gatetest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/checks/logging"
	"github.com/wayaudit/wayaudit/checks/schema"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// Twins demands that a check of the gate finds nothing in the example system of
// Profile B, and has a finding once the first old in one of its files is replaced.
func Twins(t *testing.T, g gate.Gate, check, file, old, replacement string) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(testkit.Fixture("profile-b"))); err != nil {
		t.Fatal(err)
	}
	if healthy := Result(t, g, inputs.Options{Dir: dir}, check); healthy.Count > 0 || !healthy.Outcome.Checked() {
		t.Errorf("in the healthy system %s is %s: %s %+v", check, healthy.Outcome, healthy.Reason, healthy.Findings)
	}
	path := filepath.Join(dir, file)
	text, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(text), old) {
		t.Fatalf("%s does not hold %q (%v)", file, old, err)
	}
	if err := os.WriteFile(path, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if damaged := Result(t, g, inputs.Options{Dir: dir}, check); damaged.Count == 0 {
		t.Errorf("in the damaged system %s is %s: %s", check, damaged.Outcome, damaged.Reason)
	}
}

// Result audits with no other gate's work, and returns what one check concluded.
func Result(t *testing.T, g gate.Gate, options inputs.Options, check string) checks.Result {
	t.Helper()
	// The shared passes report damaged evidence to these checks, whichever gates run.
	shared := gate.Gate{Name: "shared", Checks: []checks.Check{schema.Malformed, schema.CutOff, logging.Damaged.Check, behavior.Incomplete.Check}}
	options.Now = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	run, err := audit.Open(t.Context(), []gate.Gate{shared, g}, audit.Options{Inputs: options, Gates: []string{g.Name}, Show: strings.Clone, Hide: strings.Clone})
	if err != nil {
		t.Fatal(err)
	}
	defer run.Close()
	result, err := run.Audit()
	if err != nil {
		t.Fatal(err)
	}
	i := slices.IndexFunc(result.Results, func(r checks.Result) bool { return r.Gate == g.Name && r.ID == check })
	if i < 0 {
		t.Fatalf("gate %s has no check %s", g.Name, check)
	}
	return result.Results[i]
}
