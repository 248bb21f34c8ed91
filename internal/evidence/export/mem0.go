package export

import (
	"cmp"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// mem0 is the result of get_all.
var mem0 = &Format{
	Name:      "mem0",
	Expresses: ID | Content | Subject | CreatedAt,
	recognises: func(v jsontree.Value) bool {
		results := v.Get("results")
		return isMem0Item(v) || isMem0Item(results.First()) || results.Kind() == jsontree.Array && results.Len() == 0
	},
	lists: []string{"results"},
	decode: func(d *decoder, item jsonstream.Item, v jsontree.Value) {
		if item.Envelope {
			return
		}
		if !isMem0Item(v) {
			d.malformed("not a mem0 memory", "an item needs the keys id and memory")
			return
		}
		r := d.start(v)
		r.ID, r.Content = r.text(ID, v.Get("id")), r.text(Content, v.Get("memory"))
		if user := v.Get("user_id"); user.IsSet() {
			r.SubjectType, r.SubjectID = "user", r.text(Subject, user)
		} else if agent := v.Get("agent_id"); agent.IsSet() {
			r.SubjectType, r.SubjectID = "agent", r.text(Subject, agent)
		}
		r.CreatedAt = r.time(CreatedAt, cmp.Or(v.Get("createdAt"), v.Get("created_at")))
		d.emit()
	},
}

func isMem0Item(v jsontree.Value) bool {
	return v.Has("id") && v.Get("memory").Kind() == jsontree.String
}
