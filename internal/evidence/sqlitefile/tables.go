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
	// Index is the full-text index whose texts the table keeps, if any, and IndexColumns what that calls the Columns.
	Index        string
	IndexColumns []string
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
		table := Table{Name: o.name, Columns: columns, WithoutRowID: strings.Contains(sql[max(strings.LastIndexByte(sql, ')'), 0):], "ROWID")}
		if index, isContent := strings.CutSuffix(o.name, "_content"); isContent {
			if declared := db.indexColumns(index); len(declared)+1 == len(columns) {
				table.Index, table.IndexColumns = index, append([]string{"rowid"}, declared...)
			}
		}
		tables = append(tables, table)
	}
	return tables
}

// indexColumns returns those of the full-text index with a name, if there is one.
func (db *DB) indexColumns(name string) (columns []string) {
	for _, o := range db.objects {
		if o.name != name || o.root != 0 || !strings.Contains(strings.ToLower(o.sql), "fts") {
			continue
		}
		all := definitions(o.sql)
		for i, column := range columnNames(o.sql) {
			if !strings.Contains(all[i], "=") && column != "tokenize" {
				columns = append(columns, column)
			}
		}
	}
	return columns
}
