package export

import (
	"bytes"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// The text format of PostgreSQL's COPY doubles every backslash, so a quote
// inside a JSON string arrives as \\" and ends the string early. One such line
// proves the format. Without one, the text is sound JSON and is read as that.

// hasCopyText reports whether the start of a file proves it to be COPY text.
func hasCopyText(head []byte) (proved bool) {
	if !bytes.Contains(head, []byte(`\\"`)) {
		return false
	}
	for line := range bytes.Lines(head[:bytes.LastIndexByte(head, '\n')+1]) {
		if bytes.Count(line, []byte(`\`)) != 2*bytes.Count(line, []byte(`\\`)) {
			return false
		}
		proved = proved || isCopyText(string(line))
	}
	return proved
}

// isCopyText reports whether line is JSON only once its backslashes are halved.
func isCopyText(line string) bool {
	if !strings.Contains(line, `\\"`) || strings.Count(line, `\`) != 2*strings.Count(line, `\\`) {
		return false
	}
	_, asWritten := jsontree.Parse(line)
	_, halved := jsontree.Parse(undoCopy(line))
	return asWritten != nil && halved == nil
}

func undoCopy(line string) string { return strings.ReplaceAll(line, `\\`, `\`) }
