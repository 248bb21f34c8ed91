package baselines

import (
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Diff compares two texts of a baseline by lines. Each line of the result
// starts with "-", "+" or a space, and has no line ending.
func Diff(before, after []byte) []string {
	// Each distinct line becomes one character, which is what the differ compares.
	var texts []string
	codes := map[string]rune{}
	const firstCode = 0xE000 // past the surrogates, which a string cannot hold
	encode := func(text []byte) (encoded []rune) {
		for line := range strings.Lines(string(text)) {
			line = strings.TrimRight(line, "\r\n")
			if codes[line] == 0 {
				codes[line], texts = firstCode+rune(len(texts)), append(texts, line)
			}
			encoded = append(encoded, codes[line])
		}
		return encoded
	}
	signs := map[diffmatchpatch.Operation]string{diffmatchpatch.DiffDelete: "-", diffmatchpatch.DiffInsert: "+", diffmatchpatch.DiffEqual: " "}
	var lines []string
	for _, run := range diffmatchpatch.New().DiffMainRunes(encode(before), encode(after), false) {
		for _, code := range run.Text {
			lines = append(lines, signs[run.Type]+texts[code-firstCode])
		}
	}
	return lines
}
