package probe_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/probe"
	"github.com/wayaudit/wayaudit/internal/probe/memserver"
)

// serverPath is the conforming server, built by itself because a probe starts it dozens of times.
var serverPath string

// actFlag makes the test binary play a part from acts, in place of running tests.
const actFlag = "-act"

func TestMain(m *testing.M) {
	if kept, code := confine.Keep(); kept {
		os.Exit(code)
	}
	if len(os.Args) > 2 && os.Args[1] == actFlag {
		acts()[os.Args[2]](os.Args[3:])
		return
	}
	dir, err := os.MkdirTemp("", "memserver-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	if out, err := exec.Command("go", "build", "-o", dir, "./memserver/memserver").CombinedOutput(); err != nil {
		log.Panicf("build the test server: %v\n%s", err, out)
	}
	serverPath = filepath.Join(dir, "memserver")
	m.Run()
}

func options(t *testing.T, command ...string) probe.Options {
	o := probe.Defaults()
	o.Command, o.Dir, o.Kills = command, t.TempDir(), 4
	return o
}

func server(t *testing.T, switches ...memserver.Switch) probe.Options {
	o := options(t, serverPath)
	for _, s := range switches {
		o.Command = append(o.Command, string(s))
	}
	return o
}

func acting(t *testing.T, act ...string) probe.Options {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return options(t, slices.Concat([]string{self, actFlag}, act)...)
}

func run(t *testing.T, o probe.Options) []byte {
	t.Helper()
	text, err := probe.Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// results holds an audit's results by check.
type results map[string]checks.Result

func judge(t *testing.T, transcript []byte, profile string) results {
	t.Helper()
	audit, err := gates.Run(t.Context(), gates.Options{Probes: []string{"-"}, Stdin: bytes.NewReader(transcript), Profile: profile})
	if err != nil {
		t.Fatal(err)
	}
	all := results{}
	for _, r := range audit.Results {
		all[r.ID] = r
	}
	return all
}

// with lists the checks that have an outcome.
func (all results) with(outcome checks.Outcome) (ids []string) {
	for id, r := range all {
		if r.Outcome == outcome {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (all results) want(t *testing.T, outcome checks.Outcome, ids ...string) {
	t.Helper()
	for _, id := range ids {
		if r := all[id]; r.Outcome != outcome {
			t.Errorf("%s is %q, want %s: %s %+v", id, r.Outcome, outcome, r.Reason, r.Findings)
		}
	}
}

// wantFinding demands a finding whose "subject: message" holds text.
func (all results) wantFinding(t *testing.T, id, text string) {
	t.Helper()
	if !slices.ContainsFunc(all[id].Findings, func(f checks.Finding) bool {
		return bytes.Contains(fmt.Appendf(nil, "%s: %s", f.Subject, f.Message), []byte(text))
	}) {
		t.Errorf("%s has no finding with %q: %+v", id, text, all[id].Findings)
	}
}
