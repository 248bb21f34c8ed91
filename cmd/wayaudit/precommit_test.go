//go:build hook

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestPreCommit needs pre-commit and git on the PATH.
func TestPreCommit(t *testing.T) {
	// A script has a home of its own, so the Go settings are handed over.
	settings := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOFLAGS", "GOSUMDB", "CGO_ENABLED"}
	values, err := exec.Command("go", append([]string{"env"}, settings...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Files:               []string{filepath.Join("testdata", "hook", "pre-commit.script")},
		RequireExplicitExec: true,
		Cmds:                commands,
		Setup: func(env *testscript.Env) error {
			for i, value := range strings.Split(string(values), "\n")[:len(settings)] {
				env.Setenv(settings[i], value)
			}
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			if err := os.Mkdir(env.Getenv("HOME"), 0o777); err != nil {
				return err
			}
			return setup(env)
		},
	})
}
