package sqlschema

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Gap is a row that lacks its counterpart in another table.
type Gap struct {
	Kind GapKind
	// Row names the row, and Table the other table.
	Row, Table string
	// Guessed is set where only names suggest that the two tables belong together.
	Guessed bool
}

// GapKind says what is missing.
type GapKind int

// The kinds.
const (
	// Orphan is a row whose foreign key leads to no row.
	Orphan GapKind = iota
	// OtherGroup is a row whose foreign key leads to one of another owner or project.
	OtherGroup
	// Unindexed is a row that a search or vector table lacks, and Leftover an entry there whose row is gone.
	Unindexed
	Leftover
	// Stale is a row whose words in a search table are not those of its text.
	Stale
)

// foreignKey joins columns of a child table to those of its parent.
type foreignKey struct {
	child, parent string
	from, to      []string
	guessed       bool
}

func (db *Database) loadKeys(ctx context.Context, t *Table) error {
	return db.Each(ctx, `SELECT seq, "table", "from", "to" FROM pragma_foreign_key_list(`+literal(t.Name)+") ORDER BY id, seq", func(row Row) error {
		if row.Text(0) == "0" {
			db.keys = append(db.keys, foreignKey{child: t.Name, parent: row.Text(1)})
		}
		key := &db.keys[len(db.keys)-1]
		key.from, key.to = append(key.from, row.Text(2)), append(key.to, row.Text(3))
		return nil
	})
}

// Refer adds a foreign key that a program keeps to without declaring it.
func (db *Database) Refer(child, from, parent, to string) {
	if db.Shows(child + ": " + from) {
		db.keys = append(db.keys, foreignKey{child: child, parent: parent, from: []string{from}, to: []string{to}})
	}
}

// search is a query for the rows of one kind of gap.
type search struct {
	gap   Gap
	query string
}

// Gaps visits what is out of step between a table and the others, and returns the kind
// of each comparison that it made. The column id names its rows, and live, if set, is the
// condition on a row m that it belongs in the side tables.
func (db *Database) Gaps(ctx context.Context, table, id, live string, visit func(Gap) error) (compared []GapKind, err error) {
	t := db.Table(table)
	searches := db.keySearches(t, id)
	for _, side := range db.tables {
		if db.mainOf(side) != t {
			continue
		}
		searches = slices.Concat(searches, db.sideSearches(t, side, id, cmp.Or(live, "1")), db.staleCopies(t, side, id))
		if err := db.staleWords(ctx, t, side, id, visit); err != nil {
			return nil, err
		}
	}
	for _, key := range db.vectorKeys {
		searches = append(searches, key.unindexed(t, id, cmp.Or(live, "1")))
	}
	for _, s := range searches {
		if err := db.Each(ctx, s.query, func(row Row) error {
			s.gap.Row = row.Text(0)
			return visit(s.gap)
		}); err != nil {
			return nil, err
		}
		compared = append(compared, s.gap.Kind)
	}
	return compared, nil
}

// nameOf returns the expression that names a row m.
func (t *Table) nameOf(id string) string {
	switch {
	case id != "":
		return "m." + Quote(id)
	case t.Key != "":
		return literal(t.Name+" ") + " || m." + Quote(t.Key)
	case t.hasRowID:
		return literal(t.Name+" row ") + " || m.rowid"
	}
	return literal(t.Name)
}

func (db *Database) keySearches(t *Table, id string) (searches []search) {
	for _, key := range db.keys {
		child, parent := db.Table(key.child), db.Table(key.parent)
		if child != t && parent != t || parent == nil {
			continue
		}
		name := child.nameOf("")
		if child == t {
			name = child.nameOf(id)
		}
		var own, theirs, set []string
		for i, from := range key.from {
			to := cmp.Or(key.to[i], parent.Key)
			if !slices.ContainsFunc(parent.Columns, func(c string) bool { return strings.EqualFold(c, to) }) {
				own = nil // a key that SQLite itself could not enforce
				break
			}
			own, theirs, set = append(own, "m."+Quote(from)), append(theirs, "p."+Quote(to)), append(set, "m."+Quote(from)+" IS NOT NULL")
		}
		if own == nil {
			continue
		}
		join := fmt.Sprintf("%s p ON (%s) = (%s)", Quote(parent.Name), strings.Join(own, ", "), strings.Join(theirs, ", "))
		from := "SELECT " + name + " FROM " + Quote(child.Name) + " m "
		searches = append(searches, search{Gap{Kind: Orphan, Table: parent.Name, Guessed: key.guessed}, from + "LEFT JOIN " + join + " WHERE " + theirs[0] + " IS NULL AND " + strings.Join(set, " AND ")})
		for _, group := range []string{"tenant_id", "user_id", "owner_id", "group_id", "project"} {
			if child.Has(group) && parent.Has(group) && child != parent {
				searches = append(searches, search{Gap{Kind: OtherGroup, Table: parent.Name, Guessed: key.guessed}, from + "JOIN " + join + " WHERE m." + group + " != p." + group})
				break
			}
		}
	}
	return searches
}

