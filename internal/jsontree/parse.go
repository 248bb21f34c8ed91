// Package jsontree parses one JSON text strictly into a flat, reusable tree.
//
// An audit needs three things that general decoders do not give together: a
// duplicate key or invalid UTF-8 is an error, an error never quotes the input,
// and parsing allocates nothing.
//
// The items of one file repeat most of their keys and many of their values. So a
// [Parser] that is used again parses only what differs from its last text, and
// a [Mark] lets its callers pass over the rest too.
package jsontree

import (
	"fmt"
	"math"
)

// Limits on one JSON text.
const (
	// MaxDepth is the deepest nesting of arrays and objects.
	MaxDepth = 200
	// MaxValues bounds the values, each of which takes more room in the tree than in the text.
	MaxValues = 8_000_000
	// MaxExponent bounds a number's exponent, which exact arithmetic would otherwise expand.
	MaxExponent = 999
	// MaxNumberLength is the longest number, in bytes.
	MaxNumberLength = 1000
)

// Problem is why a text was refused. Its value reads as a noun phrase.
type Problem string

// The problems that Parse reports.
const (
	Torn         Problem = "torn JSON"
	Invalid      Problem = "invalid JSON"
	DuplicateKey Problem = "duplicate key"
	InvalidUTF8  Problem = "invalid UTF-8"
	PastLimit    Problem = "past a limit"
)

// Error locates a problem without quoting the text.
type Error struct {
	Problem Problem
	Detail  string
	// Offset counts bytes from the start of the text.
	Offset int
}

func (e *Error) Error() string { return string(e.Problem) + ": " + e.Detail }

// Parser holds the tree of the last text parsed. The zero value is ready.
type Parser struct {
	tree
	err *Error
	// last is the tree before this one, if that was sound and small.
	last tree
	// unescaped holds the keys of both trees that are written with escapes.
	unescaped []string
	// examiners has the owner of each bit of a [Mark].
	examiners [8]*Examiner
}

// Parse parses text, which must be exactly one JSON value. The result is valid
// until the next call; strings taken from it stay valid for good. An error is
// an [*Error].
func (p *Parser) Parse(text string) (Value, error) {
	if len(text) > math.MaxInt32 {
		return Value{}, &Error{PastLimit, "the text is larger than 2 GiB", 0}
	}
	model := p.keepAsModel()
	p.text, p.nodes, p.err = text, p.nodes[:0], nil
	if i := p.value(p.space(0), name{}, 0, model); p.err == nil && p.space(i) < len(text) {
		p.fail(Invalid, p.space(i), "more text follows the value")
	}
	if p.err != nil {
		return Value{}, p.err
	}
	return Value{p, &p.nodes[0], 0}, nil
}

// Parse parses text with a parser of its own, so the result stays valid.
func Parse(text string) (Value, error) { return new(Parser).Parse(text) }

// fail records the first problem. It returns the end of the text, where every
// loop of the parser stops.
func (p *Parser) fail(problem Problem, at int, detail string) int {
	if p.err == nil {
		if problem == Invalid && at >= len(p.text) {
			problem, detail = Torn, "the text ends in the middle of a value"
		}
		p.err = &Error{problem, detail, min(at, len(p.text))}
	}
	return len(p.text)
}

func (p *Parser) space(i int) int {
	s := p.text
	for i < len(s) && s[i] <= ' ' && (s[i] == ' ' || s[i] == '\n' || s[i] == '\t' || s[i] == '\r') {
		i++
	}
	return i
}

// at returns the byte at i, or zero past the end.
func (p *Parser) at(i int) byte {
	if i < len(p.text) {
		return p.text[i]
	}
	return 0
}

// value parses the value at i, and returns where it ends. model is the node that stands in its place in the last text.
func (p *Parser) value(i int, key name, depth int, model int) int {
	self := len(p.nodes)
	if self == cap(p.nodes) && !p.grow(i) {
		return len(p.text)
	}
	p.nodes = p.nodes[:self+1]
	start, kind, escaped := i, String, false
	switch p.at(i) {
	case '"':
		i, escaped = p.string(i)
	case '{':
		kind, i = Object, p.object(i, depth+1, model)
	case '[':
		kind, i = Array, p.array(i, depth+1, model)
	case 't':
		kind, i = Bool, p.word(i, "true")
	case 'f':
		kind, i = Bool, p.word(i, "false")
	case 'n':
		kind, i = Null, p.word(i, "null")
	default:
		kind, i = Number, p.number(i)
	}
	// Field by field is faster than building the node apart and then copying it.
	n := &p.nodes[self]
	n.start, n.length, n.size, n.name = int32(start), int32(i-start), int32(len(p.nodes)-self), key
	n.kind, n.escaped, n.marks = kind, escaped, 0
	return i
}

// grow makes room for the value at i. It takes larger steps than append would, which leaves less garbage.
func (p *Parser) grow(i int) bool {
	n := len(p.nodes)
	if n == MaxValues {
		p.fail(PastLimit, i, fmt.Sprintf("one item has more than %d values", MaxValues))
		return false
	}
	p.nodes = append(make([]node, 0, min(max(4*n, 32), MaxValues)), p.nodes...)
	return true
}

func (p *Parser) tooDeep(i int) int {
	return p.fail(PastLimit, i, fmt.Sprintf("values nest deeper than %d levels", MaxDepth))
}

func (p *Parser) array(i, depth int, model int) int {
	if depth > MaxDepth {
		return p.tooDeep(i)
	}
	if i = p.space(i + 1); p.at(i) == ']' {
		return i + 1
	}
	model = p.last.firstElement(model) // a list's values tend to be alike
	for {
		switch i = p.space(p.value(i, name{}, depth, model)); p.at(i) {
		case ',':
			i = p.space(i + 1)
		case ']':
			return i + 1
		default:
			return p.fail(Invalid, i, "expected a comma or the end of the array")
		}
	}
}

func (p *Parser) object(i, depth int, model int) int {
	if depth > MaxDepth {
		return p.tooDeep(i)
	}
	first := len(p.nodes)
	if i = p.space(p.follow(i+1, depth, model)); p.at(i) == '}' {
		return i + 1
	}
	keys := p.keysFrom(first)
	for later := keys.size > 0; p.at(i) != '}'; later = true {
		if later {
			if p.at(i) != ',' {
				return p.fail(Invalid, i, "expected a comma or the end of the object")
			}
			i = p.space(i + 1)
		}
		i = p.space(p.member(i, depth, &keys))
	}
	return i + 1
}

func (p *Parser) member(i, depth int, keys *keySet) int {
	if p.at(i) != '"' {
		return p.fail(Invalid, i, "expected a key in double quotes")
	}
	end, escaped := p.string(i)
	if p.err != nil {
		return end
	}
	key := p.text[i+1 : end-1]
	length := int32(len(key))
	if escaped {
		key, length = unescape(key), ^int32(len(p.unescaped))
		p.unescaped = append(p.unescaped, key)
	}
	if !keys.isSurelyNew(key) && keys.repeats(key, p) {
		return p.fail(DuplicateKey, i, "an object has one key twice, and readers disagree on which value counts")
	}
	if end = p.space(end); p.at(end) != ':' {
		return p.fail(Invalid, end, "expected a colon after the key")
	}
	start := p.space(end + 1)
	return p.value(start, name{int32(start - i - 1), length}, depth, noModel)
}
