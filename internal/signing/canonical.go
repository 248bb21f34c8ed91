// Package signing makes records, log entries and receipts tamper-evident in
// one way: SHA-256 links and Ed25519 signatures over their RFC 8785 form.
package signing

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gowebpki/jcs"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// ErrNoCanonicalForm is returned for a value that RFC 8785 cannot write.
var ErrNoCanonicalForm = errors.New("it holds a number too large for RFC 8785")

// Canonicalizer writes the RFC 8785 form of values. The zero value is ready.
// It reuses its memory, and so serves one goroutine.
type Canonicalizer struct {
	text []byte
	omit []jsontree.Value
	err  error
	// keys and values are the members of the objects being written, outermost first.
	keys    []string
	values  []jsontree.Value
	layouts [64]*layout
}

// Form returns the canonical bytes of doc, without the object members in omit,
// which are values taken from doc at any depth. They are valid until the next call.
func (c *Canonicalizer) Form(doc jsontree.Value, omit ...jsontree.Value) ([]byte, error) {
	c.text, c.omit, c.err = c.text[:0], append(c.omit[:0], omit...), nil
	c.value(doc)
	return c.text, c.err
}

func (c *Canonicalizer) value(v jsontree.Value) {
	switch raw := v.Raw(); v.Kind() {
	case jsontree.Object:
		c.object(v)
	case jsontree.Array:
		c.text = append(c.text, '[')
		for element := range v.Elements() {
			c.value(element)
			c.text = append(c.text, ',')
		}
		c.text = closed(c.text, ']')
	case jsontree.Number:
		c.number(v)
	case jsontree.String:
		if s := v.Str(); len(s)+len(`""`) < len(raw) { // it has escapes
			c.text = jsontree.AppendString(c.text, s)
			return
		}
		fallthrough
	default:
		c.text = append(c.text, raw...)
	}
}

func (c *Canonicalizer) object(v jsontree.Value) {
	outer := len(c.keys)
	for key, value := range v.Members() {
		if !slices.Contains(c.omit, value) {
			c.keys, c.values = append(c.keys, key), append(c.values, value)
		}
	}
	c.text = append(c.text, '{')
	for _, m := range c.layoutOf(c.keys[outer:]).sorted {
		c.text = append(c.text, m.label...)
		c.value(c.values[outer+m.index])
		c.text = append(c.text, ',')
	}
	c.text = closed(c.text, '}')
	c.keys, c.values = c.keys[:outer], c.values[:outer]
}

// layout is how an object with these keys is written.
type layout struct {
	keys   []string
	sorted []member
}

type member struct {
	index int
	// label is the key in quotes, and the colon.
	label []byte
}

// layoutOf sorts and quotes keys, unless it did so lately: a log has few shapes of entry.
func (c *Canonicalizer) layoutOf(keys []string) *layout {
	slot := len(keys)
	if slot > 0 {
		slot += len(keys[0]) + 7*len(keys[slot/2])
	}
	recent := &c.layouts[slot%len(c.layouts)]
	if *recent == nil || !slices.Equal((*recent).keys, keys) {
		l := &layout{slices.Clone(keys), make([]member, len(keys))}
		for i, key := range keys {
			l.sorted[i] = member{i, append(jsontree.AppendString(make([]byte, 0, len(key)+len(`"":`)), key), ':')}
		}
		slices.SortFunc(l.sorted, func(a, b member) int { return compareUTF16(keys[a.index], keys[b.index]) })
		*recent = l
	}
	return *recent
}

// closed ends a container, in place of its last comma if it has one.
func closed(text []byte, bracket byte) []byte {
	if last := len(text) - 1; text[last] == ',' {
		text = text[:last]
	}
	return append(text, bracket)
}

func (c *Canonicalizer) number(v jsontree.Value) {
	const exactDigits = 15
	if raw := v.Raw(); len(raw) <= exactDigits && raw != "-0" && !strings.ContainsAny(raw, ".eE") {
		c.text = append(c.text, raw...)
		return
	}
	f, ok := v.Float()
	text, err := jcs.NumberToJSON(f)
	if !ok || err != nil {
		c.err = ErrNoCanonicalForm
	}
	c.text = append(c.text, text...)
}

// compareUTF16 orders by UTF-16 code unit. That is the order of UTF-8 bytes,
// except that U+E000 to U+FFFF come after the characters beyond them.
func compareUTF16(a, b string) int {
	for i := range min(len(a), len(b)) {
		x, y := a[i], b[i]
		switch {
		case x == y:
		case min(x, y) >= 0xEE && utf8.RuneStart(x) && (x >= 0xF0) != (y >= 0xF0):
			return cmp.Compare(y, x)
		default:
			return cmp.Compare(x, y)
		}
	}
	return cmp.Compare(len(a), len(b))
}
