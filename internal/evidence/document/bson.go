package document

import (
	"bytes"
	"encoding/hex"
	"math"
)

// BSON reads the document with which data starts. An ObjectId becomes its hexadecimal text.
func BSON(data []byte) (Value, error) {
	c := Cursor{Rest: data}
	v := c.bson(false, 0)
	return v, c.Err
}

func (c *Cursor) bson(isList bool, depth int) Value {
	v, end := container(), len(c.Rest)
	end -= int(c.Little(4))
	for kind := c.Byte(); kind != 0 && c.more(depth); kind = c.Byte() {
		if key, item := c.name(), c.bsonValue(kind, depth); isList {
			v.add(item)
		} else {
			v.set(Value{Text: string(key)}, item)
		}
	}
	if len(c.Rest) != end {
		c.Fail()
	}
	return v
}

// name reads up to a zero byte.
func (c *Cursor) name() []byte {
	name := c.Take(uint64(bytes.IndexByte(c.Rest, 0)))
	c.Byte()
	return name
}

func (c *Cursor) bsonValue(kind byte, depth int) (v Value) {
	switch kind {
	case 0x01:
		v = float(math.Float64frombits(c.Little(8)))
	case 0x02, 0x0d, 0x0e: // a string, code or a symbol
		v = c.text(c.Little(4) - 1)
		c.Byte()
	case 0x03, 0x04:
		v = c.bson(kind == 0x04, depth+1)
	case 0x05: // bytes, after their subtype
		size := c.Little(4)
		c.Byte()
		v = c.text(size)
	case 0x06, 0x0a, 0x7f, 0xff: // undefined, null and the two extreme keys
	case 0x07:
		v.Text = hex.EncodeToString(c.Take(12))
	case 0x08:
		v.Number = float64(c.Byte())
	case 0x09, 0x11, 0x12: // a date, a timestamp or an integer
		v.Number = float64(int64(c.Little(8)))
	case 0x0b: // a regular expression and its flags
		c.name()
		c.name()
	case 0x10:
		v.Number = float64(int32(c.Little(4)))
	case 0x13: // a decimal
		c.Take(16)
	default:
		c.Fail()
	}
	return v
}
