package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// mcpMemoryService is mcp-memory-service's database, whose vectors are in a table of sqlite-vec.
var mcpMemoryService = &system{
	format:  &Format{Name: "mcp-memory-service", Expresses: ID | Content | CreatedAt | Vector, KeepsDeleted: true},
	signs:   []string{"memories: content content_hash tags created_at_iso"},
	indexed: true,
	tables: func(db *database) []memoryTable {
		table := memoryTable{name: "memories", id: "id", text: "content", decode: func(d *decoder, row jsontree.Value) {
			r := d.start(row)
			r.ID, r.Content = r.scalar(ID, row.Get("id")), r.text(Content, row.Get("content"))
			r.CreatedAt, r.CreatedAgain = r.foreignTime(CreatedAt, row.Get("created_at")), foreignTime(row.Get("created_at_iso"))
			if r.UpdatedAt = foreignTime(row.Get("updated_at")); row.Get("deleted_at").IsSet() {
				r.State = "deleted"
			}
			d.emit()
		}}
		if db.Shows("memories: deleted_at") {
			table.live = "m.deleted_at IS NULL"
		}
		// The service declares no foreign keys for its graph.
		db.Refer("memory_graph", "source_hash", "memories", "content_hash")
		db.Refer("memory_graph", "target_hash", "memories", "content_hash")
		return []memoryTable{table}
	},
}
