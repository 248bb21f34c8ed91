package report

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"golang.org/x/term"

	"github.com/wayaudit/wayaudit/checks"
)

// terminal builds styled text. It uses only the sixteen colours of the user's
// own palette, so it never has to ask the terminal about its background.
// lipgloss drops the styles under NO_COLOR and for anything but a terminal.
type terminal struct {
	strings.Builder
	base  lipgloss.Style
	width int
	// tight leaves out the gaps between paragraphs.
	tight bool
}

// defaultWidth is the width of text that goes to a file or a pipe.
const defaultWidth = 100

func newTerminal(w io.Writer) *terminal {
	t := &terminal{base: lipgloss.NewRenderer(w).NewStyle(), width: defaultWidth}
	if file, ok := w.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
			t.width = width
		}
	}
	return t
}

func (t *terminal) fits(line string) bool { return lipgloss.Width(line) <= t.width }

// wrap adds a paragraph, with one indent on its first line and another on the rest.
// It breaks only at spaces, and never in one of the paths, so paths and ids can be copied.
func (t *terminal) wrap(first, rest, text string, paths ...string) {
	// Plain lets no such character through, so it can stand for a space at which not to break.
	const kept = "\x00"
	if text == "" {
		return
	}
	for _, path := range paths {
		path = Plain(path)
		text = strings.ReplaceAll(text, path, strings.ReplaceAll(path, " ", kept))
	}
	line := first
	for i, word := range strings.Split(text, " ") {
		switch word = strings.ReplaceAll(word, kept, " "); {
		case i == 0:
			line += word
		case strings.TrimSpace(word) == "", t.fits(line + " " + word):
			line += " " + word
		default:
			t.linef("%s", line)
			line = rest + word
		}
	}
	t.linef("%s", line)
}

// linef adds a line. Its arguments must have passed through Plain or a style.
func (t *terminal) linef(format string, args ...any) {
	line := strings.TrimRight(fmt.Sprintf(format, args...), " ")
	// Two pieces, each of them harmless, may together start a command to a CI runner.
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, ":", `\x3a`, 1)
	}
	t.WriteString(line + "\n")
}

func (t *terminal) gap() {
	if !t.tight {
		t.linef("")
	}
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
