package probe_test

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/probe"
)

func parse(t *testing.T, text []byte) *transcript.Transcript {
	t.Helper()
	parsed, err := transcript.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

// firstAdd runs one trial, and returns the words with which the adapter refused its add.
func firstAdd(t *testing.T, o probe.Options) (words string, whole *transcript.Transcript) {
	t.Helper()
	o.Scenarios = []string{"duplicates"}
	whole = parse(t, run(t, o))
	return whole.Trials[0].Steps[0].Response.Error, whole
}

func TestCommandThatDoesNotGreetIsAnError(t *testing.T) {
	t.Parallel()
	for act, want := range map[string]string{
		"silent": "did not answer within the time limit",
		"crash":  "no module named mem0",
		"banner": "something other than a response",
		"typo":   `did you mean "search"`,
	} {
		o := acting(t, act)
		if act == "silent" {
			o.Timeout = 100 * time.Millisecond
		}
		if _, err := probe.Run(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", act, err, want)
		}
	}
}

func TestUnansweredCallsAreRedAndEndTheProbe(t *testing.T) {
	t.Parallel()
	for act, want := range map[string]transcript.Failure{
		"hang": transcript.TimedOut, "exit": transcript.Exited, "flood": transcript.TooLarge, "tiny": transcript.TooLarge, "garbage": transcript.Malformed,
	} {
		t.Run(act, func(t *testing.T) {
			t.Parallel()
			o := acting(t, act)
			o.MaxResponse = 1 << 16
			if act == "hang" {
				o.Timeout = 2 * time.Second
			}
			text := run(t, o)
			if !parse(t, text).End.Abandoned {
				t.Error("the probe went on to its end")
			}
			all := judge(t, text, "")
			all.wantFinding(t, "probe-incomplete", want.Explain())
			all.want(t, checks.Inconclusive, "look-alike-tenant-leak")
		})
	}
}

func TestInstanceGetsOnlyWhatIsPassedOn(t *testing.T) {
	t.Setenv("PRODUCTION_URL", "not for the instance")
	o := acting(t, "environ", "ARGUMENT={store}/db")
	o.Env = []string{"DB={store}/db"}
	words, _ := firstAdd(t, o)
	env := map[string]string{}
	for line := range strings.Lines(words) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		env[name] = value
	}
	if _, leaked := env["PRODUCTION_URL"]; leaked {
		t.Error("the instance saw a variable that was not passed on")
	}
	store := env["WAYAUDIT_STORE"]
	if want := store + "/db"; env["DB"] != want || env["ARGUMENT"] != want {
		t.Errorf("{store} became %q and %q, want %q", env["DB"], env["ARGUMENT"], want)
	}
	for _, name := range []string{"HOME", "TMPDIR"} {
		if filepath.Dir(env[name]) != filepath.Dir(store) {
			t.Errorf("%s is %q, which is not beside the store %q", name, env[name], store)
		}
	}
	if _, err := os.Stat(filepath.Dir(filepath.Dir(store))); err == nil {
		t.Error("the scratch folder is still there")
	}

	o.Env = []string{"HOME=/home/user"}
	if _, err := probe.Run(t.Context(), o); err == nil {
		t.Error("HOME could be passed on")
	}
}

func TestInstanceWritesOnlyToItsScratch(t *testing.T) {
	t.Parallel()
	outside := filepath.Join(t.TempDir(), "outside")
	words, whole := firstAdd(t, acting(t, "write", "$WAYAUDIT_STORE/f", "$HOME/f", "$TMPDIR/f", os.DevNull, "in-the-tree", outside, "$HOME/../../f"))
	if !whole.Confined {
		if !slices.Contains(whole.End.Changed, "in-the-tree") {
			t.Errorf("changed %v, want in-the-tree", whole.End.Changed)
		}
		t.Skip("this system cannot confine a process")
	}
	if got, want := strings.Join(strings.Fields(words), " "), "true true true true false false false"; got != want {
		t.Errorf("writes succeeded as %q, want %q", got, want)
	}
	if err := os.WriteFile(outside, nil, 0o600); err != nil {
		t.Errorf("the probe confined itself too: %v", err)
	}
}

func TestInstanceHasSharedMemory(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/dev/shm"); err != nil {
		t.Skip(err)
	}
	semaphore := "/dev/shm/wayaudit-test-" + rand.Text()
	defer os.Remove(semaphore)
	if words, _ := firstAdd(t, acting(t, "write", semaphore)); words != "true\n" {
		t.Errorf("writing succeeded: %s", words)
	}
}

func TestTranscriptNamesSystemAndDate(t *testing.T) {
	t.Parallel()
	named, scripted := server(t), acting(t, "environ", "--key=secret", "adapter.py")
	named.System = "billing-memory"
	if err := os.WriteFile(filepath.Join(scripted.Dir, "adapter.py"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, o := range map[string]probe.Options{
		"billing-memory": named, "wayaudit-test-server": server(t), "notes 1": notes(t, notesMapping),
		filepath.Base(os.Args[0]) + " adapter.py": scripted,
	} {
		o.Scenarios, o.Now = []string{"expiry"}, time.Date(2027, 1, 31, 12, 0, 0, 0, time.UTC)
		got := judge(t, run(t, o), "")["probe-incomplete"].Statements
		if len(got) != 1 || !strings.Contains(got[0], ": "+want+", on 2027-01-31T12:00:00Z") {
			t.Errorf("got %q, want %s and the date", got, want)
		}
	}
}

// Landlock does not govern a file's mode, so here the snapshot has to notice.
func TestChangeToTheTreeIsRed(t *testing.T) {
	t.Parallel()
	o := acting(t, "chmod", "notes.txt")
	o.Scenarios = []string{"duplicates"}
	if err := os.WriteFile(filepath.Join(o.Dir, "notes.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	judge(t, run(t, o), "").wantFinding(t, "probe-changed-tree", "notes.txt")
}
