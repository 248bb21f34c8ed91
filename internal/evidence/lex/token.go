// Package lex cuts Python, JavaScript, TypeScript and Go into tokens that are nested
// as the brackets are. It forgives what it does not understand, and never fails.
package lex

import (
	"iter"
	"slices"
	"strings"
)

// Token is a piece of Python, JavaScript, Go or a justfile. Comments leave none.
// The brackets, and Python's indentation, nest the tokens in a tree.
type Token struct {
	Kind Kind
	// Text is a name, a mark, a string's value, or the bracket that opens a group.
	Text string
	// Inner holds the tokens of a group, or the parts of a string with expressions in it.
	Inner []Token
	// Line counts from 0.
	Line int
	// From and To are offsets in the source.
	From, To int
}

// Kind is what sort of token one is.
type Kind int

// The kinds. A group is a mark.
const (
	None Kind = iota
	Name
	String
	Mark
)

// Hole stands for text that cannot be known. It is a private-use character,
// so it passes through every parser as a letter.
const Hole = "\ue000"

// Block is the text of the group that holds indented Python lines.
const Block = "\t"

// Is reports whether the token is this name, mark or kind of group.
func (t *Token) Is(text string) bool { return t.Kind != String && t.Text == text }

// At returns tokens[i], or a token of no kind past either end. The caller must not change it.
func At(tokens []Token, i int) *Token {
	if i < 0 || i >= len(tokens) {
		return &none
	}
	return &tokens[i]
}

var none Token

// Index returns the index of the first token that is one of the words, or -1.
func Index(tokens []Token, words ...string) int {
	for i := range tokens {
		if t := &tokens[i]; t.Kind != String && slices.Contains(words, t.Text) {
			return i
		}
	}
	return -1
}

// Split parts tokens at the marks, leaving out empty parts.
func Split(tokens []Token, marks ...string) [][]Token { return slices.Collect(Parts(tokens, marks...)) }

// Parts yields the parts that [Split] returns.
func Parts(tokens []Token, marks ...string) iter.Seq[[]Token] {
	return func(yield func([]Token) bool) {
		for rest := tokens; len(rest) > 0; {
			end := Index(rest, marks...)
			if end < 0 {
				yield(rest)
				return
			}
			if end > 0 && !yield(rest[:end]) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// Lambda takes apart a function that is written as an expression.
func Lambda(tokens []Token) (params, body []Token, ok bool) {
	if At(tokens, 0).Is("async") {
		tokens = tokens[1:]
	}
	first, second, last := At(tokens, 0), At(tokens, 1), At(tokens, len(tokens)-1)
	arrow := 1
	switch {
	case (first.Is("function") || first.Is("func")) && last.Is("{"):
		return At(tokens, Index(tokens, "(")).Inner, last.Inner, true
	case first.Kind == Name && second.Is("=>"):
		params = tokens[:1]
	case first.Is("(") && (second.Is("=>") || second.Is(":")):
		params, arrow = first.Inner, Index(tokens, "=>")
	default:
		return nil, nil, false
	}
	switch {
	case arrow < 0:
		return nil, nil, false
	case At(tokens, arrow+1).Is("{"):
		return params, tokens[arrow+1].Inner, true
	}
	return params, append([]Token{{Kind: Name, Text: "return"}}, tokens[arrow+1:]...), true
}

// OneOf reports whether word is among the words, which are separated by spaces.
func OneOf(word, words string) bool {
	for from := 0; word != ""; {
		i := strings.Index(words[from:], word)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || words[start-1] <= ' ') && (end == len(words) || words[end] <= ' ') {
			return !strings.ContainsAny(word, " \t\n")
		}
		from = start + 1
	}
	return false
}
