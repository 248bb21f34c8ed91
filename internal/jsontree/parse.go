// Package jsontree parses one JSON text strictly into a flat, reusable tree.
//
// An audit needs three things that general decoders do not give together: a
// duplicate key or invalid UTF-8 is an error, an error never quotes the input,
// and parsing allocates nothing.
package jsontree

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"unicode/utf8"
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
	text  string
	nodes []node
	err   *Error
}

// node is one value. Nodes lie in document order, so a container's first
// child follows it directly.
type node struct {
	key        string
	start, end int32 // span in the text
	next       int32 // the node after all that this one contains
	kind       Kind
	escaped    bool // of a string
}

// Parse parses text, which must be exactly one JSON value. The result is valid
// until the next call; strings taken from it stay valid for good. An error is
// an [*Error].
func (p *Parser) Parse(text string) (Value, error) {
	if len(text) > math.MaxInt32 {
		return Value{}, &Error{PastLimit, "the text is larger than 2 GiB", 0}
	}
	p.text, p.nodes, p.err = text, p.nodes[:0], nil
	if i := p.value(p.space(0), "", 0); p.err == nil && p.space(i) < len(text) {
		p.fail(Invalid, p.space(i), "more text follows the value")
	}
	if p.err != nil {
		return Value{}, p.err
	}
	return Value{p, 0}, nil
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

func (p *Parser) value(i int, key string, depth int) int {
	self := len(p.nodes)
	if self == cap(p.nodes) && !p.grow(i) {
		return len(p.text)
	}
	// Field by field is faster than append, which builds the node apart and then copies it.
	p.nodes = p.nodes[:self+1]
	n := &p.nodes[self]
	n.key, n.start = key, int32(i)
	var kind Kind
	switch p.at(i) {
	case '"':
		i, n.escaped = p.string(i)
		n.kind, n.end, n.next = String, int32(i), int32(self+1)
		return i
	case '{':
		kind, i = Object, p.object(i, depth+1)
	case '[':
		kind, i = Array, p.array(i, depth+1)
	case 't':
		kind, i = Bool, p.word(i, "true")
	case 'f':
		kind, i = Bool, p.word(i, "false")
	case 'n':
		kind, i = Null, p.word(i, "null")
	default:
		kind, i = Number, p.number(i)
	}
	n = &p.nodes[self] // the nodes may have moved
	n.kind, n.end, n.next = kind, int32(i), int32(len(p.nodes))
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

func (p *Parser) array(i, depth int) int {
	if depth > MaxDepth {
		return p.tooDeep(i)
	}
	if i = p.space(i + 1); p.at(i) == ']' {
		return i + 1
	}
	for {
		switch i = p.space(p.value(i, "", depth)); p.at(i) {
		case ',':
			i = p.space(i + 1)
		case ']':
			return i + 1
		default:
			return p.fail(Invalid, i, "expected a comma or the end of the array")
		}
	}
}

func (p *Parser) object(i, depth int) int {
	if depth > MaxDepth {
		return p.tooDeep(i)
	}
	if i = p.space(i + 1); p.at(i) == '}' {
		return i + 1
	}
	keys := keySet{first: len(p.nodes)}
	for {
		if p.at(i) != '"' {
			return p.fail(Invalid, i, "expected a key in double quotes")
		}
		end, escaped := p.string(i)
		if p.err != nil {
			return end
		}
		key := p.text[i+1 : end-1]
		if escaped {
			key = unescape(key)
		}
		if !keys.isSurelyNew(key) && keys.repeats(key, p.nodes) {
			return p.fail(DuplicateKey, i, "an object has one key twice, and readers disagree on which value counts")
		}
		if i = p.space(end); p.at(i) != ':' {
			return p.fail(Invalid, i, "expected a colon after the key")
		}
		switch i = p.space(p.value(p.space(i+1), key, depth)); p.at(i) {
		case ',':
			i = p.space(i + 1)
		case '}':
			return i + 1
		default:
			return p.fail(Invalid, i, "expected a comma or the end of the object")
		}
	}
}

// keySet finds a repeated key: by looking back over the siblings while they
// are few, and in a map once they are many.
type keySet struct {
	first, size int
	// seen has a bit for each key so far, which spares most keys the look back.
	seen uint64
	many map[string]bool
}

const fewKeys = 32

// isSurelyNew takes each key. Where it cannot tell, repeats does.
func (k *keySet) isSurelyNew(key string) bool {
	if k.size++; key == "" {
		return false
	}
	seen := k.seen
	k.seen |= 1 << ((uint(len(key))*7 + uint(key[0])*3 + uint(key[len(key)-1])) % 64)
	return k.seen != seen && k.size <= fewKeys
}

func (k *keySet) repeats(key string, nodes []node) bool {
	if k.size <= fewKeys {
		for i := k.first; i < len(nodes); i = int(nodes[i].next) {
			if nodes[i].key == key {
				return true
			}
		}
		return false
	}
	if k.many == nil {
		k.many = map[string]bool{}
		for i := k.first; i < len(nodes); i = int(nodes[i].next) {
			k.many[nodes[i].key] = true
		}
	}
	repeated := k.many[key]
	k.many[key] = true
	return repeated
}

// unusual marks, by its high bit, the first of eight bytes of a string that needs a
// closer look: a quote, a backslash, a control character or one that is not ASCII.
func unusual(b string) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	w := binary.LittleEndian.Uint64([]byte(b))
	// A byte that is too small borrows, which sets its high bit and can only disturb later bytes.
	return (w | (w - ones*' ') | (w ^ ones*'"' - ones) | (w ^ ones*'\\' - ones)) & highs
}

func (p *Parser) string(i int) (end int, escaped bool) {
	s := p.text
	for i++; ; {
		for ; i+8 <= len(s); i += 8 {
			if found := unusual(s[i : i+8]); found != 0 {
				i += bits.TrailingZeros64(found) / 8
				break
			}
		}
		switch c := p.at(i); {
		case c == '"':
			return i + 1, escaped
		case c == '\\':
			escaped, i = true, p.escape(i+1)
		case c < ' ':
			return p.fail(Invalid, i, "a string holds a line break or control character that is not escaped"), false
		case c < utf8.RuneSelf: // among the last few bytes of the text
			i++
		default:
			for i < len(s) && s[i] >= utf8.RuneSelf {
				r, size := utf8.DecodeRuneInString(s[i:])
				if r == utf8.RuneError && size == 1 {
					return p.fail(InvalidUTF8, i, "a string holds bytes of another encoding; save the file as UTF-8"), false
				}
				i += size
			}
		}
	}
}

func (p *Parser) escape(i int) int {
	switch p.at(i) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return i + 1
	case 'u':
		for j := i + 1; j <= i+4; j++ {
			if c := p.at(j); !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'f') {
				return p.fail(Invalid, j, `\u needs four hexadecimal digits`)
			}
		}
		return i + 5
	}
	return p.fail(Invalid, i, "a string holds an unknown escape")
}

