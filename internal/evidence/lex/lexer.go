package lex

import (
	"slices"
	"strings"
)

// maxDepth bounds the nesting of groups.
const maxDepth = 100

// Lexer tokenizes one file after another in the same memory. The zero value is ready for use.
type Lexer struct {
	source    string
	lang      Language
	pos, line int
	depth     int
	// last is the offset after which no statement is started.
	last int
	// open holds the tokens of the groups that are being read, and closed those of the finished ones.
	open, closed []Token
}

// Tokenize ends each statement with a ";" mark. A justfile line is tokenized as Foreign.
func Tokenize(source string, lang Language) []Token { return new(Lexer).Tokenize(source, lang) }

// Tokenize is the function [Tokenize], but its tokens last only until the next call.
func (l *Lexer) Tokenize(source string, lang Language) []Token {
	return l.Head(source, lang, len(source))
}

// Head is Tokenize, but stops after the statement that holds the offset.
func (l *Lexer) Head(source string, lang Language, offset int) []Token {
	*l = Lexer{source: source, lang: lang, last: offset, open: l.open[:0], closed: l.closed[:0]}
	if lang != Python {
		l.group(0)
	}
	for l.pos < len(source) && l.pos <= offset {
		l.suite()
	}
	return l.close(0)
}

// close takes the tokens from start on as those of a finished group.
func (l *Lexer) close(start int) []Token {
	tokens := l.open[start:]
	if len(tokens) == 0 {
		return nil
	}
	if len(tokens) > cap(l.closed)-len(l.closed) {
		const bytesPerToken = 8
		l.closed = make([]Token, 0, max(2*cap(l.closed), len(l.open)+l.last/bytesPerToken))
	}
	from := len(l.closed)
	l.open, l.closed = l.open[:start], append(l.closed, tokens...)
	return slices.Clip(l.closed[from:])
}

// indentation skips blank and comment lines, and measures the next one.
func (l *Lexer) indentation() int {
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
func (l *Lexer) suite() {
	for own := l.indentation(); own >= 0 && l.indentation() >= own && l.pos <= l.last; {
		l.group('\n')
		if l.indentation() > own && l.depth < maxDepth {
			l.depth++
			body := Token{Kind: Mark, Text: Block, Line: l.line, From: l.pos}
			start := len(l.open)
			l.suite()
			body.Inner = l.close(start)
			l.open = append(l.open, body)
			l.depth--
		}
		l.open = append(l.open, Token{Kind: Mark, Text: ";"})
	}
}

func (l *Lexer) advance(n int) {
	end := min(l.pos+n, len(l.source))
	l.line += strings.Count(l.source[l.pos:end], "\n")
	l.pos = end
}

func (l *Lexer) skipPast(end string) {
	before, _, _ := strings.Cut(l.source[l.pos:], end)
	l.advance(len(before) + len(end))
}

// group reads up to and past the closing byte, and leaves the tokens open.
func (l *Lexer) group(closer byte) {
	var previous Token
	slashes := l.lang == JavaScript || l.lang == Go
	for l.pos < len(l.source) {
		if l.source[l.pos] == ' ' || l.source[l.pos] == '\t' {
			l.pos++
			continue
		}
		rest := l.source[l.pos:]
		t := Token{Kind: Mark, Line: l.line, From: l.pos}
		switch c := rest[0]; {
		case c == closer && c != 0:
			l.advance(1)
			return
		case l.inName(c) && c != '-':
			t = l.name(t)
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
		case c == '/' && l.lang == JavaScript && !EndsOperand(previous) && !previous.Is("<"): // after < it closes a JSX element
			l.regularExpression()
			t.Kind, t.Text = String, Hole
		case c == '"' || c == '`' || c == '\'' && !l.apostrophe(previous):
			t = l.quoted(t, "")
		case strings.IndexByte("([{", c) >= 0 && l.depth < maxDepth:
			l.advance(1)
			t.Text, t.Inner = rest[:1], l.nested(")]}"[strings.IndexByte("([{", c)])
		default:
			t.Text = mark(rest)
			l.pos += len(t.Text)
		}
		t.To = l.pos
		if l.open, previous = append(l.open, t), t; l.pos > l.last && closer == 0 && t.Is(";") {
			return
		}
	}
}

// apostrophe reports whether a quote is part of a word in the text of a JSX element.
func (l *Lexer) apostrophe(previous Token) bool {
	return l.lang == JavaScript && previous.Kind == Name && previous.To == l.pos && !OneOf(previous.Text, "return case from import in of else typeof")
}

func (l *Lexer) nested(closer byte) []Token {
	l.depth++
	start := len(l.open)
	l.group(closer)
	l.depth--
	return l.close(start)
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
	if len(rest) < 2 || strings.IndexByte(".=>|&?", rest[1]) < 0 {
		return rest[:1]
	}
	for _, mark := range [...]string{"...", "==", "!=", "<=", ">=", "=>", ":=", "+=", "||", "&&", "??"} {
		if strings.HasPrefix(rest, mark) {
			return mark
		}
	}
	return rest[:1]
}

// InName reports whether every language allows the byte in a name.
func InName(c byte) bool { return nameBytes[c] }

var nameBytes = func() (table [256]bool) {
	for c := range table {
		table[c] = 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
	}
	return table
}()

func (l *Lexer) inName(c byte) bool {
	return InName(c) || c == '$' && l.lang == JavaScript || c == '-' && l.lang == Foreign
}

func (l *Lexer) name(t Token) Token {
	source, end := l.source, l.pos
	for end < len(source) && l.inName(source[end]) {
		end++
	}
	l.pos = end
	t.Kind, t.Text = Name, l.source[t.From:l.pos]
	if l.lang == Python && l.pos < len(l.source) && (l.source[l.pos] == '"' || l.source[l.pos] == '\'') && len(t.Text) <= 2 {
		if prefix := strings.ToLower(t.Text); strings.Trim(prefix, "rbfut") == "" {
			return l.quoted(t, prefix)
		}
	}
	return t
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

// quoted reads a string. prefix holds the letters that Python allows before one.
func (l *Lexer) quoted(t Token, prefix string) Token {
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
	l.advance(len(quote))
	if text, _, closed := strings.Cut(l.source[l.pos:], quote); closed && plain(text, quote, opener) && l.lang != Foreign {
		l.advance(len(text) + len(quote))
		t.Kind, t.Text = String, text
		return t
	}
	var value strings.Builder
	literal := func() Token { defer value.Reset(); return Token{Kind: String, Text: value.String()} }
	for l.pos < len(l.source) {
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
			part := Token{Kind: Mark, Text: "(", Line: l.line, From: l.pos}
			if part.Inner = l.nested('}'); opener == "{" && Index(part.Inner, "!", ":") > 0 {
				part.Inner = part.Inner[:Index(part.Inner, "!", ":")]
			}
			t.Inner = append(t.Inner, literal(), part)
		default:
			n := 1 + strings.IndexAny(rest[1:], "\"'`\\\n{$")
			if n == 0 {
				n = len(rest)
			}
			value.WriteString(rest[:n])
			l.advance(n)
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

// plain reports whether the text between two quotes is the string's value as it stands.
func plain(text, quote, opener string) bool {
	return !strings.Contains(text, `\`) && (opener == "" || !strings.Contains(text, opener)) &&
		(quote != `"` && quote != "'" || !strings.Contains(text, "\n"))
}
