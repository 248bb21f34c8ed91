// Package document reads the binary notations in which stores keep their records.
// It builds plain data and nothing else: no name in a document is ever looked up or called.
package document

import (
	"encoding/binary"
	"errors"
)

// The bounds of one document.
const (
	maxDepth  = 64
	maxValues = 8_000_000
)

var errDamaged = errors.New("the document is damaged, or exceeds a limit")

// Value is a text, a number, a list or a map. The zero value is none of them, and has no members.
type Value struct {
	// Text is also for bytes.
	Text   string
	Number float64
	// real tells a floating-point number from an integer.
	real bool
	*members
}

type members struct {
	// keys is empty in a list, whose floating-point numbers are in floats and not in items.
	keys, items []Value
	floats      []float32
}

func container() Value { return Value{members: new(members)} }

func (m *members) add(item Value) {
	if item.real {
		m.floats = append(m.floats, float32(item.Number))
	} else {
		m.items = append(m.items, item)
	}
}

func (m *members) set(key, item Value) { m.keys, m.items = append(m.keys, key), append(m.items, item) }

// Keys returns those of a map.
func (v Value) Keys() []Value {
	if v.members == nil || len(v.keys) != len(v.items) {
		return nil
	}
	return v.keys
}

// Items returns the elements of a list, or the values of a map.
func (v Value) Items() []Value {
	if v.members == nil {
		return nil
	}
	return v.items
}

// Floats returns the floating-point numbers of a list.
func (v Value) Floats() []float32 {
	if v.members == nil {
		return nil
	}
	return v.floats
}

// At returns one of the items.
func (v Value) At(i int) Value {
	if items := v.Items(); i < len(items) {
		return items[i]
	}
	return Value{}
}

// Get returns what a map has under a text.
func (v Value) Get(key string) Value { return v.find(Value{Text: key}) }

// Field returns what a map has under a number.
func (v Value) Field(number int) Value { return v.find(Value{Number: float64(number)}) }

func (v Value) find(key Value) Value {
	for i, k := range v.Keys() {
		if k == key {
			return v.items[i]
		}
	}
	return Value{}
}

// Int returns the number as an integer.
func (v Value) Int() int { return int(v.Number) }

// Cursor reads the fields of a binary format. Past the end it returns zeros and sets Err.
type Cursor struct {
	Rest []byte
	Err  error
	// values counts those that a notation has read.
	values int
}

// Fail ends the reading.
func (c *Cursor) Fail() { c.Rest, c.Err = nil, errDamaged }

// Take returns the next n bytes, or nil.
func (c *Cursor) Take(n uint64) (taken []byte) {
	if n > uint64(len(c.Rest)) {
		c.Fail()
		return nil
	}
	taken, c.Rest = c.Rest[:n], c.Rest[n:]
	return taken
}

// Byte reads one.
func (c *Cursor) Byte() byte { return byte(c.Big(1)) }

// Big reads a big-endian number of up to eight bytes.
func (c *Cursor) Big(size uint64) (n uint64) {
	for _, b := range c.Take(size) {
		n = n<<8 | uint64(b)
	}
	return n
}

// Little reads a little-endian number of up to eight bytes.
func (c *Cursor) Little(size uint64) (n uint64) {
	for i, b := range c.Take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

// Varint reads a number of seven bits to a byte, the lowest first.
func (c *Cursor) Varint() uint64 {
	n, size := binary.Uvarint(c.Rest)
	if size <= 0 {
		c.Fail()
		return 0
	}
	c.Rest = c.Rest[size:]
	return n
}

// Zigzag reads a signed [Cursor.Varint].
func (c *Cursor) Zigzag() int64 {
	n := c.Varint()
	return int64(n>>1) ^ -int64(n&1)
}

// more reports whether another value may be read at a depth.
func (c *Cursor) more(depth int) bool {
	if c.values++; depth > maxDepth || c.values > maxValues {
		c.Fail()
	}
	return c.Err == nil
}

func (c *Cursor) text(size uint64) Value { return Value{Text: string(c.Take(size))} }

func float(number float64) Value { return Value{Number: number, real: true} }
