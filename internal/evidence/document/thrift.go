package document

// The types of Thrift's compact protocol.
const (
	thriftTrue = 1 + iota
	thriftFalse
	thriftByte
	thriftInt16
	thriftInt32
	thriftInt64
	thriftDouble
	thriftBinary
	thriftList
	thriftSet
	_
	thriftStruct
)

// Thrift reads a struct of the compact protocol, as a map by field number. True is 1 and false is -1.
func (c *Cursor) Thrift() Value { return c.thrift(thriftStruct, 0) }

func (c *Cursor) thrift(kind byte, depth int) (v Value) {
	switch kind {
	case thriftTrue:
		v.Number = 1
	case thriftFalse:
		v.Number = -1
	case thriftByte:
		v.Number = float64(c.Byte())
	case thriftInt16, thriftInt32, thriftInt64:
		v.Number = float64(c.Zigzag())
	case thriftDouble:
		c.Take(8)
	case thriftBinary:
		v = c.text(c.Varint())
	case thriftList, thriftSet:
		header := c.Byte()
		n := uint64(header >> 4)
		if n == 15 {
			n = c.Varint()
		}
		// In a list, a boolean takes a byte of its own.
		for v = container(); n > 0 && c.more(depth); n-- {
			v.add(c.thrift(max(header&15, thriftByte), depth+1))
		}
	case thriftStruct:
		v = container()
		for field, header := int64(0), c.Byte(); header != 0 && c.more(depth); header = c.Byte() {
			if field += int64(header >> 4); header>>4 == 0 {
				field = c.Zigzag()
			}
			v.set(Value{Number: float64(field)}, c.thrift(header&15, depth+1))
		}
	default:
		c.Fail()
	}
	return v
}
