package notes

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// A note often uses little of Markdown and of YAML. This file reads that little far quicker
// than the libraries do, and leaves any other note to them. Property tests hold the two equal.

// plainBlocks lists the blocks of a body that has only headings, paragraphs, lists, rules and code, all at the left margin.
func plainBlocks(body string) (blocks []block, ok bool) {
	var open ast.NodeKind // the paragraph or item whose text the next line may continue
	indent := 0           // of the text of the open item
	fenced := false
	for number := 0; body != ""; number++ {
		var line string
		line, body, _ = strings.Cut(body, "\n")
		marker, text := cutMarker(line)
		switch {
		case fenced && line == fence:
			fenced = false
		case fenced && !strings.Contains(line, fence):
		case fenced:
			return nil, false
		case strings.HasPrefix(line, fence) && !strings.Contains(line[len(fence):], "`"):
			blocks, open, fenced = append(blocks, block{number, ast.KindFencedCodeBlock}), 0, true
		case line == "---" && open == 0:
			blocks = append(blocks, block{number, ast.KindThematicBreak})
		case line == "":
			open = 0
		case isHeading(line):
			blocks, open = append(blocks, block{number, ast.KindHeading}), 0
		case marker == 0 && isText(line):
			if open == 0 {
				blocks, open = append(blocks, block{number, ast.KindParagraph}), ast.KindParagraph
			}
		case marker > 0 && isText(text) && (open != ast.KindParagraph || marker == len("- ") || strings.HasPrefix(line, "1.")):
			blocks, open, indent = append(blocks, block{number, ast.KindListItem}), ast.KindListItem, marker
		case open != ast.KindListItem || !isWithin(line, indent):
			return nil, false
		}
	}
	return blocks, true
}

const fence = "```"

func isHeading(line string) bool {
	title := strings.TrimLeft(line, "#")
	level := len(line) - len(title)
	return level >= 1 && level <= 6 && strings.HasPrefix(title, " ")
}

// cutMarker returns the width of the "- " or "12. " that starts a list item, or 0, and the rest of the line.
func cutMarker(line string) (width int, text string) {
	for width < len(line) && width < 9 && '0' <= line[width] && line[width] <= '9' {
		width++
	}
	if rest := line[width:]; width > 0 && strings.HasPrefix(rest, ". ") || width == 0 && (strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "* ")) {
		return width + 2, rest[2:]
	}
	return 0, line
}

// isText reports whether a line can be nothing but a part of a paragraph.
func isText(line string) bool {
	if strings.HasPrefix(line, "**") || strings.HasPrefix(line, "`") && !strings.HasPrefix(line, "``") {
		line = strings.TrimLeft(line, "*`")
	}
	return line != "" && (line[0] >= utf8.RuneSelf || unicode.IsLetter(rune(line[0])) || strings.IndexByte(`[("|@!`, line[0]) >= 0)
}

// isWithin reports whether a line is text, or an item with text, that is indented a little below an item.
func isWithin(line string, indent int) bool {
	inner := strings.TrimLeft(line, " ")
	_, text := cutMarker(inner)
	depth := len(line) - len(inner)
	return depth >= indent && depth < indent+4 && isText(text)
}

// plainFields returns front matter in which each line is a key with a few plain words.
func plainFields(front string) (fields map[string]string, ok bool) {
	fields = map[string]string{}
	for line := range strings.Lines(front) {
		key, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), ": ")
		if fields[key] != "" || len(fields) == 100 || len(key) > 100 || !isPlainString(key) || !isPlainString(value) {
			return nil, false
		}
		fields[key] = value
	}
	return fields, true
}

// isPlainString reports whether YAML reads the text as that very string.
func isPlainString(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) && !strings.HasSuffix(text, " ") && !strings.Contains(text+" ", ": ") && !strings.Contains(text, " #") &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) &&
		!strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") && !strings.EqualFold(text, "null")
}
