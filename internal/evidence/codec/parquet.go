package codec

import (
	"bytes"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
)

// Parquet is the pages of the columns that can hold a text or a vector. The field numbers here are those of
// parquet.thrift. The pages are read one by one, so that no size which the file claims escapes the limits.
var Parquet = Block{Name: "Parquet page", Read: func(file *io.SectionReader, out *Output) error {
	return parquetChunks(file, out, func(c *chunk) error {
		return c.pages(func(p *page) error {
			// A dictionary has all of its texts, and only vectors need their order back.
			if p.isIndexed() && c.kind == byteArrays {
				return nil
			}
			data, err := c.plain(p)
			out.Part(Part{Start: p.start, End: p.end, Encoding: p.compression, Data: data, Numbers: c.kind != byteArrays})
			return err
		})
	})
}}

// ParquetTexts hands yield each column of texts that is no list, one group of rows at a time. A null is empty.
// A nested column is named by its path, with dots.
func ParquetTexts(file *io.SectionReader, out *Output, wanted func(column string) bool, yield func(group int, column string, texts []string)) error {
	return parquetChunks(file, out, func(c *chunk) error {
		if c.kind != byteArrays || c.repeated > 0 || !wanted(c.name) {
			return nil
		}
		var texts []string
		err := c.pages(func(p *page) error {
			if p.isDictionary {
				return nil
			}
			data, err := c.plain(p)
			values := document.Cursor{Rest: data}
			for i := 0; i < p.count && out.spend(16); i++ {
				if texts = append(texts, ""); p.levels == nil || int(p.levels[i]) == c.optional {
					texts[len(texts)-1] = string(values.Take(values.Little(4)))
				}
			}
			return err
		})
		yield(c.group, c.name, texts)
		return err
	})
}

// The types of column that are read.
const (
	floats      = 4
	doubles     = 5
	byteArrays  = 6
	fixedArrays = 7
)

// column is a leaf of the schema.
type column struct {
	name string
	// width is the size of a value, or zero where that varies.
	kind, width int
	// optional and repeated count the steps of its path that may be absent, and that are lists.
	optional, repeated int
}

// chunk is a column within one group of rows.
type chunk struct {
	column
	file              *io.SectionReader
	out               *Output
	group, compressor int
	start, end        int64
	dictionary        [][]byte
	// The rest is room that is used again.
	raw, expanded, values []byte
}

var errParquet = Undecoded{Why: "is a Parquet file that is cut short, damaged, or in an encoding that is not decoded"}

func parquetChunks(file *io.SectionReader, out *Output, visit func(*chunk) error) error {
	tail, err := readAt(file, nil, file.Size()-8, 8)
	if err != nil || !bytes.HasSuffix(tail, []byte("PAR1")) {
		return errParquet
	}
	size := int64(le.Uint32(tail))
	footer, err := readAt(file, nil, file.Size()-8-size, size)
	if err != nil {
		return err
	}
	cursor := document.Cursor{Rest: footer}
	metadata := cursor.Thrift()
	columns := parquetColumns(metadata.Field(2).Items())
	if cursor.Err != nil {
		return errParquet
	}
	c := chunk{file: file, out: out}
	for group, rows := range metadata.Field(4).Items() {
		for i, entry := range rows.Field(1).Items() {
			if i >= len(columns) || entry.Field(8).Items() != nil { // the field of an encrypted column
				return errParquet
			}
			about := entry.Field(3)
			c.column, c.group, c.compressor, c.dictionary = columns[i], group, about.Field(4).Int(), nil
			if c.start = int64(about.Field(11).Int()); c.start == 0 {
				c.start = int64(about.Field(9).Int())
			}
			if c.end = c.start + int64(about.Field(7).Int()); c.kind < floats || out.Left < 0 {
				continue
			}
			if err := visit(&c); err != nil {
				return err
			}
		}
	}
	return nil
}

// parquetColumns returns the leaves of a schema, which lists a tree from its root, each node with its number of children.
func parquetColumns(schema []document.Value) (leaves []column) {
	type parent struct {
		column
		left int
	}
	const isRepeated, deepest = 2, 64
	var parents []parent
	for _, node := range schema {
		for len(parents) > 0 && parents[len(parents)-1].left <= 0 {
			parents = parents[:len(parents)-1]
		}
		var c column
		if n := len(parents); n > deepest {
			return nil
		} else if n > 0 {
			parents[n-1].left--
			c = parents[n-1].column
			if n > 1 {
				c.name += "."
			}
			c.name += node.Field(4).Text
			c.name = c.name[:min(len(c.name), 256)]
			c.optional, c.repeated = c.optional+min(node.Field(3).Int()&3, 1), c.repeated+node.Field(3).Int()&3/isRepeated
		}
		if children := node.Field(5).Int(); children > 0 {
			parents = append(parents, parent{c, children})
			continue
		}
		c.kind = node.Field(1).Int()
		c.width = map[int]int{floats: 4, doubles: 8, fixedArrays: node.Field(2).Int()}[c.kind]
		leaves = append(leaves, c)
	}
	return leaves
}

