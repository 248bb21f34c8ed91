package testrun

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

type goTest struct{ Package, Test string }

// goRun follows the events of `go test -json`.
type goRun struct {
	path  string
	cases []Case
	// running holds the index of each test that has started and not ended.
	running map[goTest]int
	// subtests is Skipped for a test whose subtests were all skipped so far.
	subtests map[goTest]Status
}

func parseGo(r io.Reader, path string) ([]Case, error) {
	run := goRun{path: path, running: map[goTest]int{}, subtests: map[goTest]Status{}}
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
		i, g.cases = len(g.cases), append(g.cases, Case{})
		g.running[test] = i
	}
	// Go passes a test whose subtests were all skipped, though nothing ran.
	if status == Passed && g.subtests[test] == Skipped {
		status = Skipped
	}
	g.cases[i] = Case{test.Package, test.Test, status, g.path, line}
	if action == "run" {
		return
	}
	delete(g.running, test)
	delete(g.subtests, test)
	if slash := strings.LastIndexByte(test.Test, '/'); slash >= 0 {
		if parent := (goTest{test.Package, test.Test[:slash]}); status != Skipped || g.subtests[parent] == "" {
			g.subtests[parent] = status
		}
	}
}
