// Package sqlschema reads the tables of a SQLite database that nobody has
// described: their columns, their rows, and whether their side tables are in step.
package sqlschema

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
)

// Database is an open copy, with its tables.
type Database struct {
	*sqlitecopy.DB
	tables     []*Table
	keys       []foreignKey
	vectorKeys []vectorKey
}

// Table is a table that can be read without an extension, or a virtual one.
type Table struct {
	Name    string
	Columns []string
	// Key is the column of the primary key, if that is a single one.
	Key string
	// module is that of a virtual table, such as "fts5", and arguments what it was created with; both in lower case.
	module, arguments string
	hasRowID          bool
}

// Open copies the named database and lists its tables.
func Open(ctx context.Context, fsys fs.FS, name string) (*Database, error) {
	copied, err := sqlitecopy.Open(ctx, fsys, name)
	if err != nil {
		return nil, err
	}
	db := &Database{DB: copied}
	if err := db.load(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("a damaged SQLite database: %w", err), db.Close())
	}
	return db, nil
}

func (db *Database) load(ctx context.Context) error {
	err := db.Each(ctx, `SELECT name, lower(coalesce(sql, '')) FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite\_%' ESCAPE '\'`, func(row Row) error {
		t, created := &Table{Name: row.Text(0)}, strings.Join(strings.Fields(row.Text(1)), " ")
		if _, using, found := strings.Cut(created, " using "); found && strings.HasPrefix(created, "create virtual") {
			t.module, t.arguments, _ = strings.Cut(strings.ReplaceAll(using, " ", ""), "(")
		}
		t.hasRowID = !strings.Contains(created[strings.LastIndexByte(created, ')')+1:], "without rowid")
		db.tables = append(db.tables, t)
		return nil
	})
	for _, t := range db.tables {
		if err == nil && (t.module == "" || t.module == "fts5") {
			err = db.loadColumns(ctx, t)
		}
	}
	return err
}

func (db *Database) loadColumns(ctx context.Context, t *Table) error {
	var keys []string
	err := db.Each(ctx, "SELECT name, pk FROM pragma_table_info("+literal(t.Name)+")", func(row Row) error {
		if t.Columns = append(t.Columns, row.Text(0)); row.Text(1) != "0" {
			keys = append(keys, row.Text(0))
		}
		return nil
	})
	if len(keys) == 1 {
		t.Key = keys[0]
	}
	if t.module != "" && !IsDamage(err) {
		return ctx.Err() // a search table whose tokenizer is missing here has no columns to show
	}
	return errors.Join(err, db.loadKeys(ctx, t))
}

// Table returns the table of this name, in any letter case, or nil.
func (db *Database) Table(name string) *Table {
	if i := slices.IndexFunc(db.tables, func(t *Table) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
		return db.tables[i]
	}
	return nil
}

// Shows reports whether the database has a table with some columns, written "table: column column".
// Names that a table has in different versions are divided by bars.
func (db *Database) Shows(sign string) bool {
	names, columns, _ := strings.Cut(sign, ":")
	return slices.ContainsFunc(strings.Split(names, "|"), func(name string) bool {
		t := db.Table(name)
		return t != nil && !slices.ContainsFunc(strings.Fields(columns), func(column string) bool { return !t.Has(column) })
	})
}

// Ordinary names the tables that hold the program's own data. A search table
// does only where no ordinary table has the same column of text.
func (db *Database) Ordinary() (names []string) {
	for _, t := range db.tables {
		isShadow := slices.ContainsFunc(db.tables, func(v *Table) bool {
			suffix, found := strings.CutPrefix(t.Name, v.Name+"_")
			return found && v.module != "" && slices.Contains(shadowSuffixes, strings.TrimRight(suffix, "0123456789"))
		})
		if !isShadow && len(t.Columns) > 0 && (t.module == "" || db.mainOf(t) == nil) {
			names = append(names, t.Name)
		}
	}
	return names
}

var shadowSuffixes = strings.Fields("data idx content docsize config segments segdir stat info chunks rowids vector_chunks metadatachunks metadatatext auxiliary")

// Has reports whether the table has the column.
func (t *Table) Has(column string) bool { return slices.Contains(t.Columns, column) }

// SelectAll returns the query of all columns. As expressions they have no declared
// type, which keeps the driver from rewriting the texts that it takes for times.
func (t *Table) SelectAll() string {
	var columns []string
	for _, column := range t.Columns {
		columns = append(columns, "+"+Quote(column)+" AS "+Quote(column))
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM " + Quote(t.Name)
}

// Quote spells a name for a statement.
func Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// Row is one result. It is valid only during the call that delivers it, but a BLOB in it may be kept.
type Row struct {
	Columns []string
	// Values holds what the driver gives: nil, int64, float64, string or []byte.
	Values []any
}

// Text returns a value as text, and NULL as none.
func (r Row) Text(i int) string {
	switch v := r.Values[i].(type) {
	case nil:
		return ""
	case []byte:
		return string(v)
	default:
		return fmt.Sprint(v)
	}
}

// Each visits the results of a query.
func (db *Database) Each(ctx context.Context, query string, visit func(Row) error) error {
	return each(ctx, db, query, visit)
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func each(ctx context.Context, db querier, query string, visit func(Row) error) error {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	var row Row
	if row.Columns, err = rows.Columns(); err != nil {
		return err
	}
	row.Values = make([]any, len(row.Columns))
	into := make([]any, len(row.Columns))
	for i := range into {
		into[i] = &row.Values[i]
	}
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// EndsWithinPage reports whether the file was cut short. SQLite notices a missing page, but fills up a part of one with zeros.
func (db *Database) EndsWithinPage(ctx context.Context) (bool, error) {
	info, err := os.Stat(db.Path)
	if err != nil {
		return false, err
	}
	var size int64
	err = db.QueryRowContext(ctx, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").Scan(&size)
	return info.Size() < size, err
}

// IsDamage reports whether an error says that the file is corrupt.
func IsDamage(err error) bool {
	failed, ok := errors.AsType[*sqlite.Error](err)
	return ok && failed.Code()&0xFF == sqlite3.SQLITE_CORRUPT
}
