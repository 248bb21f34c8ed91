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
	// divides is the end of the last line on which a slash started no regular expression. None is sought there again.
	divides int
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
		end := l.pos
		for end < len(l.source) && (l.source[end] == ' ' || l.source[end] == '\t' || l.source[end] == '\f') {
			end++
		}
		if end < len(l.source) && l.source[end] != '\n' && l.source[end] != '#' {
			return end - l.pos
		}
		l.skipPast("\n")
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

// step is advance by one byte.
func (l *Lexer) step() {
	if l.source[l.pos] == '\n' {
		l.line++
	}
	l.pos++
}

func (l *Lexer) skipPast(end string) {
	before, _, _ := strings.Cut(l.source[l.pos:], end)
	l.advance(len(before) + len(end))
}

// endOfField is the closer of an expression in an f-string, which ends before a format or a brace.
const endOfField = ':'

// group reads up to and past the closing byte, and leaves the tokens open.
func (l *Lexer) group(closer byte) {
	source, start := l.source, len(l.open)
	slashes := l.lang == JavaScript || l.lang == Go
	for {
		from := l.pos
		for from < len(source) && (source[from] == ' ' || source[from] == '\t') {
			from++
		}
		if l.pos = from; from == len(source) {
			return
		}
		rest, line := source[from:], l.line
		previous := At(l.open[start:], len(l.open)-start-1)
		kind, text, inner := Mark, rest[:1], []Token(nil)
		switch c := rest[0]; {
		case l.inName(c) && c != '-':
			if kind, text = Name, l.name(); l.prefixesString(text) {
				kind = String
				text, inner = l.quoted(strings.ToLower(text))
			}
		case closer == endOfField && (c == '}' || c == ':' || c == '!' && mark(rest) == "!"):
			return
		case c == closer && c != 0:
			l.step()
			return
		case c == '\n' && slashes && closer != ')' && closer != ']' && l.endsStatement(previous) && !continues(rest):
			text = ";"
			l.step()
		case c <= ' ' || c == ')' || c == ']' || c == '}':
			l.step()
			continue
		case c == '\\':
			l.advance(2)
			continue
		case c == '#' && (!slashes || from == 0), slashes && strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			l.pos += len(comment)
			continue
		case slashes && strings.HasPrefix(rest, "/*"):
			l.skipPast("*/")
			continue
		case c == '/' && l.lang == JavaScript && !EndsOperand(previous) && !previous.Is("<") && l.regularExpression(): // after < it closes a JSX element
			kind, text = String, Hole
		case c == '"' || c == '`' || c == '\'' && !l.apostrophe(previous):
			kind = String
			text, inner = l.quoted("")
		case closerOf(c) != 0 && l.depth < maxDepth:
			l.pos++
			inner = l.nested(closerOf(c))
		default:
			text = mark(rest)
			l.pos += len(text)
		}
		l.open = append(l.open, Token{kind, text, inner, line, from, l.pos})
		if l.pos > l.last && closer == 0 && kind == Mark && text == ";" {
			return
		}
	}
}

// closerOf returns the bracket that closes c, or 0.
func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return 0
}

func (l *Lexer) nested(closer byte) []Token {
	l.depth++
	start := len(l.open)
	l.group(closer)
	l.depth--
	return l.close(start)
}

// EndsOperand reports whether an operator or a call may follow the token.
func EndsOperand(t *Token) bool {
	return t.Kind == String || t.Kind == Name && t.Text != "return" || t.Is("(") || t.Is("[") || t.Is("{")
}

// endsStatement reports whether a statement may end with the token.
func (l *Lexer) endsStatement(t *Token) bool {
	return EndsOperand(t) || t.Kind == Mark && (strings.HasSuffix(l.source[:t.To], "++") || strings.HasSuffix(l.source[:t.To], "--"))
}

// continues reports whether the next line goes on with an expression.
func continues(rest string) bool {
	for i := 1; i < len(rest); i++ {
		if rest[i] != ' ' && rest[i] != '\t' {
			return strings.IndexByte(".?:+|&{", rest[i]) >= 0
		}
	}
	return false
}

func mark(rest string) string {
	switch pair := rest[:min(2, len(rest))]; pair {
	case "==", "!=", "<=", ">=", "=>", ":=", "+=", "||", "&&", "??":
		return pair
	case "..":
		if strings.HasPrefix(rest, "...") {
			return "..."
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

func (l *Lexer) name() string {
	source, from, end := l.source, l.pos, l.pos
	for end < len(source) && l.inName(source[end]) {
		end++
	}
	l.pos = end
	return source[from:end]
}
