package sqlitefile

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// Index is a full-text index: a virtual table of FTS3, FTS4 or FTS5.
type Index struct {
	// Name is the virtual table's, and Table that of the one which holds the terms.
	Name, Table string
	// Trigrams says that the terms are all runs of three characters, and Stemmed that they are words without their endings.
	// Custom is set for a tokenizer that is not SQLite's own.
	Trigrams, Stemmed, Custom bool
	// Rebuildable says that [DB.Rebuild] can give its texts back.
	Rebuildable bool
	// Contentless says that no table has its texts, so that it cannot be built again.
	Contentless bool

	// content is the table that has its texts, if that is not its own, and contentKey the column that numbers them.
	content, contentKey string

	fts5, rowsOnly, descending, freed bool
}

// Indexes lists the full-text indexes.
func (db *DB) Indexes() (indexes []Index) {
	for _, o := range db.objects {
		if o.root != 0 {
			continue
		}
		// Options may be written with or without quotes and spaces.
		sql := " " + strings.Join(strings.FieldsFunc(strings.ToLower(o.sql), func(r rune) bool { return strings.ContainsRune(" \t\r\n'\"`[](),=", r) }), " ") + " "
		has := func(words string) bool { return strings.Contains(sql, " "+words+" ") }
		x := Index{Name: o.name, fts5: has("using fts5"), rowsOnly: has("detail none"), descending: has("order desc")}
		x.Trigrams, x.Stemmed = has("tokenize trigram"), has("tokenize porter")
		x.Custom = has("tokenize") && !x.Trigrams && !x.Stemmed && !has("tokenize unicode61") && !has("tokenize ascii") && (x.fts5 || !has("tokenize simple"))
		x.Rebuildable = x.Trigrams && !x.rowsOnly && !has("detail column") && !has("detail columns")
		options := fullTextOptions(o.sql)
		content, isElsewhere := options["content"]
		x.Contentless, x.content, x.contentKey = isElsewhere && content == "", content, strings.ToLower(options["content_rowid"])
		switch {
		case x.fts5 && db.Has(o.name+"_data", "block"):
			x.Table = o.name + "_data"
		case (has("using fts3") || has("using fts4")) && db.Has(o.name+"_segdir", "root"):
			x.Table = o.name + "_segdir"
		default:
			continue
		}
		indexes = append(indexes, x)
	}
	return indexes
}

// fullTextOptions returns those of the statement that made an index.
func fullTextOptions(sql string) map[string]string {
	options := map[string]string{}
	for _, definition := range definitions(sql) {
		if name, value, isOption := strings.Cut(definition, "="); isOption {
			options[strings.ToLower(strings.TrimSpace(name))] = strings.Trim(strings.TrimSpace(value), quotes)
		}
	}
	return options
}

// contentRows returns the rows of the table that has the index's texts, or nil if it has no such table apart from its own.
func (db *DB) contentRows(x Index) (*rowSet, error) {
	var key []string
	if x.contentKey != "" && x.contentKey != "rowid" {
		key = []string{x.contentKey}
	}
	if !db.Has(x.content, key...) {
		return nil, nil
	}
	rows := new(rowSet)
	return rows, db.Rows(x.content, key, func(rowid int64, v []Value) {
		if len(v) > 0 && v[0].Int != 0 {
			rowid = v[0].Int
		}
		rows.set(rowid, true)
	})
}

// Terms visits the terms of the rows that the database itself no longer vouches for. deleted is set where the index
// shows that the row was deleted or replaced. It is not for a live row of an index that keeps no content, and may have outlived it.
func (db *DB) Terms(x Index, visit func(term []byte, rowid int64, deleted bool)) error {
	// Each index has pages of its own. Indexes that share theirs would multiply the work.
	if db.visited > maxPasses*db.pages {
		return errDamaged
	}
	if x.freed && !x.fts5 {
		if db.hasUsedFreePages() {
			return ErrFreedParts
		}
		return nil
	}
	var current rowSet
	rows, hasContent := x.Name+"_docsize", db.Has(x.Name+"_content")
	if hasContent {
		rows = x.Name + "_content"
	}
	listed := db.Has(rows)
	if listed {
		if err := db.Rows(rows, nil, func(rowid int64, _ []Value) { current.set(rowid, true) }); err != nil {
			return err
		}
	}
	// An index is not told of a delete in another table, unless a trigger or the application does so.
	content, err := db.contentRows(x)
	if err != nil {
		return err
	}
	each := func(term []byte, rowid int64, marker bool) {
		if deleted := marker || listed && !current.has(rowid) || content != nil && !content.has(rowid); deleted || !hasContent || x.freed {
			visit(term, rowid, deleted)
		}
	}
	if x.fts5 {
		return db.postings(x, func(p *posting) { each(p.term[1:], p.rowid, p.marker) })
	}
	// The root of a small segment is its only leaf.
	leaf := func(_ int64, v []Value) { fts3Leaf(v[0].Bytes, x.descending, each) }
	if err := db.Rows(x.Table, []string{"root"}, leaf); err != nil {
		return err
	}
	return db.Rows(x.Name+"_segments", []string{"block"}, leaf)
}

// fts3Leaf visits the entries of a node of FTS3 or FTS4, if it is a leaf. An entry without positions marks a delete.
// The layout is that of SQLite's fts3.c.
func fts3Leaf(node []byte, descending bool, visit func(term []byte, rowid int64, marker bool)) {
	number := func(b *[]byte) uint64 {
		n, size := binary.Uvarint(*b)
		if size <= 0 {
			size = len(*b)
		}
		*b = (*b)[size:]
		return n
	}
	take := func() (taken []byte) {
		n := min(number(&node), uint64(len(node)))
		taken, node = node[:n], node[n:]
		return taken
	}
	// A leaf's height is zero, which reads as the first term having nothing in common with one before it.
	var term []byte
	for len(node) > 0 {
		kept := number(&node)
		if kept > uint64(len(term)) {
			return
		}
		term = append(term[:kept], take()...)
		var rowid int64
		for list, first := take(), true; len(list) > 0; first = false {
			if delta := int64(number(&list)); descending && !first {
				rowid -= delta
			} else {
				rowid += delta
			}
			positions, rest, _ := bytes.Cut(list, []byte{0})
			visit(term, rowid, len(positions) == 0)
			list = rest
		}
	}
}
