package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/wayaudit/wayaudit/checks"
)

// terminal builds styled text. It uses only the sixteen colours of the user's
// own palette, so it never has to ask the terminal about its background.
// lipgloss drops the styles under NO_COLOR and for anything but a terminal.
type terminal struct {
	strings.Builder
	base lipgloss.Style
}

func newTerminal(w io.Writer) *terminal { return &terminal{base: lipgloss.NewRenderer(w).NewStyle()} }

// linef adds a line. Its arguments must have passed through Plain or a style.
func (t *terminal) linef(format string, args ...any) {
	t.WriteString(strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n")
}

func (t *terminal) heading(text string) { t.linef("\n%s", t.bold(text)) }

func (t *terminal) bold(text string) string { return t.base.Bold(true).Render(Plain(text)) }

func (t *terminal) faint(text string) string { return t.base.Faint(true).Render(Plain(text)) }

func (t *terminal) toned(outcome checks.Outcome, text string) string {
	colour := map[checks.Outcome]lipgloss.Color{checks.Failed: "1", checks.Passed: "2", checks.Flagged: "3", checks.Inconclusive: "6"}[outcome]
	if colour == "" {
		return t.faint(text)
	}
	return t.base.Bold(true).Foreground(colour).Render(Plain(text))
}

// columns adds indented rows, with each column but the last padded to its widest cell.
func (t *terminal) columns(rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			widths[i] = max(widths[i], lipgloss.Width(cell))
		}
	}
	for _, row := range rows {
		var b strings.Builder
		for i, cell := range row {
			b.WriteString("  " + cell + strings.Repeat(" ", max(0, widths[i]-lipgloss.Width(cell))))
		}
		t.linef("%s", b.String())
	}
}

// section adds a heading and its rows, unless there are none.
func (t *terminal) section(heading string, rows [][]string) {
	if len(rows) > 0 {
		t.heading(heading)
		t.columns(rows)
	}
}

func (t *terminal) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, t.String())
	return err
}
