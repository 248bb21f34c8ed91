package wiring

import (
	"slices"
	"strings"
)

// token is a piece of Python, JavaScript, Go or a justfile. Comments leave none.
// The brackets, and Python's indentation, nest the tokens in a tree.
type token struct {
	kind tokenKind
	// text is a name, a mark, a string's value, or the bracket that opens a group.
	text string
	// inner holds the tokens of a group, or the parts of a string with expressions in it.
	inner []token
	line  int
	// from and to are offsets in the source.
	from, to int
}

type tokenKind int

const (
	noToken tokenKind = iota
	nameToken
	stringToken
	markToken
)

// block is the text of the group that holds indented Python lines.
const block = "\t"

// is reports whether the token is this name, mark or kind of group.
func (t token) is(text string) bool { return t.kind != stringToken && t.text == text }

// at returns tokens[i], or no token past either end.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{}
	}
	return tokens[i]
}

// indexOf returns the index of the first token that is one of the words, or -1.
func indexOf(tokens []token, words ...string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.kind != stringToken && slices.Contains(words, t.text) })
}

// split parts tokens at the marks, leaving out empty parts.
func split(tokens []token, marks ...string) (parts [][]token) {
	for len(tokens) > 0 {
		end := indexOf(tokens, marks...)
		if end < 0 {
			return append(parts, tokens)
		}
		if end > 0 {
			parts = append(parts, tokens[:end])
		}
		tokens = tokens[end+1:]
	}
	return parts
}

// lexer forgives what it does not understand: its reader needs only most of a file.
type lexer struct {
	source    string
	lang      language
	pos, line int
	depth     int
}

// tokenize ends each statement with a ";" mark. A justfile line is tokenized as foreign.
func tokenize(source string, lang language) []token {
	l := &lexer{source: source, lang: lang}
	if lang != python {
		return l.group(0)
	}
	var tokens []token
	for l.pos < len(source) {
		tokens = append(tokens, l.suite()...)
	}
	return tokens
}

// indentation skips blank and comment lines, and measures the next one.
func (l *lexer) indentation() int {
	for l.pos < len(l.source) {
		line, _, _ := strings.Cut(l.source[l.pos:], "\n")
		if code := strings.TrimLeft(line, " \t\f"); code != "" && code[0] != '#' {
			return len(line) - len(code)
		}
		l.advance(len(line) + 1)
	}
	return -1
}

// suite reads Python lines of one indentation.
func (l *lexer) suite() (tokens []token) {
	for own := l.indentation(); own >= 0 && l.indentation() >= own; {
		tokens = append(tokens, l.group('\n')...)
		if l.indentation() > own && l.depth < maxDepth {
			l.depth++
			body := token{kind: markToken, text: block, line: l.line, from: l.pos}
			body.inner = l.suite()
			tokens = append(tokens, body)
			l.depth--
		}
		tokens = append(tokens, token{kind: markToken, text: ";"})
	}
	return tokens
}

func (l *lexer) advance(n int) {
	end := min(l.pos+n, len(l.source))
	l.line += strings.Count(l.source[l.pos:end], "\n")
	l.pos = end
}

func (l *lexer) skipPast(end string) {
	before, _, _ := strings.Cut(l.source[l.pos:], end)
	l.advance(len(before) + len(end))
}

// group reads up to and past the closing byte.
func (l *lexer) group(closer byte) (tokens []token) {
	slashes := l.lang == javaScript || l.lang == golang
	for l.pos < len(l.source) {
		rest, previous := l.source[l.pos:], at(tokens, len(tokens)-1)
		t := token{kind: markToken, line: l.line, from: l.pos}
		switch c := rest[0]; {
		case c == closer && c != 0:
			l.advance(1)
			return tokens
		case c == '\n' && slashes && closer != ')' && closer != ']' && endsOperand(previous) && !continues(rest):
			t.text = ";"
			l.advance(1)
		case c <= ' ' || c == ')' || c == ']' || c == '}':
			l.advance(1)
			continue
		case c == '\\':
			l.advance(2)
			continue
		case c == '#' && (!slashes || l.pos == 0), slashes && strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			l.advance(len(comment))
			continue
		case slashes && strings.HasPrefix(rest, "/*"):
			l.skipPast("*/")
			continue
		case c == '/' && l.lang == javaScript && !endsOperand(previous):
			l.regularExpression()
			t.kind, t.text = stringToken, hole
		case c == '"' || c == '\'' || c == '`':
			t = l.quoted(t, "")
		case strings.IndexByte("([{", c) >= 0 && l.depth < maxDepth:
			l.advance(1)
			t.text, t.inner = rest[:1], l.nested(")]}"[strings.IndexByte("([{", c)])
		case l.inName(c) && c != '-':
			t = l.name(t)
		default:
			t.text = mark(rest)
			l.advance(len(t.text))
		}
		t.to = l.pos
		tokens = append(tokens, t)
	}
	return tokens
}

