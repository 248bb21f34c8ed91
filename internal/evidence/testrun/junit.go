package testrun

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
)

type junitCase struct {
	Class   string    `xml:"classname,attr"`
	Name    string    `xml:"name,attr"`
	Status  string    `xml:"status,attr"`
	Time    string    `xml:"time,attr"`
	Failure *struct{} `xml:"failure"`
	Error   *struct{} `xml:"error"`
	Skipped *struct{} `xml:"skipped"`
	// These record a try that failed before the last one.
	FlakyFailure *struct{} `xml:"flakyFailure"`
	FlakyError   *struct{} `xml:"flakyError"`
	Rerun        *struct{} `xml:"rerun"`
}

func (c junitCase) status() Status {
	switch {
	case c.Failure != nil || c.Error != nil || c.Status == "failed":
		return Failed
	case c.Skipped != nil || c.Status == "skipped" || c.Status == "notrun" || c.Status == "disabled":
		return Skipped
	}
	return Passed
}

// jestSuite finds a suite's test.todo cases. jest-junit writes one as a pass
// that took no time, and leaves it out of the suite's count of tests.
type jestSuite struct {
	uncounted int
	// instant indexes the cases that passed in no time.
	instant []int
}

func (s *jestSuite) add(c junitCase, index int) {
	s.uncounted++
	if c.Time == "0" && c.status() == Passed {
		s.instant = append(s.instant, index)
	}
}

func (s *jestSuite) markTodos(cases []Case) {
	if s.uncounted <= 0 {
		return
	}
	for _, i := range s.instant {
		if cases[i].Status = Unproven; len(s.instant) <= s.uncounted {
			cases[i].Status = Skipped
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}

// parseJUnit streams the report. joshdk/go-junit would hold all test output in
// memory, give no line for a case, and take status="notrun" for a pass.
func parseJUnit(r io.Reader, path string) ([]Case, error) {
	source := newTokens(r)
	decoder := xml.NewTokenDecoder(source)
	var cases []Case
	var suite *jestSuite
	inSuite, fromJest := false, false
	for {
		line, _ := source.decoder.InputPos()
		token, err := decoder.Token()
		start, _ := token.(xml.StartElement)
		switch end, _ := token.(xml.EndElement); {
		case len(cases) > maxCases:
			return nil, errTooMany
		case errors.Is(err, io.EOF) && inSuite:
			skipHollowTests(cases, parentsByName(cases))
			return cases, nil
		case errors.Is(err, io.EOF):
			return nil, errUnknown
		case start.Name.Local == "testsuites":
			inSuite, fromJest = true, attribute(start, "name") == "jest tests"
		case start.Name.Local == "testsuite":
			inSuite, suite = true, nil
			if counted, err := strconv.Atoi(attribute(start, "tests")); err == nil {
				suite = &jestSuite{uncounted: -counted}
			}
		case end.Name.Local == "testsuite" && suite != nil:
			suite.markTodos(cases)
			suite = nil
		case start.Name.Local == "testcase" && inSuite:
			var c junitCase
			err = decoder.DecodeElement(&c, &start)
			// The report's name can be configured; by default a case's class repeats its name.
			if suite != nil && (fromJest || c.Class == c.Name) {
				suite.add(c, len(cases))
			}
			cases = append(cases, Case{c.Class, c.Name, c.status(), path, line, c.FlakyFailure != nil || c.FlakyError != nil || c.Rerun != nil})
		}
		// The decoder's own words can quote a test's output.
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: the XML is damaged or cut short; run the tests again", syntax.Line)
		} else if err != nil {
			return nil, err
		}
	}
}
