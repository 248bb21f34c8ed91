package stores

import (
	"math/bits"
	"strconv"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

// snapshot reads an RDB file. It fails at a stream or a module's data, which it cannot step over.
type snapshot struct {
	document.Cursor
	out *codec.Output
}

func (c *snapshot) length() uint64 { return codec.RDBLength(&c.Cursor) }

func (c *snapshot) text() []byte {
	const integer, compressed = 0xc0, 0xc3
	if len(c.Rest) == 0 || c.Rest[0] < integer {
		return c.Take(c.length())
	}
	if kind := c.Byte(); kind < compressed {
		return strconv.AppendUint(nil, c.Little(1<<(kind-integer)), 10)
	}
	packed, size := c.length(), c.length()
	text, _ := codec.ExpandLZF(nil, c.Take(packed), int(min(size, codec.MaxPart)))
	if c.out.Left -= int64(len(text)); c.out.Left < 0 {
		c.Fail()
	}
	return text
}

// texts reads a count of entries, each of so many strings and then of so many other bytes.
func (c *snapshot) texts(strings int, other uint64) (texts [][]byte) {
	for n := c.length(); n > 0 && c.Err == nil; n-- {
		for range strings {
			texts = append(texts, c.text())
		}
		c.Take(other)
	}
	return texts
}

// keys visits each key with the number of bytes that are left from its start. The numbers are those of rdb.h.
func (c *snapshot) keys(visit func(key []byte, left int, record func() Survivor)) {
	const header, checksum = 9, 8
	for c.Take(header); c.Err == nil; {
		left := len(c.Rest)
		switch kind := c.Byte(); kind {
		case 0xff:
			c.Take(checksum)
			return
		case 0xfa: // a setting
			c.text()
			c.text()
		case 0xfb: // the sizes of two tables
			c.length()
			c.length()
		case 0xfc: // when the next key expires
			c.Take(8)
		case 0xf9: // how often it is used
			c.Take(1)
		case 0xfe, 0xf8: // a database's number; how long the key has been idle
			c.length()
		default:
			if key, record := c.text(), c.value(kind); c.Err == nil {
				visit(key, left, record)
			}
		}
	}
}

func (c *snapshot) value(kind byte) (record func() Survivor) {
	switch kind {
	case 0: // a string
		value := c.text()
		return func() Survivor { return jsonRecord(value) }
	case 4: // a hash
		pairs := c.texts(2, 0)
		return func() Survivor { return hashRecord(pairs) }
	case 16: // a small hash
		packed := c.text()
		return func() Survivor { return hashRecord(listpack(packed)) }
	case 2, 14: // a set; an old list
		c.texts(1, 0)
	case 5: // a sorted set
		c.texts(1, 8)
	case 9, 10, 11, 12, 13, 17, 20: // small collections
		c.text()
	case 18: // a list
		for n := c.length(); n > 0 && c.Err == nil; n-- {
			c.length()
			c.text()
		}
	default:
		c.Fail()
	}
	return nil
}

// listpack returns the elements of a small collection, with a number as its decimal text.
func listpack(data []byte) (elements [][]byte) {
	const header, end = 6, 0xff
	c := document.Cursor{Rest: data}
	for c.Take(header); c.Err == nil && len(c.Rest) > 0 && c.Rest[0] != end; {
		var element []byte
		left := len(c.Rest)
		switch first := uint64(c.Byte()); {
		case first < 0x80:
			element = strconv.AppendUint(nil, first, 10)
		case first < 0xc0:
			element = c.Take(first & 0x3f)
		case first < 0xe0:
			element = strconv.AppendUint(nil, first&0x1f<<8|c.Big(1), 10)
		case first < 0xf0:
			element = c.Take(first&0x0f<<8 | c.Big(1))
		case first == 0xf0:
			element = c.Take(c.Little(4))
		default:
			element = strconv.AppendUint(nil, c.Little([...]uint64{8, 2, 3, 4}[first&3]), 10)
		}
		// Its size follows, at seven bits a byte.
		c.Take(uint64(bits.Len(uint(left-len(c.Rest)))+6) / 7)
		elements = append(elements, element)
	}
	return elements
}
