package export

import "github.com/wayaudit/wayaudit/internal/jsontree"

// openClawIndex is the search index that OpenClaw derives from its Markdown. Its
// chunks overlap, and need not be in its side tables yet. Older versions have shorter table names.
var openClawIndex = &system{
	format: &Format{Name: "openclaw-index", Expresses: ID | Content | Vector},
	signs:  []string{"memory_index_chunks|chunks: path start_line end_line text"},
	tables: func(*database) (tables []memoryTable) {
		for _, name := range []string{"memory_index_chunks", "chunks"} {
			tables = append(tables, memoryTable{name: name, id: "id", text: "text", vector: "embedding", live: "0", decode: func(d *decoder, row jsontree.Value) {
				r := d.start(row)
				r.ID, r.Content = r.scalar(ID, row.Get("id")), r.text(Content, row.Get("text"))
				r.setVector(row.Get("embedding"))
				r.Verbatim = true
				d.emit()
			}})
		}
		return tables
	},
}
