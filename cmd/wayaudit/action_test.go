package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

type actionStep struct {
	Run string
	Env map[string]string
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func lookPath(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skip("needs", program)
	}
	return path
}

// TestActionAuditsWithInputsAsData runs the action's last step as a runner would.
func TestActionAuditsWithInputsAsData(t *testing.T) {
	bash := lookPath(t, "bash")
	var a action
	if err := yaml.Unmarshal(must(os.ReadFile(filepath.Join(testkit.Root(), "action.yml")))(t), &a); err != nil {
		t.Fatal(err)
	}
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("a script has an expression in it:\n%s", step.Run)
		}
	}
	step := a.Runs.Steps[len(a.Runs.Steps)-1]

	const export = "$(touch ran) 'a b'.jsonl"
	sound := string(must(os.ReadFile(testkit.Fixture("conforming/memories.jsonl")))(t))
	for verdict, records := range map[string]string{"GATE GREEN": sound, "GATE RED": strings.Replace(sound, `"revision":1`, `"revision":"one"`, 1)} {
		work, temp := t.TempDir(), t.TempDir()
		if err := os.WriteFile(filepath.Join(work, export), []byte(records), 0o666); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(filepath.Dir(lookPath(t, "wayaudit")), filepath.Join(temp, "wayaudit-bin")); err != nil {
			t.Skip(err)
		}
		cmd := exec.Command(bash, "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Dir = work
		cmd.Env = append(os.Environ(), "RUNNER_TEMP="+temp, "GITHUB_OUTPUT="+temp+"/output", "GITHUB_STEP_SUMMARY="+temp+"/summary")
		given := map[string]string{"export": export + "\n", "gate": "schema", "standard": "0.4", "since-by": "fingerprint", "args": "--now\n2026-12-25T12:00:00Z"}
		for name, input := range a.Inputs {
			variable := "INPUT_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
			if step.Env[variable] != "${{ inputs."+name+" }}" {
				t.Errorf("the input %s does not reach the script", name)
			}
			cmd.Env = append(cmd.Env, variable+"="+input.Default+given[name])
		}
		out, err := cmd.CombinedOutput()
		if (err == nil) != (verdict == "GATE GREEN") || !strings.Contains(string(out), "title=wayaudit::"+verdict) || !strings.Contains(string(out), "Way 0.4") {
			t.Fatalf("want %s, got %v:\n%s", verdict, err, out)
		}
		output, summary := must(os.ReadFile(temp+"/output"))(t), must(os.ReadFile(temp+"/summary"))(t)
		reports, files := must(filepath.Glob(temp+"/wayaudit.*/report.*"))(t), must(os.ReadDir(work))(t)
		if !strings.HasPrefix(string(output), "verdict="+verdict) || !strings.HasPrefix(string(summary), "# "+verdict) || len(reports) != 5 || len(files) != 1 {
			t.Errorf("output %q, summary %.20q, reports %v, files in the checkout %v", output, summary, reports, files)
		}
	}
}
