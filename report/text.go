package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// WriteText writes the report for a terminal.
func WriteText(w io.Writer, r *Report) error {
	var b strings.Builder
	fmt.Fprintln(&b, r.Verdict)
	for _, gate := range r.Results.Gates {
		fmt.Fprintf(&b, "  %-14s %s\n", gate.Outcome, gate.Name)
	}
	for _, result := range r.Results.Checks {
		if result.Count > 0 || result.Outcome == checks.Inconclusive {
			fmt.Fprintf(&b, "%s %s (%s) %s\n", strings.ToUpper(string(result.Outcome)), result.ID, result.Clause, result.Reason)
		}
		for _, f := range result.Findings {
			fmt.Fprintf(&b, "  %s:%d: %s: %s\n", f.Path, f.Line, f.Subject, f.Message)
		}
		for _, statement := range result.Statements {
			fmt.Fprintln(&b, statement)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}
