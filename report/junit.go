package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

type (
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCounts struct {
		Name     string `xml:"name,attr"`
		Tests    int    `xml:"tests,attr"`
		Failures int    `xml:"failures,attr"`
		Errors   int    `xml:"errors,attr"`
		Skipped  int    `xml:"skipped,attr"`
	}
	junitCase struct {
		Class   string        `xml:"classname,attr"`
		Name    string        `xml:"name,attr"`
		Failure *junitMessage `xml:"failure"`
		Skipped *junitMessage `xml:"skipped"`
		Output  string        `xml:"system-out,omitempty"`
	}
	junitMessage struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

// WriteJUnit writes a suite for each gate and a case for each check. A case
// fails when it turns the verdict red. Only a pass or a flag passes: what was
// not checked, was inconclusive or fails under an exception is skipped.
func WriteJUnit(w io.Writer, r *Report) error {
	all := junitSuites{junitCounts: junitCounts{Name: "wayaudit"}}
	// Missing evidence can make the verdict red with no check failing.
	verdict := junitCase{Name: "verdict", Output: plainLines(append([]string{r.headline(), r.uncheckedSentence()}, r.remarks()...))}
	if r.Verdict == Red {
		verdict.Failure = &junitMessage{Plain(r.Verdict + ": " + r.Summary), plainLines(r.RedBecause)}
	}
	all.add("verdict", verdict)
	for _, result := range r.Results.Checks {
		all.add(result.Gate, checkCase(result))
	}
	out, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, out)
	}
	return err
}

func checkCase(result checks.Result) junitCase {
	e := entry{Result: result, Check: describe(result)}
	var lines []string
	for _, f := range heldFindings(result) {
		lines = append(lines, fmt.Sprintf("%s [%s]", line(f), join(", ", e.Remarks(f), f.Fingerprint.String())))
	}
	if result.Count > 0 {
		lines = append(lines, e.Label()+": "+e.Tally(), "fix: "+e.Check.Remedy)
	}
	c := junitCase{Name: Plain(result.ID)}
	switch {
	case result.Blocks:
		c.Failure, lines = &junitMessage{Plain(e.Check.Title + ": " + e.Tally()), plainLines(lines)}, nil
	case result.Outcome != checks.Passed && result.Outcome != checks.Flagged:
		c.Skipped = &junitMessage{Message: Plain(join(": ", e.Label(), result.Reason))}
	}
	c.Output = plainLines(append(lines, result.Statements...))
	return c
}

func (s *junitSuites) add(suite string, c junitCase) {
	if suite = Plain(suite); len(s.Suites) == 0 || s.Suites[len(s.Suites)-1].Name != suite {
		s.Suites = append(s.Suites, &junitSuite{junitCounts: junitCounts{Name: suite}})
	}
	last := s.Suites[len(s.Suites)-1]
	c.Class = "wayaudit." + suite
	last.Cases = append(last.Cases, c)
	for _, counts := range []*junitCounts{&s.junitCounts, &last.junitCounts} {
		counts.Tests++
		if c.Failure != nil {
			counts.Failures++
		}
		if c.Skipped != nil {
			counts.Skipped++
		}
	}
}

func plainLines(lines []string) string {
	var b strings.Builder
	for _, line := range lines {
		b.WriteString(Plain(line) + "\n")
	}
	return b.String()
}
