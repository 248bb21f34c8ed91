package damage

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

var itemSchema = stream{
	Check: checks.Check{
		ID:          "item-schema",
		Clause:      "§2.1",
		Title:       "An item breaks the team's own schema",
		Demands:     "Each item, as the system keeps it, meets the JSON Schema that the config names.",
		Needs:       "an export (--export), and a JSON Schema (records.item_schema in wayaudit.yaml)",
		Limits:      "An item is a JSON object, a row of a table, an entity of the MCP memory server, or the front matter of a note that is no index and no instruction file. Engram's files are not judged.",
		Remedy:      "Write the named field as the schema demands, or change the schema.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		if it.Schema == nil {
			return
		}
		item, at := nativeItem(it)
		if !item.Exists() {
			return
		}
		p.Examined(1)
		for _, fault := range it.Schema.Validate(item) {
			p.Failf(at.As(fault.Kind), "%s", fault)
		}
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		if f.Schema == nil {
			p.Nothing("the config names no schema of the team's own (records.item_schema)")
		}
	},
}

func nativeItem(it *integrity.Item) (item jsontree.Value, at checks.Place) {
	switch r, e, n := it.Record, it.Entity, it.Note; {
	case r != nil && r.Doc.Kind() == jsontree.Object:
		return r.Doc, placeOf(r, "")
	case e != nil:
		return e.Doc, checks.Place{Subject: e.Name, Path: e.Path, Line: e.Line}
	case n != nil && (n.Role == notes.Topic || n.Role == notes.Plain):
		if item = n.Front; !item.Exists() {
			item, _ = jsontree.Parse("{}") // which is sound
		}
		return item, placeIn(n, 1, "")
	}
	return item, at
}
