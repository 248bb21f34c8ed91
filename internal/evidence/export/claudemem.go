package export

import (
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// claudeMem is claude-mem's database. An observation's text is spread over several columns.
var claudeMem = &system{
	format:  &Format{Name: "claude-mem", Expresses: ID | Type | Content | CreatedAt},
	signs:   []string{"observations: narrative facts project created_at_epoch"},
	indexed: true,
	tables: func(*database) []memoryTable {
		return []memoryTable{
			claudeMemTable("observations", "", "title subtitle narrative text facts"),
			claudeMemTable("session_summaries", "summary ", "request investigated learned completed next_steps notes"),
			claudeMemTable("user_prompts", "prompt ", "prompt_text"),
		}
	},
}

func claudeMemTable(name, prefix, columns string) memoryTable {
	texts := strings.Fields(columns)
	return memoryTable{name: name, id: "id", text: texts[0], decode: func(d *decoder, row jsontree.Value) {
		var parts []string
		for _, column := range texts {
			parts = appendStrings(parts, row.Get(column))
		}
		r := d.start(row)
		r.ID, r.Type, r.Tenant = r.unlessEmpty(ID, prefix+row.Get("id").Scalar()), r.scalar(Type, row.Get("type")), row.Get("project").Str()
		r.Content, r.Has = strings.Join(parts, "\n"), r.Has|Content
		r.CreatedAt, r.CreatedAgain = r.foreignTime(CreatedAt, row.Get("created_at_epoch")), foreignTime(row.Get("created_at"))
		r.Verbatim = name == "user_prompts"
		d.emit()
	}}
}
