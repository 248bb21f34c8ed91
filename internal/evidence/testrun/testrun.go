// Package testrun reads test reports: JUnit XML, as pytest, Jest and Surefire
// write it, and the output of `go test -json`. It keeps each test's name and
// status, and none of its output.
package testrun

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Status is how a test ended.
type Status string

// The statuses. A test that broke or never finished has Failed.
const (
	Passed  Status = "passed"
	Skipped Status = "skipped"
	Failed  Status = "failed"
	// Unproven is a case that the report does not tell apart from one that never ran.
	Unproven Status = "unproven"
)

// Case is one run of one test.
type Case struct {
	// Class is the class, module or package; Name is the test within it.
	Class, Name string
	Status      Status
	Path        string
	Line        int
	// Retried is set if the runner tried it again after a failure.
	Retried bool
}

// Limits on one report: the size of an event, a tag or a text, and the number of tests.
const (
	maxItem  = 16 << 20
	maxCases = 1_000_000
)

var errTooMany = fmt.Errorf("holds more than the limit of %d tests", maxCases)

var errUnknown = errors.New("not a test report; supply JUnit XML or the output of `go test -json`")

// Read returns the cases of all the sources. Surefire keeps plain-text copies
// and dumps beside its XML, so in a folder these are left unread and returned by path.
func Read(sources []evidence.Source) (cases []Case, unread []string, err error) {
	for _, source := range sources {
		files, err := source.Files()
		if err != nil {
			return nil, nil, err
		}
		reports := 0
		for _, file := range files {
			err := file.ReadText(func(r io.Reader) (evidence.Content, error) {
				format, found, err := parse(r, file.Path)
				cases = append(cases, found...)
				return evidence.Content{Format: format, Records: new(len(found))}, err
			})
			switch {
			case err == nil:
				reports++
			case errors.Is(err, errUnknown) && source.IsDir() && slices.Contains([]string{".txt", ".dump", ".dumpstream"}, path.Ext(file.Name)):
				unread = append(unread, file.Path)
			default:
				return nil, nil, err
			}
		}
		if reports == 0 {
			return nil, nil, source.File(source.Name).Wrap(errUnknown)
		}
	}
	return cases, unread, nil
}

func parse(r io.Reader, path string) (format string, cases []Case, err error) {
	buffered := bufio.NewReader(r)
	// A failure to read comes back on the next call.
	head, _ := buffered.Peek(buffered.Size())
	if bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		cases, err = parseJUnit(buffered, path)
		return "junit", cases, err
	}
	cases, err = parseGo(buffered, path)
	return "go-test-json", cases, err
}
