package sqlschema

import (
	"slices"
	"strings"
)

// ImplyKeys adds the foreign keys to a table that the names in its side tables
// suggest, as memory_tags.memory_id does. Many programs declare none. A table of
// history may outlive its rows, so only vectors, relations and tags are taken.
func (db *Database) ImplyKeys(table string) {
	main := db.Table(table)
	if main.Key == "" {
		return
	}
	singular := strings.TrimSuffix(strings.Replace(strings.ToLower(main.Name), "ies", "y", 1), "s")
	ends := []string{"source_id", "target_id", "from_id", "to_id"}
	if db.Shows("entities|nodes:") {
		ends = nil // which relations join those
	}
	for _, side := range db.tables {
		isNamed := func(words ...string) bool {
			return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(side.Name), word) })
		}
		vectors, relations := isNamed("embedding", "vector"), isNamed("relation", "link", "edge")
		if side == main || side.module != "" || !vectors && !relations && !isNamed("tags") {
			continue
		}
		for _, column := range side.Columns {
			suggests := strings.HasSuffix("_"+column, "_"+singular+"_id") || relations && slices.Contains(ends, column)
			declared := slices.ContainsFunc(db.keys, func(k foreignKey) bool { return k.child == side.Name && slices.Contains(k.from, column) })
			if suggests && !declared {
				db.keys = append(db.keys, foreignKey{child: side.Name, parent: main.Name, from: []string{column}, to: []string{main.Key}, guessed: true})
			}
			if suggests && vectors {
				db.vectorKeys = append(db.vectorKeys, vectorKey{side, column})
			}
		}
	}
}

// vectorKey is the column by which an ordinary table of vectors names the rows of the main one.
type vectorKey struct {
	table  *Table
	column string
}

// unindexed looks for the rows that have no vector, unless none has.
func (k vectorKey) unindexed(main *Table, id, live string) search {
	entries := "SELECT " + Quote(k.column) + " FROM " + Quote(k.table.Name) + " WHERE " + Quote(k.column) + " IS NOT NULL"
	return search{Gap{Kind: Unindexed, Table: k.table.Name, Guessed: true},
		"SELECT " + main.nameOf(id) + " FROM " + Quote(main.Name) + " m WHERE " + live + " AND EXISTS (" + entries + ") AND m." + Quote(main.Key) + " NOT IN (" + entries + ")"}
}
