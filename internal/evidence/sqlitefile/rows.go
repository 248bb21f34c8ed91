package sqlitefile

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// Value is one column of a row. A null, or a real number, is the zero Value.
type Value struct {
	Int int64
	// Bytes is a text in UTF-8, or a blob. It is valid only during the call that delivers it.
	Bytes []byte
}

// String returns a copy of a text.
func (v Value) String() string { return string(v.Bytes) }

// Has reports whether the database has the table, with all of the columns.
func (db *DB) Has(table string, columns ...string) bool {
	_, _, ok := db.find(table, columns)
	return ok
}

// find returns a table's root page and the positions of columns in its rows.
func (db *DB) find(table string, columns []string) (root uint32, positions []int, ok bool) {
	o, ok := db.named[table]
	if !ok {
		return 0, nil, false
	}
	declared := columnNames(o.sql)
	for _, column := range columns {
		positions = append(positions, slices.Index(declared, column))
	}
	return o.root, positions, !slices.Contains(positions, -1)
}

// quotes are those in which SQLite takes a name.
const quotes = "\"'`[]"

// columnNames returns the first word of each definition in a CREATE TABLE statement.
func columnNames(sql string) (names []string) {
	for _, definition := range definitions(sql) {
		names = append(names, strings.ToLower(strings.Trim(strings.Fields(definition)[0], quotes)))
	}
	return names
}

// definitions returns what the commas part within the brackets of a CREATE statement.
func definitions(sql string) (all []string) {
	depth, start := 0, 0
	for i, c := range sql {
		if depth == 1 && (c == ',' || c == ')') {
			if definition := strings.TrimSpace(sql[start:i]); definition != "" {
				all = append(all, definition)
			}
			start = i + 1
		}
		switch c {
		case '(':
			if depth++; depth == 1 {
				start = i + 1
			}
		case ')':
			depth--
		}
	}
	return all
}

// Rows hands yield the named columns of each live row of a table, in rowid
// order. A column that is the rowid's alias reads as null.
func (db *DB) Rows(table string, columns []string, yield func(rowid int64, values []Value)) error {
	root, positions, ok := db.find(table, columns)
	if !ok {
		return fmt.Errorf("the database has no table %s with the columns %v", table, columns)
	}
	return db.records(root, positions, yield)
}

// Keys hands yield each value of a text column. Where that is the table's first
// and its primary key, it reads only the key's index, which is far smaller.
func (db *DB) Keys(table, column string, yield func(string)) error {
	each := func(_ int64, v []Value) { yield(v[0].String()) }
	root, _, indexed := db.find("sqlite_autoindex_"+table+"_1", nil)
	declaresKey := func(o object) bool {
		_, definitions, _ := strings.Cut(o.sql, "(")
		return o.name == table && strings.HasPrefix(strings.TrimSpace(definitions), column+" TEXT PRIMARY KEY")
	}
	if indexed && slices.ContainsFunc(db.objects, declaresKey) {
		return db.records(root, []int{0}, each)
	}
	return db.Rows(table, []string{column}, each)
}

func (db *DB) records(root uint32, positions []int, yield func(rowid int64, values []Value)) error {
	var payload []byte
	values, buf := make([]Value, len(positions)), make([]byte, db.usable)
	w := db.walker()
	w.onCell = func(c cell) error {
		if len(positions) == 0 || db.decodeRecord(c.local, positions, values) == nil {
			yield(c.rowid, values)
			return nil
		}
		if c.size > maxRow {
			return fmt.Errorf("a row is larger than the limit of %d MiB", maxRow>>20)
		}
		payload = append(payload[:0], c.local...)
		if err := w.spill(c, buf, func(_ uint32, used int) { payload = append(payload, buf[4:4+used]...) }); err != nil {
			return err
		}
		if err := db.decodeRecord(payload, positions, values); err != nil {
			return err
		}
		yield(c.rowid, values)
		return nil
	}
	return w.walk(root, 0)
}

// decodeRecord fills values with the fields of a record that stand at positions.
func (db *DB) decodeRecord(record []byte, positions []int, values []Value) error {
	clear(values)
	headerEnd, rest := varint(record)
	start := len(record) - len(rest)
	if headerEnd > uint64(len(record)) || int(headerEnd) < start {
		return errDamaged
	}
	types, body := record[start:headerEnd], record[headerEnd:]
	for position, last := 0, slices.Max(positions); len(types) > 0 && position <= last; position++ {
		var serial, size uint64
		if serial, types = varint(types); serial >= 12 {
			size = (serial - 12) / 2
		} else {
			size = [12]uint64{0, 1, 2, 3, 4, 6, 8, 8}[serial]
		}
		if size > uint64(len(body)) {
			return errDamaged
		}
		if i := slices.Index(positions, position); i >= 0 {
			if values[i] = decodeValue(serial, body[:size]); db.wide != nil && serial > 12 && serial%2 == 1 {
				units := make([]uint16, size/2)
				_, _ = binary.Decode(body, db.wide, units) // body is long enough
				values[i].Bytes = []byte(string(utf16.Decode(units)))
			}
		}
		body = body[size:]
	}
	return nil
}

func decodeValue(serial uint64, field []byte) (v Value) {
	switch {
	case serial >= 12:
		v.Bytes = field
	case serial == 9:
		v.Int = 1
	case serial >= 1 && serial <= 6:
		v.Int = int64(int8(field[0]))
		for _, c := range field[1:] {
			v.Int = v.Int<<8 | int64(c)
		}
	}
	return v
}

// Declares reports whether the statement that made one of the tables has all of the words, which are in lower case.
func (db *DB) Declares(words ...string) bool {
	return slices.ContainsFunc(db.objects, func(o object) bool {
		sql := strings.ToLower(o.sql)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(sql, word) })
	})
}
