package notes

import "strings"

// ConflictLine returns the line, counted from 1, on which text has the markers of
// an unfinished merge, or 0. Notes about git quote them in code blocks, which do not count.
func ConflictLine(text string) int {
	if !strings.Contains(text, "<<<<<<<") {
		return 0
	}
	number, start, divided, fenced := 0, 0, false, false
	for line := range strings.Lines(text) {
		switch number++; {
		case start == 0 && (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")):
			fenced = !fenced
		case !fenced && strings.HasPrefix(line, "<<<<<<< "):
			start, divided = number, false
		case start > 0 && strings.TrimSpace(line) == "=======":
			divided = true
		case divided && strings.HasPrefix(line, ">>>>>>> "):
			return start
		}
	}
	return 0
}
