package export

import (
	"fmt"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// mcpMemory is the file of the MCP memory server, or the answer of its
// read_graph tool. Each observation is a record.
var mcpMemory = &Format{
	Name:       "mcp-memory",
	Expresses:  ID | Content,
	Derived:    ID,
	recognises: func(v jsontree.Value) bool { return isEntity(v) || isRelation(v) || toolText(v).Exists() },
	decode: func(d *decoder, v jsontree.Value) {
		if text := toolText(v); text.Exists() {
			decodeGraphText(d, d.embedded(text))
		} else {
			decodeGraphItem(d, v, d.seek)
		}
	},
	lists: []string{"entities", "relations"},
}

func isEntity(v jsontree.Value) bool {
	return isString(v.Get("name")) && v.Get("observations").Kind() == jsontree.Array
}

func isRelation(v jsontree.Value) bool { return v.Has("from", "to", "relationType") }

// toolText returns the graph of a tool result that has it only as text.
func toolText(v jsontree.Value) jsontree.Value {
	if v.Has("result") {
		v = v.Get("result")
	}
	text := v.Get("content").First().Get("text")
	if raw := text.Raw(); v.Has("structuredContent") || !strings.HasPrefix(raw, `"{`) || !strings.Contains(raw[:min(len(raw), 32)], `\"entities\"`) {
		return jsontree.Value{}
	}
	return text
}

func decodeGraphText(d *decoder, graph jsontree.Value) {
	if !graph.Has("entities") {
		d.malformed(string(jsontree.Invalid), "the text of the tool result is not a whole graph")
	}
	for _, list := range d.origin.Format.lists {
		for item := range graph.Get(list).Elements() {
			decodeGraphItem(d, item, func(jsontree.Value) {})
		}
	}
}

// decodeGraphItem calls seek to move to the line of each observation.
func decodeGraphItem(d *decoder, v jsontree.Value, seek func(jsontree.Value)) {
	if isRelation(v) {
		d.aside("relation", v, false)
		// Only the server's own file, whose lines have a type, is surely the whole graph.
		for _, end := range [...][2]string{{"to", "from"}, {"from", "to"}} {
			d.refer(Reference{Kind: ToEntity, From: v.Get(end[0]).Str(), To: v.Get(end[1]).Str(), Certain: v.Has("type")})
		}
		return
	}
	if !isEntity(v) {
		d.stray("the keys name and observations, or from, to and relationType")
		return
	}
	name := v.Get("name").Str()
	d.aside("entity name", v.Get("name"), false)
	d.entity(name, "", v)
	seen := map[uint32]int{}
	for observation := range v.Get("observations").Elements() {
		seek(observation)
		r := d.start(observation)
		r.Content = r.text(Content, observation)
		// An observation has no id, and its position changes when another is
		// deleted. A digest of its text stays the same from export to export.
		digest := uint32(xxh3.HashString(r.Content))
		r.ID, r.LocalID, r.Tenant = r.unlessEmpty(ID, fmt.Sprintf("%s#%08x", name, digest)), name, name
		if seen[digest]++; seen[digest] > 1 {
			r.ID += fmt.Sprintf("-%d", seen[digest])
		}
		d.emit()
	}
}
