package document

import "math"

// MessagePack reads one value. An extension that holds MessagePack, as LangGraph's do, is read as that.
func MessagePack(data []byte) (Value, error) {
	c := Cursor{Rest: data}
	v := c.msgpack(0)
	return v, c.Err
}

func (c *Cursor) msgpack(depth int) (v Value) {
	// In each family of tags, the size of what follows doubles from one tag to the next.
	switch tag := c.Byte(); {
	case tag < 0x80 || tag >= 0xe0:
		v.Number = float64(int8(tag))
	case tag < 0xa0:
		v = c.msgpackMembers(uint64(tag&15), tag < 0x90, depth)
	case tag < 0xc0:
		v = c.text(uint64(tag & 31))
	case tag < 0xc4: // nil and the booleans
	case tag < 0xc7:
		v = c.text(c.Big(1 << (tag - 0xc4)))
	case tag < 0xca:
		v = c.extension(c.Big(1<<(tag-0xc7)), depth)
	case tag == 0xca:
		v = float(float64(math.Float32frombits(uint32(c.Big(4)))))
	case tag == 0xcb:
		v = float(math.Float64frombits(c.Big(8)))
	case tag < 0xd0:
		v.Number = float64(c.Big(1 << (tag - 0xcc)))
	case tag < 0xd4:
		spare := 64 - 8<<(tag-0xd0)
		v.Number = float64(int64(c.Big(1<<(tag-0xd0))<<spare) >> spare)
	case tag < 0xd9:
		v = c.extension(1<<(tag-0xd4), depth)
	case tag < 0xdc:
		v = c.text(c.Big(1 << (tag - 0xd9)))
	default:
		v = c.msgpackMembers(c.Big(2<<(tag&1)), tag >= 0xde, depth)
	}
	return v
}

func (c *Cursor) msgpackMembers(n uint64, isMap bool, depth int) Value {
	v := container()
	for ; n > 0 && c.more(depth); n-- {
		if isMap {
			v.set(c.msgpack(depth+1), c.msgpack(depth+1))
		} else {
			v.add(c.msgpack(depth + 1))
		}
	}
	return v
}

func (c *Cursor) extension(size uint64, depth int) (v Value) {
	c.Byte() // its type
	if inner := (Cursor{Rest: c.Take(size), values: c.values}); inner.more(depth) {
		v = inner.msgpack(depth + 1)
		if c.values = inner.values; inner.Err != nil {
			return Value{}
		}
	}
	return v
}