func (p *Parser) word(i int, word string) int {
	for j := range len(word) {
		if p.at(i+j) != word[j] {
			return p.fail(Invalid, i+j, "expected a value")
		}
	}
	return i + len(word)
}

func (p *Parser) number(start int) int {
	i := start
	if p.at(i) == '-' {
		i++
	}
	switch c := p.at(i); {
	case c == '0':
		i++
	case isDigit(c):
		i = p.digits(i)
	default:
		return p.fail(Invalid, i, "expected a value")
	}
	if p.at(i) == '.' {
		i = p.digits(i + 1)
	}
	if p.at(i)|0x20 == 'e' {
		if i++; p.at(i) == '+' || p.at(i) == '-' {
			i++
		}
		exponent := 0
		for end := p.digits(i); i < end && p.err == nil; i++ {
			if exponent = exponent*10 + int(p.text[i]-'0'); exponent > MaxExponent {
				return p.fail(PastLimit, start, fmt.Sprintf("a number has an exponent beyond %d", MaxExponent))
			}
		}
	}
	if p.err != nil {
		return len(p.text)
	}
	if i-start > MaxNumberLength {
		return p.fail(PastLimit, start, fmt.Sprintf("a number is longer than %d characters", MaxNumberLength))
	}
	return i
}

// digits skips one or more digits.
func (p *Parser) digits(i int) int {
	if !isDigit(p.at(i)) {
		return p.fail(Invalid, i, "a number lacks a digit")
	}
	for isDigit(p.at(i)) {
		i++
	}
	return i
}

func isDigit(c byte) bool { return c-'0' < 10 }
