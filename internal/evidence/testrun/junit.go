package testrun

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

type junitCase struct {
	Class  string `xml:"classname,attr"`
	Name   string `xml:"name,attr"`
	Status string `xml:"status,attr"`
	// Surefire's flakyFailure is absent on purpose: that test passed on a rerun.
	Failure *struct{} `xml:"failure"`
	Error   *struct{} `xml:"error"`
	Skipped *struct{} `xml:"skipped"`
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

func parseJUnit(r io.Reader, path string) ([]Case, error) {
	decoder := xml.NewDecoder(r)
	// The text is UTF-8 by now, whatever its declaration says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	var cases []Case
	inSuite := false
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		switch start, _ := token.(xml.StartElement); {
		case errors.Is(err, io.EOF) && inSuite:
			return cases, nil
		case errors.Is(err, io.EOF):
			return nil, errUnknown
		case start.Name.Local == "testsuite" || start.Name.Local == "testsuites":
			inSuite = true
		case start.Name.Local == "testcase" && inSuite:
			var c junitCase
			err = decoder.DecodeElement(&c, &start)
			cases = append(cases, Case{c.Class, c.Name, c.status(), path, line})
		}
		// The decoder's own words can quote a test's output.
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, fmt.Errorf("line %d: the XML is damaged or cut short; run the tests again", syntax.Line)
		} else if err != nil {
			return nil, err
		}
	}
}