func (l *lexer) nested(closer byte) []token {
	l.depth++
	defer func() { l.depth-- }()
	return l.group(closer)
}

func endsOperand(t token) bool {
	return t.kind == stringToken || t.kind == nameToken && t.text != "return" || t.is("(") || t.is("[") || t.is("{")
}

// continues reports whether the next line goes on with an expression.
func continues(rest string) bool {
	rest = strings.TrimLeft(rest[1:], " \t")
	return rest != "" && strings.IndexByte(".?:+|&{", rest[0]) >= 0
}

func mark(rest string) string {
	for _, mark := range [...]string{"...", "==", "!=", "<=", ">=", "=>", ":=", "+=", "||", "&&", "??"} {
		if strings.HasPrefix(rest, mark) {
			return mark
		}
	}
	return rest[:1]
}

func (l *lexer) inName(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80 ||
		c == '$' && l.lang == javaScript || c == '-' && l.lang == foreign
}

func (l *lexer) name(t token) token {
	for l.pos < len(l.source) && l.inName(l.source[l.pos]) {
		l.pos++
	}
	t.kind, t.text = nameToken, l.source[t.from:l.pos]
	if l.lang == python && l.pos < len(l.source) && (l.source[l.pos] == '"' || l.source[l.pos] == '\'') && len(t.text) <= 2 {
		if prefix := strings.ToLower(t.text); strings.Trim(prefix, "rbfut") == "" {
			return l.quoted(t, prefix)
		}
	}
	return t
}

func (l *lexer) regularExpression() {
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

// quoted reads a string. prefix holds the letters that Python allows before one.
func (l *lexer) quoted(t token, prefix string) token {
	quote := l.source[l.pos : l.pos+1]
	if triple := strings.Repeat(quote, 3); l.lang == python && strings.HasPrefix(l.source[l.pos:], triple) {
		quote = triple
	}
	opener := ""
	switch {
	case strings.Contains(prefix, "f"):
		opener = "{"
	case quote == "`" && l.lang == javaScript:
		opener = "${"
	}
	var value strings.Builder
	literal := func() token { defer value.Reset(); return token{kind: stringToken, text: value.String()} }
	for l.advance(len(quote)); l.pos < len(l.source); {
		rest := l.source[l.pos:]
		if strings.HasPrefix(rest, quote) || rest[0] == '\n' && (quote == `"` || quote == "'") {
			l.advance(len(rest) - len(strings.TrimPrefix(rest, quote)))
			break
		}
		switch {
		case rest[0] == '\\' && len(rest) > 1 && (quote != "`" || l.lang != golang):
			if rest[1] == 'n' && !strings.Contains(prefix, "r") {
				value.WriteByte('\n')
			} else {
				value.WriteByte(rest[1])
			}
			l.advance(2)
		case opener == "{" && strings.HasPrefix(rest, "{{"):
			value.WriteByte('{')
			l.advance(2)
		case opener != "" && strings.HasPrefix(rest, opener) && l.depth < maxDepth:
			l.advance(len(opener))
			part := token{kind: markToken, text: "(", from: l.pos}
			if part.inner = l.nested('}'); opener == "{" && indexOf(part.inner, "!", ":") > 0 {
				part.inner = part.inner[:indexOf(part.inner, "!", ":")]
			}
			t.inner = append(t.inner, literal(), part)
		default:
			value.WriteByte(rest[0])
			l.advance(1)
		}
	}
	t.kind, t.text = stringToken, value.String()
	if t.inner != nil {
		t.inner = append(t.inner, literal())
	}
	if quote == "`" && l.lang == foreign {
		t.text = hole // the output of a command
	}
	return t
}
