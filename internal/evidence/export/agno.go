package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// agno is the database of Agno's SqliteDb.
var agno = &system{
	format: &Format{Name: "agno", Expresses: ID | Subject | Content | CreatedAt},
	signs:  []string{"agno_memories: memory_id memory"},
	tables: func(*database) []memoryTable {
		return []memoryTable{{name: "agno_memories", id: "memory_id", decode: func(d *decoder, row jsontree.Value) {
			r, memory := d.start(row), textOfValue(row.Get("memory"))
			// The column is JSON, so a text is in quotes, and None is null.
			if inner, err := jsontree.Parse(memory.Str()); err == nil && isString(inner) {
				memory = inner
			}
			r.ID, r.Content = r.scalar(ID, row.Get("memory_id")), r.anyContent(memory)
			r.setOwner(row.Get("user_id"), row.Get("agent_id"))
			r.Thread = Thread{Agent: row.Get("agent_id").Scalar(), App: row.Get("team_id").Scalar()}
			r.CreatedAt, r.UpdatedAt = r.foreignTime(CreatedAt, row.Get("created_at")), foreignTime(row.Get("updated_at"))
			d.emit()
		}}}
	},
}
