package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/testkit"
	"github.com/wayaudit/wayaudit/report"
)

// exampleClock is the moment at which the profiles' examples are green.
const exampleClock = "2026-12-25T12:00:00Z"

// Exit codes.
const (
	green = iota
	red
	refused
)

// example is a copy of a profile's example in a plain folder, and the way in which it is to be audited.
type example struct {
	t     *testing.T
	dir   string
	flags []string
	stdin io.Reader
	// stdout is the file that takes the report.
	stdout string
}

func exampleDir(profile string) string { return testkit.Fixture("profile-" + strings.ToLower(profile)) }

func newExample(t *testing.T, profile string, steps ...step) *example {
	t.Helper()
	top := t.TempDir()
	e := &example{
		t: t, dir: filepath.Join(top, "system"), stdout: filepath.Join(top, "report.json"),
		flags: []string{"--profile", profile, "--now", exampleClock},
	}
	e.must(os.CopyFS(e.dir, os.DirFS(exampleDir(profile))))
	for _, change := range steps {
		change(e)
	}
	return e
}

func (e *example) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *example) path(name string) string { return filepath.Join(e.dir, name) }

func (e *example) read(name string) string {
	text, err := os.ReadFile(e.path(name))
	e.must(err)
	return string(text)
}

func (e *example) write(name, text string) {
	e.must(os.MkdirAll(filepath.Dir(e.path(name)), 0o777))
	e.must(os.WriteFile(e.path(name), []byte(text), 0o666))
}

// audited is what the command line answered.
type audited struct {
	code   int
	stderr string
	report report.Report
}

func (e *example) audit(flags ...string) *audited {
	e.t.Helper()
	stdout, err := os.Create(e.stdout)
	e.must(err)
	var stderr bytes.Buffer
	cmd := exec.CommandContext(e.t.Context(), "wayaudit", slices.Concat([]string{"audit", ".", "--format", "json"}, e.flags, flags)...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = e.dir, e.stdin, stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		e.t.Fatal(err)
	}
	e.must(stdout.Close())
	a := &audited{code: cmd.ProcessState.ExitCode(), stderr: stderr.String()}
	if a.code != refused {
		text, err := os.ReadFile(e.stdout)
		e.must(err)
		e.must(json.Unmarshal(text, &a.report))
	}
	return a
}

// result returns a check's result, which is empty if the report has none.
func (a *audited) result(id string) checks.Result {
	for _, r := range a.report.Results.Checks {
		if r.ID == id {
			return r
		}
	}
	return checks.Result{}
}

// A step changes an example, or the way in which it is audited.
type step func(*example)

// swap replaces the first occurrence of a text, which the file must hold.
func swap(name, old, text string) step {
	return func(e *example) {
		before, after, found := strings.Cut(e.read(name), old)
		if !found {
			e.t.Fatalf("%s does not hold %q", name, old)
		}
		e.write(name, before+text+after)
	}
}

// swapAll replaces every occurrence.
func swapAll(name, old, text string) step {
	return func(e *example) { e.write(name, strings.ReplaceAll(e.read(name), old, text)) }
}

// put writes a file anew.
func put(name string, lines ...string) step {
	return func(e *example) { e.write(name, strings.Join(lines, "\n")+"\n") }
}

// add appends lines to a file.
func add(name string, lines ...string) step {
	return func(e *example) { e.write(name, e.read(name)+strings.Join(lines, "\n")+"\n") }
}

// drop removes the lines that hold a text.
func drop(name, text string) step {
	return func(e *example) {
		lines := slices.Collect(strings.Lines(e.read(name)))
		e.write(name, strings.Join(slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, text) }), ""))
	}
}

func empty(name string) step { return func(e *example) { e.write(name, "") } }

func remove(name string) step { return func(e *example) { e.must(os.RemoveAll(e.path(name))) } }

// with adds flags to the audit.
func with(flags ...string) step { return func(e *example) { e.flags = append(e.flags, flags...) } }

// bring copies in a folder of fixtures/, for evidence that the example cannot hold.
func bring(fixture, name string) step {
	return func(e *example) { e.must(os.CopyFS(e.path(name), os.DirFS(testkit.Fixture(fixture)))) }
}

// both makes one step of several.
func both(steps ...step) step {
	return func(e *example) {
		for _, change := range steps {
			change(e)
		}
	}
}

// probed replaces the transcript with one scenario, played against a server with one fault.
func probed(scenario, fault string) step {
	return func(e *example) {
		cmd := exec.CommandContext(e.t.Context(), "wayaudit", "probe", "--scenario", scenario, "--kills", "4",
			"--transcript", e.path("probes.jsonl"), "--", "memserver", fault)
		cmd.Dir = e.t.TempDir()
		if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != red {
			e.t.Fatalf("the probe is not red: %v\n%s", err, out)
		}
	}
}

// committed makes the example a git repository.
func committed(e *example) {
	if _, err := exec.LookPath("git"); err != nil {
		e.t.Skip("needs git")
	}
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.invalid commit -qm first"} {
		cmd := exec.CommandContext(e.t.Context(), "git", strings.Fields(args)...)
		cmd.Dir, cmd.Env = e.dir, []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := cmd.CombinedOutput(); err != nil {
			e.t.Fatalf("git %s: %v\n%s", args, err, out)
		}
	}
}

// meanwhile writes a file while the audit waits for the end of its export. The
// padding overfills the pipe, so the write comes after the snapshot.
func meanwhile(name string) step {
	return func(e *example) {
		const padding = 4 << 20
		e.stdin = io.MultiReader(strings.NewReader(e.read(memories)+strings.Repeat("\n", padding)), writeOnRead(e.path(name)))
		with("--export", "-", "--gate", "schema")(e)
	}
}

// writeOnRead is an empty reader that writes the file which it names.
type writeOnRead string

func (path writeOnRead) Read([]byte) (int, error) {
	if err := os.WriteFile(string(path), []byte("written by the live system\n"), 0o666); err != nil {
		return 0, err
	}
	return 0, io.EOF
}

// redirected sends the report to a file of the example, as a shell would.
func redirected(name string) step { return func(e *example) { e.stdout = e.path(name) } }
