package export

import (
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// openAISessions is the SQLiteSession of the OpenAI Agents SDK: a transcript, with an item in each row.
var openAISessions = &system{
	format: &Format{Name: "openai-agents-sqlite", Expresses: ID | Content | CreatedAt},
	signs:  []string{"agent_messages: session_id message_data"},
	tables: func(*database) []memoryTable {
		return []memoryTable{{name: "agent_messages", id: "id", decode: func(d *decoder, row jsontree.Value) {
			r, item := d.start(row), row.Get("message_data")
			if !isObject(item) {
				d.malformed(string(jsontree.Invalid), "message_data is not a JSON object, so the session skips it")
				return
			}
			parts := appendStrings(nil, item.Get("content"))
			for part := range item.Get("content").Elements() {
				parts = appendStrings(parts, part.Get("text"))
			}
			if r.Content = r.unlessEmpty(Content, strings.Join(parts, "\n")); r.Content == "" {
				r.Content = r.anyContent(item) // a tool's call or its result
			}
			r.ID, r.Tenant, r.CreatedAt = r.scalar(ID, row.Get("id")), row.Get("session_id").Scalar(), r.foreignTime(CreatedAt, row.Get("created_at"))
			r.Instruction = oneOf(item.Get("role").Str(), "system", "developer") != ""
			r.Verbatim = true
			d.emit()
		}}}
	},
}
