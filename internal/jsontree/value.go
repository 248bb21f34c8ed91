package jsontree

import (
	"encoding/json"
	"iter"
	"strconv"
	"strings"
	"unicode/utf16"
)

// Kind is the type of a value.
type Kind uint8

// The kinds. Missing is that of the zero Value.
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

// String returns the type's name in JSON Schema.
func (k Kind) String() string {
	return [...]string{"missing", "null", "boolean", "number", "string", "array", "object"}[k]
}

// Value is one value of a parsed text. The zero Value is a missing one, and
// every method accepts it, so look-ups chain without checks.
type Value struct {
	p *Parser
	// n is the node at i.
	n *node
	i int
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if v.n == nil {
		return Missing
	}
	return v.n.kind
}

// Exists reports whether the value is there, even if it is null.
func (v Value) Exists() bool { return v.n != nil }

// IsSet reports whether the value is there and is not null.
func (v Value) IsSet() bool { return v.Kind() > Null }

// Get follows keys down through objects.
func (v Value) Get(keys ...string) Value {
	for _, key := range keys {
		v = v.member(key)
	}
	return v
}

func (v Value) member(key string) Value {
	if v.Kind() == Object {
		nodes := v.p.nodes[:v.i+int(v.n.size)]
		for i := v.i + 1; i < len(nodes); i = after(nodes, i) {
			if n := &nodes[i]; (int(n.keyLength) == len(key) || n.keyLength < 0) && v.p.key(n) == key {
				return Value{v.p, &nodes[i], i}
			}
		}
	}
	return Value{}
}

// Has reports whether the value is an object with all of the keys.
func (v Value) Has(keys ...string) bool {
	for _, key := range keys {
		if !v.member(key).Exists() {
			return false
		}
	}
	return v.Kind() == Object
}

// Members yields an object's keys and values in document order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		nodes := v.p.nodes[:v.i+int(v.n.size)]
		for i := v.i + 1; i < len(nodes) && yield(v.p.key(&nodes[i]), Value{v.p, &nodes[i], i}); {
			i = after(nodes, i)
		}
	}
}

// Key returns the key of an object's member, and "" for any other value.
func (v Value) Key() string {
	if v.n == nil {
		return ""
	}
	return v.p.key(v.n)
}

// Values yields the values of an object's members.
func (v Value) Values() iter.Seq[Value] { return v.children(Object) }

// Elements yields an array's values.
func (v Value) Elements() iter.Seq[Value] { return v.children(Array) }

func (v Value) children(of Kind) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.Kind() != of {
			return
		}
		nodes := v.p.nodes[:v.i+int(v.n.size)]
		for i := v.i + 1; i < len(nodes) && yield(Value{v.p, &nodes[i], i}); {
			i = after(nodes, i)
		}
	}
}

// First returns an array's first value.
func (v Value) First() Value {
	for element := range v.Elements() {
		return element
	}
	return Value{}
}

// Len counts an array's values or an object's members.
func (v Value) Len() (n int) {
	if v.Kind() >= Array {
		nodes := v.p.nodes[:v.i+int(v.n.size)]
		for i := v.i + 1; i < len(nodes); i = after(nodes, i) {
			n++
		}
	}
	return n
}

// Raw returns the value as it is written.
func (v Value) Raw() string {
	if v.n == nil {
		return ""
	}
	n := v.n
	return v.p.text[n.start:n.end()]
}

// Offset returns where the value starts in the parsed text.
func (v Value) Offset() int {
	if v.n == nil {
		return 0
	}
	return int(v.n.start)
}

// Str returns a string's content, and "" for any other kind. The result
// usually shares memory with the whole text: clone it to keep it.
func (v Value) Str() string {
	if v.Kind() != String {
		return ""
	}
	n := v.n
	s := v.p.text[n.start+1 : n.end()-1]
	if n.escaped {
		return unescape(s)
	}
	return s
}

// Scalar returns a string's content, or a number or boolean as it is written.
func (v Value) Scalar() string {
	if kind := v.Kind(); kind == Number || kind == Bool {
		return v.Raw()
	}
	return v.Str()
}

// Float returns a number that a float64 can hold.
func (v Value) Float() (float64, bool) {
	if v.Kind() != Number {
		return 0, false
	}
	raw := v.Raw()
	if f, ok := shortDecimal(raw); ok {
		return f, true
	}
	f, err := strconv.ParseFloat(raw, 64)
	return f, err == nil
}

// shortDecimal reads a number such as 0.92. Its digits and its power of ten are
// both exact in a float64, so one division rounds correctly.
func shortDecimal(raw string) (float64, bool) {
	if len(raw) > 15 {
		return 0, false
	}
	var digits, scale int64
	sign := 1.0
	for i := range len(raw) {
		switch c := raw[i]; {
		case isDigit(c):
			digits, scale = digits*10+int64(c-'0'), scale*10
		case c == '.':
			scale = 1
		case c == '-' && i == 0:
			sign = -1
		default:
			return 0, false
		}
	}
	return sign * float64(digits) / float64(max(scale, 1)), true
}

// IsTrue reports whether the value is the boolean true.
func (v Value) IsTrue() bool { return v.Raw() == "true" }

// IsFalse reports whether the value is the boolean false.
func (v Value) IsFalse() bool { return v.Raw() == "false" }

// Decoded returns the value as encoding/json decodes it with UseNumber, for
// libraries that take that form.
func (v Value) Decoded() any {
	switch v.Kind() {
	case Bool:
		return v.IsTrue()
	case Number:
		return json.Number(v.Raw())
	case String:
		return v.Str()
	case Array:
		array := make([]any, 0, v.Len())
		for element := range v.Elements() {
			array = append(array, element.Decoded())
		}
		return array
	case Object:
		object := make(map[string]any, v.Len())
		for key, member := range v.Members() {
			object[key] = member.Decoded()
		}
		return object
	default:
		return nil
	}
}

// unescape decodes a string that the parser has accepted. Half of a surrogate
// pair, which JavaScript writes when it cuts a string, becomes U+FFFD.
func unescape(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for {
		before, after, found := strings.Cut(s, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		if after[0] != 'u' {
			b.WriteByte("\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, after[0])])
			s = after[1:]
			continue
		}
		r := hexRune(after[1:5])
		if s = after[5:]; utf16.IsSurrogate(r) && strings.HasPrefix(s, `\u`) {
			if pair := utf16.DecodeRune(r, hexRune(s[2:6])); pair > 0xFFFF {
				r, s = pair, s[6:]
			}
		}
		b.WriteRune(r)
	}
}

func hexRune(digits string) (r rune) {
	for _, c := range []byte(digits) {
		r = r<<4 | rune(c&0xF+9*(c>>6))
	}
	return r
}
