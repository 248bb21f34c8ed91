package lex

import "strings"

// prefixesString reports whether the name just read is the letters that Python allows before a string.
func (l *Lexer) prefixesString(name string) bool {
	return len(name) <= 2 && l.lang == Python && l.pos < len(l.source) && (l.source[l.pos] == '"' || l.source[l.pos] == '\'') &&
		strings.Trim(name, "rbfutRBFUT") == ""
}

// apostrophe reports whether a quote is part of a word in the text of a JSX element.
func (l *Lexer) apostrophe(previous *Token) bool {
	return l.lang == JavaScript && previous.Kind == Name && previous.To == l.pos && !OneOf(previous.Text, "return case from import in of else typeof")
}

func (l *Lexer) regularExpression() {
	inClass := false
	for l.pos++; l.pos < len(l.source) && l.source[l.pos] != '\n'; l.pos++ {
		switch c := l.source[l.pos]; {
		case c == '\\' && l.pos+1 < len(l.source):
			l.pos++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.pos++
			return
		}
	}
}

// quoted reads a string. One with expressions in it has parts, and its text is the last of them.
func (l *Lexer) quoted(prefix string) (text string, parts []Token) {
	quote := l.source[l.pos : l.pos+1]
	if rest := l.source[l.pos:]; l.lang == Python && len(rest) > 2 && rest[1] == rest[0] && rest[2] == rest[0] {
		quote = rest[:3]
	}
	opener := ""
	switch {
	case strings.Contains(prefix, "f"):
		opener = "{"
	case quote == "`" && l.lang == JavaScript:
		opener = "${"
	}
	l.pos += len(quote)
	// The value is what was rewritten, followed by the source from here on.
	var rewritten []byte
	from := l.pos
	value := func() string {
		if len(rewritten) == 0 {
			return l.source[from:l.pos]
		}
		return string(rewritten) + l.source[from:l.pos]
	}
	rewrite := func(size int, as byte) {
		rewritten = append(append(rewritten, l.source[from:l.pos]...), as)
		l.advance(size)
		from = l.pos
	}
	for l.skipPlain() {
		rest := l.source[l.pos:]
		if strings.HasPrefix(rest, quote) || rest[0] == '\n' && (quote == `"` || quote == "'") {
			break
		}
		switch {
		case rest[0] == '\\' && len(rest) > 1 && (quote != "`" || l.lang != Go):
			if rest[1] == 'n' && !strings.Contains(prefix, "r") {
				rewrite(2, '\n')
			} else {
				rewrite(2, rest[1])
			}
		case opener == "{" && strings.HasPrefix(rest, "{{"):
			rewrite(2, '{')
		case opener != "" && strings.HasPrefix(rest, opener) && l.depth < maxDepth:
			parts = append(parts, Token{Kind: String, Text: value()})
			l.pos += len(opener)
			parts = append(parts, l.interpolation())
			rewritten, from = rewritten[:0], l.pos
		default:
			l.step()
		}
	}
	if text = value(); strings.HasPrefix(l.source[l.pos:], quote) {
		l.pos += len(quote)
	}
	if parts != nil {
		parts = append(parts, Token{Kind: String, Text: text})
	}
	if quote == "`" && l.lang == Foreign {
		text = Hole // the output of a command
	}
	return text, parts
}

// skipPlain moves to the next byte that may mean something within a string, and reports whether there is one.
func (l *Lexer) skipPlain() bool {
	source, end := l.source, l.pos
	for end < len(source) && !specialInString[source[end]] {
		end++
	}
	l.pos = end
	return end < len(source)
}

var specialInString = [256]bool{'"': true, '\'': true, '`': true, '\\': true, '\n': true, '{': true, '$': true}

// interpolation reads an expression within a string, up to and past its closing brace.
func (l *Lexer) interpolation() Token {
	part := Token{Kind: Mark, Text: "(", Line: l.line, From: l.pos}
	part.Inner = l.nested('}')
	if end := Index(part.Inner, "!", ":"); end > 0 && l.lang == Python {
		part.Inner = part.Inner[:end]
	}
	return part
}
