package probe_test

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/probe/memserver"
	"github.com/wayaudit/wayaudit/internal/shape"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

var update = flag.Bool("update", false, "probe again, and rewrite the profiles' transcripts")

func read(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(testkit.Fixture(name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func wantSchema(t *testing.T, text []byte) {
	t.Helper()
	schema, err := shape.Compile(read(t, "../schemas/probe-transcript.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		value, err := jsontree.Parse(string(line))
		if err != nil {
			t.Fatal(err)
		}
		if faults := schema.Validate(value); len(faults) > 0 {
			t.Errorf("%.80s: %v", line, faults)
		}
	}
}

func TestProfileFixtures(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		profile, name string
		switches      []memserver.Switch
	}{
		{"A", "profile-a/probes.jsonl", []memserver.Switch{memserver.NoBroker}},
		{"B", "profile-b/probes.jsonl", nil},
		{"C", "profile-c/probes.jsonl", []memserver.Switch{memserver.Ephemeral}},
	} {
		if *update {
			if err := os.WriteFile(testkit.Fixture(tt.name), run(t, server(t, tt.switches...)), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		text := read(t, tt.name)
		wantSchema(t, text)
		if all := judge(t, text, tt.profile); tt.profile == "C" {
			all.want(t, checks.Passed, "ephemeral-system-remembers", "probe-incomplete", "probe-changed-tree")
		} else {
			wantConforming(t, all, "")
		}
	}
}

func TestNewTranscriptsMatchTheSchema(t *testing.T) {
	t.Parallel()
	wantSchema(t, run(t, server(t, memserver.RefuseDimension, memserver.NoScopes)))
	wantSchema(t, run(t, acting(t, "exit")))
}

// The frozen example is never rewritten: it stands for the transcripts that users have kept.
func TestFrozenExample(t *testing.T) {
	t.Parallel()
	text := read(t, "probes/frozen-v1.jsonl")
	wantSchema(t, text)
	all := judge(t, text, "")
	if got := all["probe-incomplete"].Statements; len(got) != 1 || !strings.Contains(got[0], "names neither the system") {
		t.Errorf("the report says %q of the system and the date", got)
	}
	all.wantFinding(t, "cross-tenant-leak", "cross-tenant/get")
	all.wantFinding(t, "physical-text-residue", "store/input.log")
	all.want(t, checks.Passed, "probe-incomplete", "physical-vector-residue", "dimension-mismatch-unnoticed")
	all.want(t, checks.Inconclusive, "kill-tears-write")
	all.want(t, checks.NotChecked, "poison-admitted")
}
