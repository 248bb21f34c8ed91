package stores

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// ownedTables reads any SQLite table that says whose its rows are: an application's own, or LangGraph's checkpoints.
var ownedTables = system{read: func(s *Stores) reader { return reader{database: s.inspectTables} }}

// Table is a table of a SQLite database whose rows can be picked by their owner or their memory.
type Table struct {
	Path, Name string
	// Index, if set, is the full-text index whose texts it keeps. SQL must name that instead, and the columns here are its.
	Index string
	// Columns are those that the conditions below use.
	Columns []string
	// Owned is an SQL condition for the rows of the owner whose id stands in place of each :id.
	Owned string
	// Key is the column that has each row's id, or its memory's.
	Key string
	// Memories is set for a table that has no owners. It is those whose Key this one's refers to.
	Memories []*Table
	// Primary says that each row is a memory. The rows of other tables may be copies of one.
	Primary bool
	// Sources says that each row is a message from which memories were drawn.
	Sources bool
}

// Row is the place of a live record.
type Row struct {
	// Table is nil for a record that is not known to lie in one.
	Table  *Table
	Number int64
	// Key is the value of the table's Key, and Links names the memories that the row was made from.
	Key   string
	Links []string
	// Scopes are the ids other than its owner's under which it is filed, such as a thread's.
	Scopes []string
}

var (
	// ownerKeys name a person, as a column or in a column's JSON. Columns are compared in lower case.
	ownerKeys = []string{"user_id", "userId", "owner_id", "owner", "subject_id", "customer_id", "user"}
	// scopeColumns may name a person, or something else. namespaceColumns join several such labels.
	scopeColumns     = []string{"thread_id", "session_id", "subject", "tenant_id", "tenant"}
	namespaceColumns = map[string]string{"prefix": ".", "namespace_path": ":", "namespace": "/"}
	jsonColumns      = []string{"metadata", "payload", "meta", "data"}
)

// ownedTable says which columns of a table have which meaning. Positions are -1 where it has none.
type ownedTable struct {
	*Table
	// stored has what the file calls the columns.
	columns, stored  []string
	owner, json, key int
	scopes           []int
}

// IsChroma reports whether a database is Chroma's, whose tables must agree with its other files.
func IsChroma(db *sqlitefile.DB) bool { return db.Has(logTable) }

