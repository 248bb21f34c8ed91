package sqlitefile

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"
)

// maxRebuilt bounds the characters that are rebuilt from one database.
const maxRebuilt = 32 << 20

// maxPasses bounds how often the pages of a file are read for its indexes.
const maxPasses = 16

// version is one column of a row as one segment of the index has it.
type version struct{ rowid, column, segment int64 }

// Rebuild hands yield the texts of an index's deleted and replaced rows, as the
// tokenizer folded them, with NUL for a character that is lost. FTS5 deletes by
// adding a marker, so each old posting still gives a trigram and its position.
func (db *DB) Rebuild(x Index, yield func(text string)) error {
	index := x.Name
	// Each index has pages of its own, which are read twice. Indexes that share theirs would multiply the work.
	if db.visited > maxPasses*db.pages {
		return errDamaged
	}
	// Without a content table the index is the only copy, and every row is rebuilt.
	var current rowSet
	if db.Has(index+"_content") && !x.freed {
		if err := db.Rows(index+"_content", nil, func(rowid int64, _ []Value) { current.set(rowid, true) }); err != nil {
			return err
		}
	}
	// A row that has a marker was replaced, or its rowid was used again.
	stale := false
	err := db.postings(x, func(p *posting) {
		if p.marker {
			current.set(p.rowid, false)
		}
		stale = stale || !current.has(p.rowid)
	})
	if err != nil || !stale {
		return err
	}
	texts := map[version][]rune{}
	err = db.postings(x, func(p *posting) {
		const longestTrigram = 1 + 3*utf8.UTFMax
		if current.has(p.rowid) || len(p.term) > longestTrigram {
			return
		}
		trigram := []rune(string(p.term[min(1, len(p.term)):]))
		p.positions(func(column int64, at int) {
			// What is carved may be another index's, or partly overwritten, and a position of that can be any number.
			const farthest = 1 << 16
			key := version{p.rowid, column, p.segment}
			if x.freed && (at > farthest || column > 64) {
				return
			}
			text := texts[key]
			if grow := at + len(trigram) - len(text); grow > 0 {
				if db.rebuilt += grow; db.rebuilt > maxRebuilt {
					return
				}
				text = append(text, make([]rune, grow)...)
				texts[key] = text
			}
			copy(text[at:], trigram)
		})
	})
	emit(texts, yield)
	if err == nil && db.rebuilt > maxRebuilt && x.freed {
		return ErrFreedParts
	} else if err == nil && db.rebuilt > maxRebuilt {
		return fmt.Errorf("its deleted rows exceed the limit of %d million characters", maxRebuilt>>20)
	}
	return err
}

// emit yields each version. A merge that is under way leaves a row's trigrams
// in two segments, so the gaps of a version are also filled from the next one.
func emit(texts map[version][]rune, yield func(string)) {
	keys := slices.SortedFunc(maps.Keys(texts), func(a, b version) int {
		return cmp.Or(cmp.Compare(a.rowid, b.rowid), cmp.Compare(a.column, b.column), cmp.Compare(a.segment, b.segment))
	})
	for i, key := range keys {
		text := texts[key]
		if i > 0 && keys[i-1].rowid == key.rowid && keys[i-1].column == key.column && slices.Contains(text, 0) {
			other := texts[keys[i-1]]
			for at := range min(len(text), len(other)) {
				text[at] = cmp.Or(text[at], other[at])
			}
		}
		yield(string(text))
	}
}

// rowSet is a set of rowids, quick for the small ones that SQLite assigns.
type rowSet struct {
	small []bool
	large map[int64]bool
}

func (s *rowSet) set(rowid int64, in bool) {
	const smallest = 1 << 24
	if rowid < 0 || rowid >= smallest {
		if s.large == nil {
			s.large = map[int64]bool{}
		}
		s.large[rowid] = in
		return
	}
	if grow := int(rowid) + 1 - len(s.small); grow > 0 {
		s.small = append(s.small, make([]bool, grow)...)
	}
	s.small[rowid] = in
}

func (s *rowSet) has(rowid int64) bool {
	if uint64(rowid) < uint64(len(s.small)) {
		return s.small[rowid]
	}
	return s.large[rowid]
}

