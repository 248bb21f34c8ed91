package testrun

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

type goTest struct{ Package, Test string }

// goRun follows the events of `go test -json`.
type goRun struct {
	path  string
	cases []Case
	// running holds the index of each test that has started and not ended.
	running map[goTest]int
	// parents runs beside cases, with the index of each subtest's parent, or -1.
	parents []int
}

func parseGo(r io.Reader, path string) ([]Case, error) {
	run := goRun{path: path, running: map[goTest]int{}}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxItem)
	events := 0
	for line := 1; lines.Scan(); line++ {
		// Under 2>&1 the go command's own messages lie between the events.
		if !bytes.HasPrefix(lines.Bytes(), []byte("{")) {
			continue
		}
		var event struct{ Action, Package, Test string }
		if json.Unmarshal(lines.Bytes(), &event) != nil || event.Action == "" {
			if events == 0 {
				return nil, errUnknown
			}
			return nil, fmt.Errorf("line %d: the event is damaged or cut short; run the tests again", line)
		}
		if events++; len(run.cases) > maxCases {
			return nil, errTooMany
		}
		if event.Test != "" {
			run.add(goTest{event.Package, event.Test}, event.Action, line)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return nil, fmt.Errorf("a line is longer than the limit of %d MiB", maxItem>>20)
	case err != nil:
		return nil, err
	case events == 0:
		return nil, errUnknown
	}
	skipHollowTests(run.cases, run.parents)
	return run.cases, nil
}

func (g *goRun) add(test goTest, action string, line int) {
	status := Failed // until the test is seen to end
	switch action {
	case "pass":
		status = Passed
	case "skip":
		status = Skipped
	case "run", "fail":
	default:
		return
	}
	i, started := g.running[test]
	if !started || action == "run" {
		i, g.cases, g.parents = len(g.cases), append(g.cases, Case{}), append(g.parents, parentOf(test, g.running))
		g.running[test] = i
	}
	g.cases[i] = Case{Class: test.Package, Name: test.Test, Status: status, Path: g.path, Line: line}
	if action != "run" {
		delete(g.running, test)
	}
}

// parentOf returns the index of the nearest of the tests that a subtest's name
// starts with, or -1. Its own part of the name may have slashes too.
func parentOf(test goTest, among map[goTest]int) int {
	for name := test.Test; strings.Contains(name, "/"); {
		name = name[:strings.LastIndexByte(name, '/')]
		if i, found := among[goTest{test.Package, name}]; found {
			return i
		}
	}
	return -1
}

// parentsByName finds the parents of Go's subtests in a report that only has their names.
func parentsByName(cases []Case) []int {
	tests := map[goTest]int{}
	for i, c := range cases {
		if strings.HasPrefix(c.Name, "Test") || strings.HasPrefix(c.Name, "Fuzz") {
			tests[goTest{c.Class, c.Name}] = i
		}
	}
	parents := make([]int, len(cases))
	for i, c := range cases {
		parents[i] = parentOf(goTest{c.Class, c.Name}, tests)
	}
	return parents
}

// skipHollowTests marks as skipped each test whose subtests were all skipped. Go passes it, though nothing ran.
func skipHollowTests(cases []Case, parents []int) {
	var subtests []int
	for i, parent := range parents {
		if parent >= 0 {
			subtests = append(subtests, i)
		}
	}
	// A subtest's name is longer than its parent's, so each is settled before its parent is.
	slices.SortFunc(subtests, func(a, b int) int { return len(cases[b].Name) - len(cases[a].Name) })
	ran := map[int]bool{}
	settle := func(i int) {
		if some, hasSubtests := ran[i]; hasSubtests && !some && cases[i].Status == Passed {
			cases[i].Status = Skipped
		}
	}
	for _, i := range subtests {
		settle(i)
		ran[parents[i]] = ran[parents[i]] || cases[i].Status != Skipped
	}
	for parent := range ran {
		settle(parent)
	}
}

// asGoReports spells a test's name as Go does, which makes an underscore of each space.
// It also drops the anchors that a pattern for `go test -run` may have.
func asGoReports(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, strings.NewReplacer("$/^", "/", "$/", "/", "/^", "/").Replace(strings.Trim(name, "^$ ")))
}
