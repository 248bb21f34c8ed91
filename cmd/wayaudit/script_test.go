package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/testkit"
	"github.com/wayaudit/wayaudit/report"
)

// condition adds [samples], true where the third-party samples are at hand, and [root].
func condition(name string) (bool, error) {
	switch name {
	case "samples":
		return testkit.HaveSamples()
	case "root":
		return os.Geteuid() == 0, nil
	}
	return false, fmt.Errorf("unknown condition %q", name)
}

// commands are what scripts can use beside testscript's own.
var commands = map[string]func(*testscript.TestScript, bool, []string){
	"status":   status,
	"outcome":  outcome,
	"finding":  finding,
	"metric":   metric,
	"copy":     copyTree,
	"replace":  replace,
	"repeat":   repeat,
	"unhex":    unhex,
	"database": database,
}

// status CODE COMMAND... runs a command and demands its exact exit code.
func status(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// lastReport decodes the JSON report that the last command printed.
func lastReport(ts *testscript.TestScript) *report.Report {
	r := new(report.Report)
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), r))
	return r
}

func lastResult(ts *testscript.TestScript, id string) checks.Result {
	results := lastReport(ts).Results.Checks
	i := slices.IndexFunc(results, func(r checks.Result) bool { return r.ID == id })
	if i < 0 {
		ts.Fatalf("the report has no check %q", id)
	}
	return results[i]
}

// outcome CHECK OUTCOME [COUNT] demands a check's outcome and number of findings.
func outcome(ts *testscript.TestScript, neg bool, args []string) {
	r := lastResult(ts, args[0])
	if matches := string(r.Outcome) == args[1] && (len(args) < 3 || strconv.Itoa(r.Count) == args[2]); matches == neg {
		ts.Fatalf("%s is %s with %d findings (%s): %+v", r.ID, r.Outcome, r.Count, r.Reason, r.Findings)
	}
}

// finding CHECK REGEXP demands a finding that matches, written "path:line: subject: [kind] message".
func finding(ts *testscript.TestScript, neg bool, args []string) {
	var lines []string
	for _, f := range lastResult(ts, args[0]).Findings {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: [%s] %s", f.Path, f.Line, f.Subject, f.Kind, f.Message))
	}
	if slices.ContainsFunc(lines, regexp.MustCompile(args[1]).MatchString) == neg {
		ts.Fatalf("the findings of %s are:\n%s", args[0], strings.Join(lines, "\n"))
	}
}

// metric NAME VALUE demands a metric's value, to as many decimals as VALUE has.
func metric(ts *testscript.TestScript, neg bool, args []string) {
	_, decimals, _ := strings.Cut(args[1], ".")
	metrics := lastReport(ts).Results.Metrics
	if slices.ContainsFunc(metrics, func(m checks.Metric) bool {
		return m.FullName() == args[0] && strconv.FormatFloat(m.Value, 'f', len(decimals), 64) == args[1] && (decimals != "" || m.Value == float64(int(m.Value)))
	}) == neg {
		ts.Fatalf("the metrics are %+v", metrics)
	}
}

// copy FROM TO copies a folder, and makes the copy writable.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// replace FILE OLD NEW replaces the first OLD in a file, which must have one.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o666))
}
