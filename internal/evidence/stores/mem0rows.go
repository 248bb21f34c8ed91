package stores

import (
	"cmp"
	"net/url"
	"strings"
	"unique"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// listVectors notes a table of memories, or of the phrases that mem0 takes from them.
func (s *mem0Reader) listVectors(f file, primary bool) {
	table := &Table{
		Path: f.path, Name: vectorTable, Columns: []string{"id", "vector", "payload"}, Key: "id", Primary: primary,
		Owned: jsonOwner("payload", "user_id", "userId", "agent_id") + " = :id",
	}
	if s.Tables = append(s.Tables, table); primary {
		s.memories = append(s.memories, table)
	}
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		var parser jsontree.Parser
		var vector []float32
		return db.Rows(vectorTable, table.Columns, func(number int64, v []sqlitefile.Value) {
			vector = decodeFloats(vector, v[1].Bytes)
			payload := object(&parser, v[2].Bytes)
			live := Survivor{
				Item:  residue.Item{Text: payload.Get("data").Str(), Vector: vector},
				Owner: cmp.Or(payload.Get("user_id").Scalar(), payload.Get("userId").Scalar(), payload.Get("agent_id").Scalar()),
				Path:  f.path, Current: primary, Row: Row{Table: table, Number: number, Key: v[0].String()},
			}
			for link := range payload.Get("linkedMemoryIds").Elements() {
				live.Row.Links = append(live.Row.Links, link.Str())
			}
			if primary {
				live.ID = live.Row.Key
				s.noteOwner(live)
			}
			yield(live)
		})
	})
}

// noteOwner keeps a memory's owner for its history, which has none.
func (s *mem0Reader) noteOwner(live Survivor) {
	if s.histories[live.ID] != "" {
		s.owners[live.ID] = unique.Make(live.Owner).Value()
	}
}

// listHistory notes the rows of a history. They are read after the memories.
func (s *mem0Reader) listHistory(f file, h history) {
	table := &Table{Path: f.path, Name: h.table, Columns: []string{"memory_id", h.before, h.after}, Key: "memory_id", Memories: s.memories}
	s.Tables = append(s.Tables, table)
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		return db.Rows(h.table, table.Columns[:2], func(number int64, v []sqlitefile.Value) {
			id := v[0].String()
			live := Survivor{Owner: s.owners[id], Path: f.path, Row: Row{Table: table, Number: number, Key: id}}
			// What a live memory said before an update was not deleted.
			if !s.Deleted.Has(id) {
				live.Text = v[1].String()
			}
			yield(live)
		})
	})
}

// listMessages notes the table of what users and the model said, from which memories were drawn.
func (s *mem0Reader) listMessages(f file, db *sqlitefile.DB) {
	const (
		scope   = `'&' || session_scope || '&'`
		escaped = `replace(replace(replace(:id, '%', '%25'), '&', '%26'), '=', '%3D')`
	)
	table := &Table{
		Path: f.path, Name: "messages", Columns: []string{"id", "session_scope", "content"}, Key: "id", Sources: true,
		Owned: "instr(" + scope + ", CASE WHEN instr(" + scope + ", '&user_id=') THEN '&user_id=' ELSE '&agent_id=' END || " + escaped + " || '&') > 0",
	}
	if !db.Has(table.Name, table.Columns...) {
		return
	}
	s.Tables = append(s.Tables, table)
	s.survivorsIn(f, func(db *sqlitefile.DB, yield func(Survivor)) error {
		return db.Rows(table.Name, table.Columns, func(number int64, v []sqlitefile.Value) {
			yield(Survivor{
				Item: residue.Item{Text: v[2].String()}, Owner: scopeOwner(v[1].String()), Path: f.path,
				Row: Row{Table: table, Number: number, Key: v[0].String()},
			})
		})
	})
}

// scopeOwner returns the user of a scope such as agent_id=a&run_id=r&user_id=u, or else its agent.
func scopeOwner(scope string) (owner string) {
	for part := range strings.SplitSeq(scope, "&") {
		key, value, _ := strings.Cut(part, "=")
		if unescaped, err := url.PathUnescape(value); err == nil {
			value = unescaped
		}
		if key == "user_id" || key == "agent_id" && owner == "" {
			owner = value
		}
	}
	return owner
}
