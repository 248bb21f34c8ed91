package codec

import (
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

// The encodings of a Parquet page's values.
const (
	plainValues      = 0
	oldIndexed       = 2
	lengthsThenBytes = 6
	sharedPrefixes   = 7
	indexed          = 8
	byteStreams      = 9
)

func (p *page) isIndexed() bool { return p.encoding == indexed || p.encoding == oldIndexed }

func (c *chunk) readLevels(p *page, levels []byte) error {
	if p.present = p.count; c.optional == 0 || p.count == 0 {
		return nil
	}
	cursor := document.Cursor{Rest: levels}
	p.levels = c.out.runs(&cursor, bits.Len(uint(c.optional)), p.count)
	for _, level := range p.levels {
		if int(level) != c.optional {
			p.present--
		}
	}
	if cursor.Err != nil {
		return errParquet
	}
	return nil
}

// split returns the values of the plain encoding: of one width, or each after its size.
func (c *chunk) split(data []byte) (values [][]byte) {
	for cursor := (document.Cursor{Rest: data}); len(cursor.Rest) > 0 && c.out.spend(8); {
		size := uint64(c.width)
		if c.width <= 0 {
			size = cursor.Little(4)
		}
		values = append(values, cursor.Take(size))
	}
	return values
}

// plain returns the page's values in the plain encoding.
func (c *chunk) plain(p *page) ([]byte, error) {
	if p.encoding == plainValues || p.present == 0 {
		return p.data, nil
	}
	cursor := document.Cursor{Rest: p.data}
	c.values = c.values[:0]
	add := func(value []byte) {
		if len(c.values) > 4*MaxPart || !c.out.spend(len(value)) {
			cursor.Fail()
			return
		}
		if c.kind == byteArrays {
			c.values = le.AppendUint32(c.values, uint32(len(value)))
		}
		c.values = append(c.values, value...)
	}
	switch {
	case p.isIndexed():
		for _, i := range c.out.runs(&cursor, int(cursor.Byte()), p.present) {
			if int64(i) >= int64(len(c.dictionary)) {
				return c.values, errParquet
			}
			add(c.dictionary[i])
		}
	case p.encoding == lengthsThenBytes:
		for _, size := range c.out.deltas(&cursor, p.present) {
			add(cursor.Take(uint64(size)))
		}
	case p.encoding == sharedPrefixes:
		var value []byte
		kept := c.out.deltas(&cursor, p.present)
		for i, size := range c.out.deltas(&cursor, len(kept)) {
			value = append(value[:min(int64(kept[i]), int64(len(value)))], cursor.Take(uint64(size))...)
			add(value)
		}
	case p.encoding == byteStreams && c.width > 0:
		n := len(p.data) / c.width
		for i := range n * c.width {
			c.values = append(c.values, p.data[i%c.width*n+i/c.width])
		}
	default:
		cursor.Fail()
	}
	if cursor.Err != nil {
		return c.values, errParquet
	}
	return c.values, nil
}

// unpackBits appends n numbers of width bits each, the lowest bit first.
func unpackBits(numbers []uint32, c *document.Cursor, width, n int) []uint32 {
	var word uint64
	for have := 0; n > 0; n-- {
		for ; have < width; have += 8 {
			word |= uint64(c.Byte()) << have
		}
		numbers, word, have = append(numbers, uint32(word&(1<<width-1))), word>>width, have-width
	}
	return numbers
}

// runs reads n numbers that are written as runs of one value, and as groups of eight packed ones.
func (o *Output) runs(c *document.Cursor, width, n int) (numbers []uint32) {
	if width > 32 || !o.spend(n) {
		c.Fail()
	}
	for len(numbers) < n && c.Err == nil {
		header := c.Varint()
		count := int(min(header>>1, uint64(n-len(numbers))))
		if header&1 != 0 {
			numbers = unpackBits(numbers, c, width, min(8*count, n-len(numbers)))
			continue
		}
		for value := uint32(c.Little(uint64(width+7) / 8)); count > 0; count-- {
			numbers = append(numbers, value)
		}
	}
	return numbers
}

// deltas reads n numbers that are written as blocks of packed differences.
func (o *Output) deltas(c *document.Cursor, n int) []uint32 {
	block, parts, count, first := c.Varint(), c.Varint(), c.Varint(), c.Zigzag()
	if count != uint64(n) || n == 0 || parts == 0 || block < parts || block > 1<<16 || !o.spend(n) {
		c.Fail()
		return nil
	}
	numbers := []uint32{uint32(first)}
	for len(numbers) < n && c.Err == nil {
		least := uint32(c.Zigzag())
		for _, width := range c.Take(parts) {
			if from := len(numbers); from < n {
				numbers = unpackBits(numbers, c, min(int(width), 32), int(block/parts))
				for i := from; i < len(numbers); i++ {
					numbers[i] += least + numbers[i-1]
				}
			}
		}
	}
	return numbers[:min(len(numbers), n)]
}