// posting is the entry of one term for one row.
type posting struct {
	segment, rowid int64
	// term starts with a byte that names the index: '0' for the main one.
	term []byte
	// marker is set where the entry overrides those of older segments.
	marker bool
	list   []byte
}

func (p *posting) positions(visit func(column int64, at int)) {
	var column, at, v uint64
	for rest := p.list; len(rest) > 0; {
		const nextColumn = 1
		if v, rest = varint(rest); v == nextColumn {
			column, rest = varint(rest)
			at = 0
		} else if at += v - 2; at < maxRebuilt {
			visit(int64(column), int(at))
		}
	}
}

// postings visits every entry in the leaves of an index. The layout is that of SQLite's fts5_index.c.
func (db *DB) postings(x Index, visit func(*posting)) error {
	r := leafReader{visit: visit, rowsOnly: x.rowsOnly}
	var last int64
	read := func(id int64, data []byte) {
		if id != last+1 {
			r.segment, r.term, r.owed = id>>37, r.term[:0], 0
		}
		last = id
		r.leaf(data)
	}
	if x.freed {
		leaves, err := db.freedLeaves(x)
		for _, l := range leaves {
			read(l.id, l.data)
		}
		return err
	}
	return db.Rows(x.Table, []string{"block"}, func(id int64, v []Value) {
		// An id is a segment, six bits that are zero for a leaf, and a page number.
		if segment, notLeaf := id>>37, id>>31&0x3f; segment != 0 && notLeaf == 0 {
			read(id, v[0].Bytes)
		}
	})
}

// leafReader carries a posting from one leaf to the next.
type leafReader struct {
	posting
	visit func(*posting)
	// rowsOnly is set for an index without positions.
	rowsOnly bool
	// owed is how much of the position list lies on later leaves.
	owed  int
	carry []byte
}

func (r *leafReader) leaf(data []byte) {
	const header = 4
	if len(data) < header || uint16At(data, 2) > len(data) || uint16At(data, 2) < header {
		return
	}
	body, footer := data[:uint16At(data, 2)], data[uint16At(data, 2):]
	// nextTerm returns where the term after the one at offset starts.
	nextTerm := func(offset int) int {
		if len(footer) == 0 {
			return len(body)
		}
		var delta uint64
		delta, footer = varint(footer)
		return offset + int(min(delta, uint64(len(body)-offset)))
	}
	at := nextTerm(0)
	if r.owed > 0 {
		part := body[header:min(header+r.owed, len(body))]
		r.carry = append(r.carry, part...)
		if r.owed -= len(part); r.owed == 0 {
			r.list = r.carry
			r.deliver()
		}
	}
	if first := uint16At(data, 0); first >= header && first < at {
		r.doclist(body[first:at])
	}
	for first := true; at < len(body); first = false {
		end := nextTerm(at)
		var kept, added uint64
		rest := body[at:end]
		if !first {
			kept, rest = varint(rest)
		}
		if added, rest = varint(rest); kept > uint64(len(r.term)) || added > uint64(len(rest)) {
			return
		}
		r.term = append(r.term[:kept], rest[:added]...)
		r.doclist(rest[added:])
		at = end
	}
}

// doclist reads entries: the first has a rowid, and the others a difference.
func (r *leafReader) doclist(rest []byte) {
	r.rowid, r.owed = 0, 0
	for len(rest) > 0 {
		var delta, size uint64
		delta, rest = varint(rest)
		if r.rowid += int64(delta); r.rowsOnly {
			// One zero marks a delete, and two a row that was written again.
			zeros := len(rest) - len(bytes.TrimLeft(rest, "\x00"))
			r.marker, rest = zeros > 0, rest[zeros:]
			r.deliver()
			continue
		}
		size, rest = varint(rest)
		r.marker = size&1 != 0
		if size >>= 1; size > uint64(len(rest)) {
			r.carry, r.owed = append(r.carry[:0], rest...), int(min(size, maxRow))-len(rest)
			return
		}
		r.list, rest = rest[:size], rest[size:]
		r.deliver()
	}
}

func (r *leafReader) deliver() {
	if len(r.term) > 0 && r.term[0] == '0' {
		r.visit(&r.posting)
	}
}
