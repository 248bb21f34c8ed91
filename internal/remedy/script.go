// Package remedy writes the shell script with which an operator removes what an audit found.
package remedy

import (
	"bytes"
	_ "embed" // for the script's text
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"text/template"
	"unicode"
	"unicode/utf8"
)

// Script is what to do. It holds ids and names of files and tables, and no memory.
type Script struct {
	// Owners are the ids of the person, as far as they are known.
	Owners []string
	// Stores are the script's arguments.
	Stores []*Store
	// Postgres says that the statements for such a server are printed.
	Postgres bool
	// Manual is what needs a human, and Reminders what follows from the script's own work.
	Manual, Reminders []string
}

// Store is a folder, or a lone file, that the audit was given.
type Store struct {
	// Shown is its path as the report shows it, and Number its place among the arguments, from one.
	Shown  string
	Number int
	// Databases are to be compacted, and Leftovers removed.
	Databases []*Database
	Leftovers []File
}

// File is a file of a store. Name is empty where the store is that file.
type File struct {
	Store *Store
	Name  string
}

// Database is a SQLite file.
type Database struct {
	File
	Tables []*Table
	// Indexes names the full-text indexes, which keep the words of deleted rows.
	Indexes []string
}

// Table is a table from which rows are deleted.
type Table struct {
	Database *Database
	Name     string
	// Columns must be there, or the store has another shape.
	Columns []string
	// Owned, if set, is a condition on the owner :id. In a history, Memories are the tables that know the owner.
	Owned    string
	Memories []*Table
	// Doomed lists the values of the column Key whose rows go, and Spared those whose rows stay whoever owns them.
	Key            string
	Doomed, Spared []string
}

//go:embed script.sh.tmpl
var source string

// WriteTo writes the script.
func (s *Script) WriteTo(w io.Writer) (int64, error) {
	t, err := template.New("").Funcs(template.FuncMap{
		"shell": shell, "literal": literal, "name": name, "comment": comment, "literals": literals, "postgres": postgres,
	}).Parse(source)
	if err != nil {
		return 0, err
	}
	var script bytes.Buffer
	if err := t.Execute(&script, s); err != nil {
		return 0, err
	}
	return script.WriteTo(w)
}

// Deletions returns the tables in the order of their deletes. A history comes
// first, since only the memories that are still there say whose its rows are.
func (s *Script) Deletions() []*Table {
	var histories, others []*Table
	for _, store := range s.Stores {
		for _, db := range store.Databases {
			for _, t := range db.Tables {
				if len(t.Memories) > 0 {
					histories = append(histories, t)
				} else {
					others = append(others, t)
				}
			}
		}
	}
	return append(histories, others...)
}

// Word returns the file's path as one word of the shell.
func (f File) Word() string {
	word := `"$store` + strconv.Itoa(f.Store.Number) + `"`
	if f.Name != "" {
		word += shell("/" + f.Name)
	}
	return word
}

// Beside returns the store's own file, of which a leftover is a copy: <name>.<random>.tmp.
func (f File) Beside() File {
	stem := strings.TrimSuffix(f.Name, ".tmp")
	return File{f.Store, strings.TrimSuffix(stem, path.Ext(stem))}
}

// Probe returns a query that fails unless the table has its columns.
func (t *Table) Probe() string {
	columns := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		columns[i] = "t." + name(column) // without the table, SQLite takes an unknown name for a text
	}
	return "SELECT " + strings.Join(columns, ", ") + " FROM " + name(t.Name) + " AS t LIMIT 0"
}

// Of returns the condition for the rows of an owner.
func (t *Table) Of(owner string) string {
	condition := strings.ReplaceAll(t.Owned, ":id", literal(owner))
	if len(t.Spared) == 0 {
		return condition
	}
	return fmt.Sprintf("(%s) AND %s NOT IN (%s)", condition, name(t.Key), literals(t.Spared))
}

func shell(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// literal quotes a text for SQL. One that could start a line of its own, or that a terminal would obey, is written in hexadecimal.
func literal(text string) string {
	if !IsPlain(text) {
		return fmt.Sprintf("CAST(X'%x' AS TEXT)", text)
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}

// postgres is literal for PostgreSQL, where a backslash means what a setting says.
func postgres(text string) string {
	if !IsPlain(text) || strings.Contains(text, `\`) {
		return fmt.Sprintf("convert_from(decode('%x', 'hex'), 'UTF8')", text)
	}
	return literal(text)
}

func literals(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = literal(text)
	}
	return "\n  " + strings.Join(quoted, ",\n  ")
}

// IsPlain reports whether a text can stand within one line of the script. The names of tables and columns must.
func IsPlain(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

func name(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

func comment(text string) string {
	if IsPlain(text) {
		return text
	}
	return strconv.Quote(text)
}