// argument returns the value of an option of a virtual table.
func (t *Table) argument(name string) (value string, set bool) {
	for argument := range strings.SplitSeq(strings.TrimSuffix(t.arguments, ")"), ",") {
		if value, set = strings.CutPrefix(argument, name+"="); set {
			return strings.Trim(value, "'\"`[]"), true
		}
	}
	return "", false
}

// mainOf returns the table that a search or vector table serves: the one that it names
// as its content, or else the one whose name its own starts or ends with, as memory_embeddings serves memories.
func (db *Database) mainOf(side *Table) (main *Table) {
	if !slices.Contains([]string{"fts5", "fts4", "vec0"}, side.module) {
		return nil
	}
	if content, _ := side.argument("content"); content != "" {
		return db.Table(content)
	}
	words := strings.Split(strings.ToLower(side.Name), "_")
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains([]string{"fts", "fts5", "vec", "vss", "vector", "vectors", "embeddings", "search", "fulltext", "index"}, word)
	})
	stem := strings.Join(words, "_")
	for _, name := range []string{strings.TrimSuffix(strings.TrimSuffix(side.Name, "_vec"), "_fts"), stem, stem + "s", strings.TrimSuffix(stem, "y") + "ies"} {
		if t := db.Table(name); main == nil && t != nil && t.module == "" {
			main = t
		}
	}
	return main
}

// entries returns the query of the keys that a side table really holds, and the expression of the
// same key in a row m of its main table. Asking an FTS5 table itself would only read the main one.
func (db *Database) entries(main, side *Table) (query, key string) {
	shadow := func(suffix string) string { return Quote(side.Name + "_" + suffix) }
	key = "m.rowid"
	if column, set := side.argument("content_rowid"); set {
		key = "m." + Quote(column)
	}
	_, external := side.argument("content")
	switch shared := slices.IndexFunc(side.Columns, func(c string) bool { return c == main.Key || strings.HasSuffix(c, "_id") && !main.Has(c) }); {
	case side.module == "vec0" && !db.Shows(side.Name+"_rowids: rowid id"):
	case side.module == "vec0" && strings.Contains(side.arguments, "textprimarykey") && main.Key != "":
		return "SELECT id AS k FROM " + shadow("rowids"), "m." + Quote(main.Key)
	case side.module == "vec0" && main.hasRowID:
		return "SELECT rowid AS k FROM " + shadow("rowids"), key
	case side.module == "fts5" && !external && shared >= 0 && main.Key != "" && db.Table(side.Name+"_content") != nil:
		return "SELECT c" + strconv.Itoa(shared) + " AS k FROM " + shadow("content"), "m." + Quote(main.Key)
	case db.Table(side.Name+"_docsize") != nil && main.hasRowID:
		return "SELECT rowid AS k FROM " + shadow("docsize"), key
	}
	return "", ""
}

func (db *Database) sideSearches(main, side *Table, id, live string) []search {
	entries, key := db.entries(main, side)
	if entries == "" {
		return nil
	}
	entries, rows := "SELECT k FROM ("+entries+") WHERE k IS NOT NULL", " FROM "+Quote(main.Name)+" m WHERE "
	return []search{
		{Gap{Kind: Unindexed, Table: side.Name}, "SELECT " + main.nameOf(id) + rows + live + " AND " + key + " NOT IN (" + entries + ")"},
		{Gap{Kind: Leftover, Table: side.Name}, entries + " AND k NOT IN (SELECT " + key + rows + key + " IS NOT NULL)"},
	}
}
