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

// regularExpression moves past the one that starts here, with its flags, unless the line ends first.
func (l *Lexer) regularExpression() (found bool) {
	if l.pos < l.divides {
		return false
	}
	i, inClass := l.pos+1, false
	for ; i < len(l.source) && l.source[i] != '\n'; i++ {
		switch c := l.source[i]; {
		case c == '\\' && !strings.HasPrefix(l.source[i+1:], "\n"):
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.pos = len(l.source) - len(strings.TrimLeft(l.source[i+1:], "dgimsuvy"))
			return true
		}
	}
	l.divides = i
	return false
}

// quoted reads a string. One with expressions in it has parts, and its text is the last of them.
func (l *Lexer) quoted(prefix string) (text string, parts []Token) {
	quote := l.source[l.pos : l.pos+1]
	if rest := l.source[l.pos:]; l.lang == Python && len(rest) > 2 && rest[1] == rest[0] && rest[2] == rest[0] {
		quote = rest[:3]
	}
	opener := ""
	switch {
	case strings.ContainsAny(prefix, "ft"):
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
	rewritePair := func(as string) {
		rewritten = append(append(rewritten, l.source[from:l.pos]...), as...)
		l.advance(2)
		from = l.pos
	}
	for l.skipPlain() {
		rest := l.source[l.pos:]
		if strings.HasPrefix(rest, quote) || rest[0] == '\n' && (quote == `"` || quote == "'") {
			break
		}
		switch {
		case rest[0] == '\\' && len(rest) > 1 && (quote != "`" || l.lang != Go):
			switch {
			case opener == "{" && (rest[1] == '{' || rest[1] == '}'):
				l.pos++
			case strings.Contains(prefix, "r"):
				l.advance(2)
			default:
				rewritePair(unescaped(rest[:2]))
			}
		case opener == "{" && (strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}")):
			rewritePair(rest[:1])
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

// unescaped returns what a backslash and the byte after it stand for.
func unescaped(pair string) string {
	switch pair[1] {
	case 'n':
		return "\n"
	case 't':
		return "\t"
	case '\n':
		return ""
	}
	return pair[1:]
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

var specialInString = [256]bool{'"': true, '\'': true, '`': true, '\\': true, '\n': true, '{': true, '}': true, '$': true}

// interpolation reads an expression within a string, up to and past its closing brace.
func (l *Lexer) interpolation() Token {
	part := Token{Kind: Mark, Text: "(", Line: l.line, From: l.pos}
	if l.lang != Python {
		part.Inner = l.nested('}')
		return part
	}
	part.Inner = l.nested(endOfField)
	// What follows is a format, such as #x or >{width}, and no code.
	for open := 1; open > 0 && l.pos < len(l.source) && l.source[l.pos] != '\n'; l.pos++ {
		switch l.source[l.pos] {
		case '{':
			open++
		case '}':
			open--
		}
	}
	return part
}
