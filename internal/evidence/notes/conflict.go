package notes

import "strings"

// ConflictLine returns the line, counted from 1, on which text has the markers of
// an unfinished merge, or 0. Notes about git quote them in code blocks, which do not count.
func ConflictLine(text string) int {
	if !strings.Contains(text, "<<<<<<<") {
		return 0
	}
	number, start, divided, open := 0, 0, false, ""
	for line := range strings.Lines(text) {
		switch number++; {
		case open != "":
			if strings.HasPrefix(fenceOf(line), open) {
				open = ""
			}
		case start == 0 && fenceOf(line) != "":
			open = fenceOf(line)
		case strings.HasPrefix(line, "<<<<<<< "):
			start, divided = number, false
		case start > 0 && strings.TrimSpace(line) == "=======":
			divided = true
		case divided && strings.HasPrefix(line, ">>>>>>> "):
			return start
		}
	}
	return 0
}

// fenceOf returns the backticks or tildes with which a line opens or closes a code block.
func fenceOf(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	rest := strings.TrimLeft(line, line[:1])
	if line[0] == '`' && strings.Contains(rest, "`") { // code within a line
		return ""
	}
	return line[:len(line)-len(rest)]
}
