package wiring

import (
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

type sourceLine struct {
	number int
	text   string
}

// logicalLines yields each line with its number, joined to the next where it ends in a backslash.
func logicalLines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var joined strings.Builder
		number, first := 0, 1
		for line := range strings.SplitSeq(text+"\n", "\n") {
			number++
			if start, continued := strings.CutSuffix(line, `\`); continued {
				joined.WriteString(start + " ")
				continue
			}
			if !yield(first, joined.String()+line) {
				return
			}
			joined.Reset()
			first = number + 1
		}
	}
}

// lineOf returns the line at which part first appears in text, or 0.
func lineOf(text, part string) int {
	before, _, found := strings.Cut(text, part)
	if !found {
		return 0
	}
	return 1 + strings.Count(before, "\n")
}

func isComment(line string) bool {
	code := strings.TrimLeft(line, " \t")
	return strings.HasPrefix(code, "#") || strings.HasPrefix(code, "//")
}

// offsets yields each place at which the text has the part.
func offsets(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; part != ""; from++ {
			i := strings.Index(text[from:], part)
			if from += i; i < 0 || !yield(from) {
				return
			}
		}
	}
}

// byteAt returns text[i], or 0 past either end.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// holdsWord reports whether text has the word other than as part of a longer one.
func holdsWord(text, word string) bool {
	inWord := func(i int) bool { return byteAt(text, i) < utf8.RuneSelf && lex.InName(byteAt(text, i)) }
	for at := range offsets(text, word) {
		if !inWord(at-1) && !inWord(at+len(word)) {
			return true
		}
	}
	return false
}