// page is one of a chunk, decompressed.
type page struct {
	start, end   int64
	compression  string
	isDictionary bool
	// count includes the nulls, and present does not. levels, if set, says how much of its path each has.
	count, present, encoding int
	levels                   []uint32
	data                     []byte
}

func (c *chunk) pages(visit func(*page) error) error {
	for at := c.start; at < c.end && c.out.Left >= 0; {
		p, err := c.page(at)
		if err != nil {
			return err
		}
		if at = p.end; p.isDictionary {
			c.dictionary = c.split(bytes.Clone(p.data))
		}
		if err := visit(&p); err != nil {
			return err
		}
	}
	return nil
}

func (c *chunk) page(at int64) (p page, err error) {
	// A header is small, unless it has the page's least and greatest text.
	var header document.Value
	for size := int64(1 << 10); ; size *= 16 {
		if c.raw, err = readAt(c.file, c.raw, at, min(size, c.end-at)); err != nil {
			return p, err
		}
		cursor := document.Cursor{Rest: c.raw}
		if header = cursor.Thrift(); cursor.Err == nil {
			p.start = at + int64(len(c.raw)-len(cursor.Rest))
			break
		} else if size >= c.end-at {
			return p, errParquet
		}
	}
	p.end = p.start + int64(header.Field(3).Int())
	if c.raw, err = readAt(c.file, c.raw, p.start, p.end-p.start); err != nil {
		return p, err
	}
	const version1, dictionary, version2 = 0, 2, 3
	size, body := header.Field(2).Int(), document.Cursor{Rest: c.raw}
	var levels []byte
	switch header.Field(1).Int() {
	case dictionary:
		p.isDictionary = true
		p.data, p.compression, err = c.expand(c.raw, size)
	case version1:
		p.count, p.encoding = header.Field(5).Field(1).Int(), header.Field(5).Field(2).Int()
		body.Rest, p.compression, err = c.expand(c.raw, size)
		if c.repeated > 0 {
			body.Take(body.Little(4))
		}
		if c.optional > 0 {
			levels = body.Take(body.Little(4))
		}
		p.data = body.Rest
	case version2:
		about := header.Field(8)
		p.count, p.encoding = about.Field(1).Int(), about.Field(4).Int()
		body.Take(uint64(about.Field(6).Int()))
		levels = body.Take(uint64(about.Field(5).Int()))
		if p.data = body.Rest; about.Field(7).Int() >= 0 && len(p.data) > 0 {
			p.data, p.compression, err = c.expand(p.data, size-len(c.raw)+len(p.data))
		}
	}
	if err != nil || body.Err != nil || p.count < 0 || p.count > MaxPart || !c.out.spend(len(c.raw)+int(p.start-at)) {
		return p, errParquet
	}
	return p, c.readLevels(&p, levels)
}

func (c *chunk) expand(src []byte, size int) (_ []byte, compression string, err error) {
	const none, snappy, gzip, hadoopLZ4, zstd, lz4 = 0, 1, 2, 5, 6, 7
	whole := false
	switch c.compressor {
	case none:
		return src, "", nil
	case snappy:
		compression = snappyName
		c.expanded, whole = c.out.snappyBlock(c.expanded, src)
	case gzip:
		compression = "gzip-compressed"
		c.expanded, whole = c.out.frame(&gzipStream, c.expanded, src)
	case zstd:
		compression = "zstd-compressed"
		c.expanded, whole = c.out.frame(&zstdStream, c.expanded, src)
	case lz4, hadoopLZ4:
		if compression = lz4Name; c.compressor == hadoopLZ4 && len(src) > 8 && int(be.Uint32(src)) == size {
			src = src[8:]
		}
		if c.expanded, whole = c.out.room(c.expanded, size); whole {
			c.expanded, whole = lz4Block(c.expanded, src)
		}
	}
	if !whole || len(c.expanded) != size {
		return nil, "", errParquet
	}
	return c.expanded, compression, nil
}
