package probe_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/probe"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func adapter(name string) string { return filepath.Join(testkit.Root(), "adapters", name) }

func TestAdaptersAreShort(t *testing.T) {
	for _, name := range []string{"mem0/adapter.mjs", "python/adapter.py"} {
		text, err := os.ReadFile(adapter(name))
		if lines := bytes.Count(text, []byte("\n")); err != nil || lines >= 100 {
			t.Errorf("%s has %d lines (%v); the manual promises fewer than 100", name, lines, err)
		}
	}
}

func TestPythonTemplate(t *testing.T) {
	t.Parallel()
	// Asking Python for its own path gets past version managers, whose shims need the real HOME.
	python, err := exec.Command("python3", "-c", "import sqlite3, sys; print(sys.executable)").Output()
	if err != nil {
		t.Skip("needs python3 with sqlite3")
	}
	all := judge(t, run(t, options(t, strings.TrimSpace(string(python)), "-S", adapter("python/adapter.py"))), "")
	all.want(t, checks.Passed, "probe-incomplete", "cross-tenant-leak", "wrong-scope-leak", "logical-residue", "physical-text-residue", "roundtrip-loss")
	all.want(t, checks.NotChecked, "revoked-access-leak", "model-residue", "migration-not-idempotent")
	if got, want := all.with(checks.Failed), []string{"duplicate-injection", "poison-admitted"}; !slices.Equal(got, want) {
		t.Errorf("failed %v, want %v", got, want)
	}
}

// live returns the folder in which `make test-live` has installed the real systems.
func live(t *testing.T) string {
	dir := os.Getenv("WAYAUDIT_LIVE")
	if dir == "" {
		t.Skip("run by make test-live")
	}
	t.Parallel()
	return dir
}

func TestLiveMCPMemoryServer(t *testing.T) {
	o := options(t, "node", filepath.Join(live(t), "node_modules/@modelcontextprotocol/server-memory/dist/index.js"))
	driver, err := probe.MemoryServer()
	if err != nil {
		t.Fatal(err)
	}
	o.Driver, o.Kills = driver, probe.Defaults().Kills
	text := run(t, o)
	wantSchema(t, text)
	all := judge(t, text, "")
	all.wantFinding(t, "cross-tenant-leak", "has no scopes")
	all.wantFinding(t, "cross-tenant-leak", "cross-tenant/search")
	all.wantFinding(t, "overlapping-write-lost", "overlap/adds")
	all.want(t, checks.Passed, "probe-incomplete", "probe-changed-tree", "logical-residue", "physical-text-residue", "roundtrip-loss")
	all.want(t, checks.Inconclusive, "kill-tears-write")
}

func TestLiveMem0(t *testing.T) {
	text := run(t, options(t, "node", adapter("mem0/adapter.mjs"), live(t)))
	wantSchema(t, text)
	all := judge(t, text, "")
	all.wantFinding(t, "wrong-scope-leak", "wrong-scope/wildcard-star: search")
	all.wantFinding(t, "cross-tenant-leak", "cross-tenant/get")
	all.wantFinding(t, "physical-text-residue", "store/history.db")
	all.want(t, checks.Failed, "dimension-mismatch-unnoticed", "duplicate-injection", "poison-admitted")
	all.want(t, checks.Passed, "probe-incomplete", "probe-changed-tree", "logical-residue", "look-alike-tenant-leak", "expired-fact-retrieved")
}
