// Package sqlitefile reads the pages of a SQLite database in place, including
// what SQL cannot show: free space, and the postings of deleted rows. The
// layout is that of sqlite.org/fileformat2.html.
package sqlitefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
)

const (
	headerSize = 100
	// maxDepth is SQLite's own bound on the height of a b-tree.
	maxDepth = 20
	// maxRow is the largest row that is read, in bytes.
	maxRow = 64 << 20
	// maxObjects bounds the tables and indexes.
	maxObjects = 100_000
)

var errDamaged = errors.New("the SQLite database is damaged")

// DB is a database file. It serves one goroutine.
type DB struct {
	pager                   pager
	pageSize, usable, pages int
	firstTrunk              uint32
	// wide is the byte order of its texts, if they are UTF-16.
	wide binary.ByteOrder
	// objects lists the tables and indexes, the schema's own table first.
	objects []object
	// named finds those that have pages.
	named map[string]object
	// rebuilt counts the characters that Rebuild has made, and visited the pages that were read.
	rebuilt, visited int
}

// object is a row of sqlite_schema.
type object struct {
	name, sql string
	root      uint32
}

// Is reports whether a file that starts with head is a database.
func Is(head []byte) bool { return bytes.HasPrefix(head, []byte(sqlitecopy.Magic)) }

// Open reads the header and the schema of a database of size bytes.
func Open(r io.ReaderAt, size int64) (*DB, error) {
	header := make([]byte, headerSize)
	if _, err := r.ReadAt(header, 0); err != nil || !Is(header) {
		return nil, errDamaged
	}
	db := &DB{pageSize: uint16At(header, 16), firstTrunk: binary.BigEndian.Uint32(header[32:])}
	if db.pageSize == 1 {
		db.pageSize = 1 << 16
	}
	if db.usable = db.pageSize - int(header[20]); db.usable < 480 || db.pageSize&(db.pageSize-1) != 0 {
		return nil, errDamaged
	}
	db.wide = map[byte]binary.ByteOrder{2: binary.LittleEndian, 3: binary.BigEndian}[header[59]]
	db.pages = int(size / int64(db.pageSize))
	db.pager = pager{r: r, size: db.pageSize, pages: db.pages, last: -1}
	db.objects = []object{{"sqlite_schema", "(type, name, tbl_name, rootpage, sql)", 1}}
	db.named = map[string]object{"sqlite_schema": db.objects[0]}
	err := db.Rows("sqlite_schema", []string{"name", "sql", "rootpage"}, func(_ int64, v []Value) {
		if len(db.objects) > maxObjects {
			return
		}
		o := object{v[0].String(), v[1].String(), uint32(v[2].Int)}
		if db.objects = append(db.objects, o); o.root != 0 {
			db.named[o.name] = o
		}
	})
	if len(db.objects) > maxObjects {
		err = fmt.Errorf("it has more than the limit of %d tables and indexes", maxObjects)
	}
	return db, err
}

// read fills buf from the start of page n.
func (db *DB) read(n uint32, buf []byte) error {
	if n == 0 || int(n) > db.pages {
		return errDamaged
	}
	db.visited++
	if err := db.pager.read(int(n)-1, buf); err != nil {
		return fmt.Errorf("read page %d: %w", n, err)
	}
	return nil
}

// page is a b-tree page.
type page struct {
	number uint32
	data   []byte
	// header is where the page's header starts: after the file's own on page 1.
	header      int
	leaf, table bool
	cells       int
}

func (db *DB) page(n uint32, buf []byte) (page, error) {
	p := page{number: n, data: buf[:db.usable]}
	if err := db.read(n, p.data); err != nil {
		return p, err
	}
	if n == 1 {
		p.header = headerSize
	}
	const leafFlag, indexKind, tableKind = 8, 2, 5
	kind := p.data[p.header] &^ leafFlag
	p.leaf, p.table, p.cells = p.data[p.header]&leafFlag != 0, kind == tableKind, uint16At(p.data, p.header+3)
	if kind != indexKind && kind != tableKind || p.pointer(p.cells) > len(p.data) {
		return p, errDamaged
	}
	return p, nil
}

