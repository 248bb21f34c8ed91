package main

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/wayaudit/wayaudit/internal/probe/memserver"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the golden files in the scripts")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"wayaudit": main, "memserver": memserver.Main})
}

// TestScripts runs each script under testdata/<topic>/ against the real command line.
func TestScripts(t *testing.T) {
	topics, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, topic := range topics {
		t.Run(topic.Name(), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{
				Dir:                 filepath.Join("testdata", topic.Name()),
				UpdateScripts:       *update,
				RequireExplicitExec: true,
				Setup:               setup,
				Condition:           condition,
				Cmds:                commands,
			})
		})
	}
}

func setup(env *testscript.Env) error {
	env.Setenv("REPO", testkit.Root())
	env.Setenv("FIXTURES", filepath.Join(testkit.Root(), "fixtures"))
	env.Setenv("SAMPLES", testkit.SamplesDir())
	// Scripts assert on details that only the whole report has. Those on the brief one unset this.
	env.Setenv("WAYAUDIT_VERBOSE", "1")
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"AUTHOR", "COMMITTER"} {
		env.Setenv("GIT_"+role+"_NAME", "test")
		env.Setenv("GIT_"+role+"_EMAIL", "test@example.invalid")
	}
	return nil
}
