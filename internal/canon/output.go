package canon

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/wayaudit/wayaudit/internal/secrets"
	"github.com/wayaudit/wayaudit/report"
)

func (r *Result) verdict() string {
	if r.Red() {
		return report.Red
	}
	return report.Green
}

// printable keeps what the tree says from leaking a secret or driving the terminal.
func printable(line string) string { return report.Plain(secrets.Mask(line)) }

// WriteText writes a line for each part with its reasons below, and the verdict last.
func (r *Result) WriteText(w io.Writer) error {
	var b strings.Builder
	for _, s := range r.sections {
		state := "ok"
		if len(s.faults) > 0 {
			state = "RED"
		} else if s.name == "names" && r.numbers.NamePolicy.Total == 0 || s.name == "lint" && r.numbers.Behavioral.Total == 0 {
			state = "--"
		}
		fmt.Fprintln(&b, strings.TrimSpace(fmt.Sprintf("%-3s %-10s  %s", state, s.name, printable(s.summary))))
		for _, lines := range [][]string{s.faults, s.notes} {
			for _, line := range lines {
				fmt.Fprintf(&b, "      %s\n", printable(line))
			}
		}
	}
	_, err := fmt.Fprintln(w, b.String()+r.verdict())
	return err
}

// WriteJSON writes the reference's object, with the reasons added where there are any.
func (r *Result) WriteJSON(w io.Writer) error {
	out := struct {
		numbers
		Faults  map[string][]string `json:"faults,omitempty"`
		Notes   map[string][]string `json:"notes,omitempty"`
		Verdict string              `json:"verdict"`
	}{r.numbers, map[string][]string{}, map[string][]string{}, r.verdict()}
	for _, s := range r.sections {
		for _, fault := range s.faults {
			out.Faults[s.name] = append(out.Faults[s.name], printable(fault))
		}
		for _, note := range s.notes {
			out.Notes[s.name] = append(out.Notes[s.name], printable(note))
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if r.all {
		encoder.SetIndent("", "  ")
	} else {
		out.numbers = r.numbers.only(r.sections[0].name)
	}
	return encoder.Encode(out)
}