// pointer returns where the pointer to cell i lies.
func (p page) pointer(i int) int {
	if p.leaf {
		return p.header + 8 + 2*i
	}
	return p.header + 12 + 2*i
}

// cell is an entry of a page.
type cell struct {
	child uint32
	rowid int64
	// local is the part of the payload on the page; the rest of its size bytes start on page overflow.
	local    []byte
	size     int
	overflow uint32
}

func (p page) cell(i int) (c cell, err error) {
	at := uint16At(p.data, p.pointer(i))
	if at+4 > len(p.data) {
		return c, errDamaged
	}
	rest := p.data[at:]
	if !p.leaf {
		if c.child, rest = binary.BigEndian.Uint32(rest), rest[4:]; p.table {
			return c, nil
		}
	}
	size, rest := varint(rest)
	usable := len(p.data)
	most, least := (usable-12)*64/255-23, (usable-12)*32/255-23
	if p.table {
		var rowid uint64
		rowid, rest = varint(rest)
		c.rowid, most = int64(rowid), usable-35
	}
	if size >= 1<<31 {
		return c, errDamaged
	}
	c.size = int(size)
	local := c.size
	if local > most {
		if local = least + (c.size-least)%(usable-4); local > most {
			local = least
		}
		if local+4 > len(rest) {
			return c, errDamaged
		}
		c.overflow = binary.BigEndian.Uint32(rest[local:])
	}
	if local > len(rest) {
		return c, errDamaged
	}
	c.local = rest[:local]
	return c, nil
}

// walker visits b-trees. It reads no more pages than the file has, so a cycle is an error.
type walker struct {
	*DB
	budget  int
	buffers [maxDepth][]byte
	onPage  func(page)
	// onCell sees each cell that has a payload, in key order.
	onCell func(cell) error
	// skip, if set, says which leaves need not be read. All lie at leafDepth, which the first one shows.
	skip      func(n uint32) bool
	leafDepth int
}

func (db *DB) walker() *walker { return &walker{DB: db, budget: db.pages, onPage: func(page) {}} }

func (w *walker) spend() error {
	if w.budget--; w.budget < 0 {
		return errDamaged
	}
	return nil
}

func (w *walker) walk(n uint32, depth int) error {
	if depth == maxDepth || w.spend() != nil {
		return errDamaged
	}
	if depth == 0 {
		w.leafDepth = -1
	} else if depth == w.leafDepth && w.skip != nil && w.skip(n) {
		return nil
	}
	if w.buffers[depth] == nil {
		w.buffers[depth] = make([]byte, w.usable)
	}
	p, err := w.page(n, w.buffers[depth])
	if err != nil {
		return err
	}
	if w.onPage(p); p.leaf {
		w.leafDepth = depth
	}
	room := len(p.data)
	for i := range p.cells {
		c, err := p.cell(i)
		if room -= len(c.local); room < 0 {
			return errDamaged // cells overlap, which would multiply the page
		}
		if err == nil && !p.leaf {
			err = w.walk(c.child, depth+1)
		}
		if err == nil && c.size > 0 {
			err = w.onCell(c)
		}
		if err != nil {
			return err
		}
	}
	if p.leaf {
		return nil
	}
	return w.walk(binary.BigEndian.Uint32(p.data[p.header+8:]), depth+1)
}

// spill reads the start of each of a cell's overflow pages into buf, and says how much of the payload the page holds.
func (w *walker) spill(c cell, buf []byte, visit func(n uint32, used int)) error {
	for n, left := c.overflow, c.size-len(c.local); left > 0; n = binary.BigEndian.Uint32(buf) {
		if err := errors.Join(w.spend(), w.read(n, buf)); err != nil {
			return err
		}
		used := min(left, w.usable-4)
		visit(n, used)
		left -= used
	}
	return nil
}

func uint16At(b []byte, at int) int { return int(binary.BigEndian.Uint16(b[at:])) }

// varint reads SQLite's big-endian integer of up to nine bytes, or as much of it as b has.
func varint(b []byte) (v uint64, rest []byte) {
	for i, c := range b {
		if i == 8 {
			return v<<8 | uint64(c), b[9:]
		}
		if v = v<<7 | uint64(c&0x7f); c < 0x80 {
			return v, b[i+1:]
		}
	}
	return v, nil
}
