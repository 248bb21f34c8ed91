package lex

import (
	"strings"
)

// maxDepth bounds the nesting of groups.
const maxDepth = 100

// lexer forgives what it does not understand: its reader needs only most of a file.
type lexer struct {
	source    string
	lang      Language
	pos, line int
	depth     int
}

// Tokenize ends each statement with a ";" mark. A justfile line is tokenized as foreign.
func Tokenize(source string, lang Language) []Token {
	l := &lexer{source: source, lang: lang}
	if lang != Python {
		return l.group(0)
	}
	var tokens []Token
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
func (l *lexer) suite() (tokens []Token) {
	for own := l.indentation(); own >= 0 && l.indentation() >= own; {
		tokens = append(tokens, l.group('\n')...)
		if l.indentation() > own && l.depth < maxDepth {
			l.depth++
			body := Token{Kind: Mark, Text: Block, Line: l.line, From: l.pos}
			body.Inner = l.suite()
			tokens = append(tokens, body)
			l.depth--
		}
		tokens = append(tokens, Token{Kind: Mark, Text: ";"})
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
func (l *lexer) group(closer byte) (tokens []Token) {
	slashes := l.lang == JavaScript || l.lang == Go
	for l.pos < len(l.source) {
		rest, previous := l.source[l.pos:], At(tokens, len(tokens)-1)
		t := Token{Kind: Mark, Line: l.line, From: l.pos}
		switch c := rest[0]; {
		case c == closer && c != 0:
			l.advance(1)
			return tokens
		case c == '\n' && slashes && closer != ')' && closer != ']' && EndsOperand(previous) && !continues(rest):
			t.Text = ";"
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
		case c == '/' && l.lang == JavaScript && !EndsOperand(previous):
			l.regularExpression()
			t.Kind, t.Text = String, Hole
		case c == '"' || c == '\'' || c == '`':
			t = l.quoted(t, "")
		case strings.IndexByte("([{", c) >= 0 && l.depth < maxDepth:
			l.advance(1)
			t.Text, t.Inner = rest[:1], l.nested(")]}"[strings.IndexByte("([{", c)])
		case l.inName(c) && c != '-':
			t = l.name(t)
		default:
			t.Text = mark(rest)
			l.advance(len(t.Text))
		}
		t.To = l.pos
		tokens = append(tokens, t)
	}
	return tokens
}

func (l *lexer) nested(closer byte) []Token {
	l.depth++
	defer func() { l.depth-- }()
	return l.group(closer)
}

// EndsOperand reports whether an operator or a call may follow the token.
func EndsOperand(t Token) bool {
	return t.Kind == String || t.Kind == Name && t.Text != "return" || t.Is("(") || t.Is("[") || t.Is("{")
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

// InName reports whether every language allows the byte in a name.
func InName(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

func (l *lexer) inName(c byte) bool {
	return InName(c) || c == '$' && l.lang == JavaScript || c == '-' && l.lang == Foreign
}

func (l *lexer) name(t Token) Token {
	for l.pos < len(l.source) && l.inName(l.source[l.pos]) {
		l.pos++
	}
	t.Kind, t.Text = Name, l.source[t.From:l.pos]
	if l.lang == Python && l.pos < len(l.source) && (l.source[l.pos] == '"' || l.source[l.pos] == '\'') && len(t.Text) <= 2 {
		if prefix := strings.ToLower(t.Text); strings.Trim(prefix, "rbfut") == "" {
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
func (l *lexer) quoted(t Token, prefix string) Token {
	quote := l.source[l.pos : l.pos+1]
	if triple := strings.Repeat(quote, 3); l.lang == Python && strings.HasPrefix(l.source[l.pos:], triple) {
		quote = triple
	}
	opener := ""
	switch {
	case strings.Contains(prefix, "f"):
		opener = "{"
	case quote == "`" && l.lang == JavaScript:
		opener = "${"
	}
	var value strings.Builder
	literal := func() Token { defer value.Reset(); return Token{Kind: String, Text: value.String()} }
	for l.advance(len(quote)); l.pos < len(l.source); {
		rest := l.source[l.pos:]
		if strings.HasPrefix(rest, quote) || rest[0] == '\n' && (quote == `"` || quote == "'") {
			l.advance(len(rest) - len(strings.TrimPrefix(rest, quote)))
			break
		}
		switch {
		case rest[0] == '\\' && len(rest) > 1 && (quote != "`" || l.lang != Go):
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
			part := Token{Kind: Mark, Text: "(", From: l.pos}
			if part.Inner = l.nested('}'); opener == "{" && Index(part.Inner, "!", ":") > 0 {
				part.Inner = part.Inner[:Index(part.Inner, "!", ":")]
			}
			t.Inner = append(t.Inner, literal(), part)
		default:
			value.WriteByte(rest[0])
			l.advance(1)
		}
	}
	t.Kind, t.Text = String, value.String()
	if t.Inner != nil {
		t.Inner = append(t.Inner, literal())
	}
	if quote == "`" && l.lang == Foreign {
		t.Text = Hole // the output of a command
	}
	return t
}
