package canon

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestARewrittenVerdictIsFoundInHistoryOrNotChecked(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	dir := damaged(t, nil)
	says := func(want string) {
		t.Helper()
		if _, text, _ := run(t, Options{Dir: dir, Subcommand: All, Full: true}); !strings.Contains(text, want) {
			t.Errorf("want %q, got\n%s", want, text)
		}
	}
	commit := func() {
		for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.invalid commit -qm change"} {
			cmd := exec.CommandContext(t.Context(), "git", strings.Fields(args)...)
			cmd.Dir, cmd.Env = dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
			if out, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("git %s: %v\n%s", args, err, out)
			}
		}
	}
	says("NOT CHECKED: whether a published row was rewritten")
	commit()
	path := filepath.Join(dir, scoreboardFile)
	text, err := os.ReadFile(path)
	if err := errors.Join(err, os.WriteFile(path, bytes.Replace(text, []byte(`"verdict": "GAP"`), []byte(`"verdict": "COVERED"`), 1), 0o600)); err != nil {
		t.Fatal(err)
	}
	says("was changed or removed")
	commit()
	says("was changed or removed")
}
