package sqlitefile

import (
	"slices"
	"strings"
)

// Table is an ordinary table.
type Table struct {
	Name string
	// Columns are in lower case, and in the order in which [DB.Rows] takes them.
	Columns []string
	// WithoutRowID says that the rows have no number, and their key's columns first.
	WithoutRowID bool
}

// Tables lists the tables that have rows of their own, leaving out SQLite's.
func (db *DB) Tables() (tables []Table) {
	for _, o := range db.objects {
		sql := strings.ToUpper(o.sql)
		if o.root == 0 || !strings.HasPrefix(sql, "CREATE TABLE") || strings.HasPrefix(o.name, "sqlite_") {
			continue
		}
		columns := slices.DeleteFunc(columnNames(o.sql), func(word string) bool {
			word, _, _ = strings.Cut(word, "(")
			return slices.Contains([]string{"primary", "unique", "check", "foreign", "constraint"}, word)
		})
		tables = append(tables, Table{o.name, columns, strings.Contains(sql[max(strings.LastIndexByte(sql, ')'), 0):], "ROWID")})
	}
	return tables
}