func (s *Stores) inspectTables(f file, db *sqlitefile.DB) error {
	if IsChroma(db) {
		return nil
	}
	var tables []ownedTable
	for _, table := range db.Tables() {
		claimed := slices.ContainsFunc(s.Tables, func(t *Table) bool { return t.Path == f.path && t.Name == table.Name })
		if t := describeTable(f, table); t.Owned != "" && !claimed && !table.WithoutRowID && table.Name != "memory_migrations" {
			tables = append(tables, t)
		}
	}
	// A thread's writes belong to the user that its checkpoints name. They come first, to be deleted while that is still known.
	checkpoints := slices.IndexFunc(tables, func(t ownedTable) bool { return t.Name == "checkpoints" && t.json >= 0 && len(t.scopes) > 0 })
	for i, t := range tables {
		if checkpoints >= 0 && t.Name == "writes" && slices.Contains(t.columns, "thread_id") {
			t.Owned += ` OR "thread_id" IN (SELECT "thread_id" FROM "checkpoints" WHERE ` + tables[checkpoints].Owned + ")"
		}
		if i != checkpoints {
			s.Tables = append(s.Tables, t.Table)
		}
	}
	if checkpoints >= 0 {
		s.Tables = append(s.Tables, tables[checkpoints].Table)
		tables[0], tables[checkpoints] = tables[checkpoints], tables[0]
	}
	if len(tables) == 0 {
		return nil
	}
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		users := map[string]string{} // by thread
		for _, t := range tables {
			if err := t.read(db, users, yield); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}

func describeTable(f file, table sqlitefile.Table) ownedTable {
	stored := table.Columns
	if table.Index != "" {
		table.Columns = table.IndexColumns
	}
	position := func(names ...string) int {
		for _, name := range names {
			if i := slices.Index(table.Columns, strings.ToLower(name)); i >= 0 {
				return i
			}
		}
		return -1
	}
	t := ownedTable{
		Table: &Table{Path: f.path, Name: table.Name, Index: table.Index}, columns: table.Columns, stored: stored,
		owner: position(ownerKeys...), json: position(jsonColumns...), key: position("id", "memory_id", "key"),
	}
	var conditions []string
	use := func(i int, condition string) {
		t.Columns = append(t.Columns, table.Columns[i])
		conditions = append(conditions, strings.ReplaceAll(condition, "COLUMN", `"`+table.Columns[i]+`"`))
	}
	if t.key >= 0 {
		t.Key, t.Columns = table.Columns[t.key], []string{table.Columns[t.key]}
	}
	if t.owner >= 0 {
		use(t.owner, "CAST(COLUMN AS TEXT) = :id")
		t.Owned, t.json = conditions[0], -1
		return t
	}
	if t.json >= 0 {
		use(t.json, jsonOwner("COLUMN", ownerKeys[:2]...)+" = :id")
	}
	for i, column := range table.Columns {
		if separator, joined := namespaceColumns[column]; joined {
			use(i, fmt.Sprintf("instr('%[1]s' || COLUMN || '%[1]s', '%[1]s' || :id || '%[1]s') > 0", separator))
		} else if slices.Contains(scopeColumns, column) {
			use(i, "CAST(COLUMN AS TEXT) = :id")
		} else {
			continue
		}
		t.scopes = append(t.scopes, i)
	}
	t.Owned = strings.Join(conditions, " OR ")
	return t
}

// jsonOwner is SQL for the first of the keys that a column's JSON has.
func jsonOwner(column string, keys ...string) string {
	text := "CAST(" + column + " AS TEXT)"
	members := make([]string, len(keys))
	for i, key := range keys {
		members[i] = fmt.Sprintf("json_extract(%s, '$.%s')", text, key)
	}
	return fmt.Sprintf("CASE WHEN json_valid(%s) THEN CAST(coalesce(%s) AS TEXT) END", text, strings.Join(members, ", "))
}

// read yields each value of each row that could hold a memory, and at least one survivor for each row.
func (t ownedTable) read(db *sqlitefile.DB, users map[string]string, yield func(Survivor)) error {
	var parser jsontree.Parser
	thread := slices.Index(t.columns, "thread_id")
	return db.Rows(t.Name, t.stored, func(number int64, v []sqlitefile.Value) {
		live := Survivor{Path: t.Path, Row: Row{Table: t.Table, Number: number}}
		if t.key >= 0 {
			// A key that is the row's number is stored as null.
			live.Row.Key = cmp.Or(v[t.key].String(), strconv.FormatInt(cmp.Or(v[t.key].Int, number), 10))
		}
		switch {
		case t.owner >= 0 && v[t.owner].Bytes == nil && v[t.owner].Int != 0:
			// A number may refer to a table of users, and so does not show that the row is somebody else's.
			live.Row.Scopes = []string{strconv.FormatInt(v[t.owner].Int, 10)}
		case t.owner >= 0:
			live.Owner = v[t.owner].String()
		case t.json >= 0:
			members := object(&parser, v[t.json].Bytes)
			live.Owner = cmp.Or(members.Get("user_id").Scalar(), members.Get("userId").Scalar())
		}
		for _, i := range t.scopes {
			if separator, joined := namespaceColumns[t.columns[i]]; joined {
				live.Row.Scopes = append(live.Row.Scopes, strings.Split(v[i].String(), separator)...)
			} else {
				live.Row.Scopes = append(live.Row.Scopes, v[i].String())
			}
		}
		if t.Name == "checkpoints" && thread >= 0 && live.Owner != "" {
			users[v[thread].String()] = live.Owner
		} else if t.Name == "writes" && thread >= 0 {
			live.Owner = users[string(v[thread].Bytes)]
		}
		yield(live)
		for i, value := range v {
			if len(value.Bytes) >= residue.MinText && i != t.key && i != t.owner && !slices.Contains(t.scopes, i) {
				contents(&parser, value.Bytes, func(item residue.Item) { live.Item = item; yield(live) })
			}
		}
	})
}

// contents visits what a value of unknown type may be: a text, a vector, or JSON with texts in it.
func contents(parser *jsontree.Parser, value []byte, visit func(residue.Item)) {
	var vector []float32
	switch members := object(parser, value); {
	case !utf8.Valid(value):
		visit(residue.Item{Vector: decodeFloats(nil, value)})
		textRuns(value, func(text []byte) { visit(residue.Item{Text: string(text)}) })
	case value[0] == '[' && json.Unmarshal(value, &vector) == nil:
		visit(residue.Item{Vector: vector})
	case members.Exists():
		for _, member := range members.Members() {
			if text := cmp.Or(member.Str(), member.Raw()); len(text) >= residue.MinText {
				visit(residue.Item{Text: text})
			}
		}
	default:
		visit(residue.Item{Text: string(value)})
	}
}
