package export

import (
	"fmt"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// oamp is the Open Agent Memory Protocol, 1.0 to 1.3: a knowledge store, single
// entries, or a user model.
var oamp = &Format{
	Name:      "oamp",
	Expresses: ID | Type | Subject | Content | Sensitivity | CreatedAt | CreatedBy | SourceRef | Confidence | Sources,
	Derived:   Type | Sensitivity | CreatedBy,
	Omits:     "entries that the exporter's grant did not cover",
	recognises: func(v jsontree.Value) bool {
		kind := v.Get("type").Str()
		return kind == "knowledge_entry" || kind == "user_model" && v.Has("oamp_version") ||
			v.Has("id", "user_id", "category", "content") && v.Get("source").Has("session_id")
	},
	decode: func(d *decoder, v jsontree.Value) {
		switch {
		case v.Get("type").Str() == "user_model":
			decodeUserModel(d, v, d.seek)
		case v.Get("type").Str() == "knowledge_store":
			for entry := range v.Get("entries").Elements() {
				d.seek(entry)
				decodeOAMPEntry(d, entry)
			}
			decodeUserModel(d, v.Get("metadata", "user_model"), d.seek)
		default:
			decodeOAMPEntry(d, v)
		}
	},
	lists: []string{"entries"},
	envelope: func(d *decoder, store jsontree.Value) {
		decodeUserModel(d, store.Get("metadata", "user_model"), func(jsontree.Value) {})
	},
}

func decodeOAMPEntry(d *decoder, v jsontree.Value) {
	if !v.Has("id") && !v.Has("content") {
		d.stray("the keys id and content")
		return
	}
	r, source := d.start(v), v.Get("source")
	r.ID, r.Content = r.scalar(ID, v.Get("id")), r.text(Content, v.Get("content"))
	r.setOwner(v.Get("user_id"), jsontree.Value{})
	r.Type = r.unlessEmpty(Type, translate(v.Get("category").Str(),
		"fact", "semantic", "preference", "preference", "pattern", "procedural", "correction", "procedural"))
	r.Sensitivity = r.unlessEmpty(Sensitivity, translate(v.Get("governance", "sensitivity_class").Str(),
		"public", "low", "internal", "medium", "confidential", "high", "restricted", "secret"))
	r.Confidence = r.foreignNumber(Confidence, v.Get("confidence"))
	r.Source.Ref, r.CreatedAt = r.scalar(SourceRef, source.Get("session_id")), r.foreignTime(CreatedAt, source.Get("timestamp"))
	r.UpdatedAt = foreignTime(v.Get("decay", "last_confirmed"))
	// The store's own agent_id says who exported, not who wrote.
	if r.CreatorID = r.scalar(CreatedBy, source.Get("agent_id")); r.CreatorID != "" {
		r.CreatorType = "agent"
	}
	r.setSources(v.Get("provenance", "sources"))
	d.emit()
}

// decodeUserModel makes a record of each item of a user model. Items have no
// ids, so their place in the model names them.
func decodeUserModel(d *decoder, model jsontree.Value, seek func(jsontree.Value)) {
	for _, part := range [...]struct{ list, kind string }{
		{"expertise", "semantic"}, {"corrections", "procedural"}, {"stated_preferences", "preference"},
	} {
		n := 0
		for item := range model.Get(part.list).Elements() {
			seek(item)
			r := d.start(item)
			r.setOwner(model.Get("user_id"), jsontree.Value{})
			r.ID, r.Type, r.Content = fmt.Sprintf("%s/%s[%d]", r.SubjectID, part.list, n), r.unlessEmpty(Type, part.kind), r.anyContent(item)
			r.Confidence = r.foreignNumber(Confidence, item.Get("confidence"))
			r.Source.Ref, r.CreatedAt = r.scalar(SourceRef, item.Get("session_id")), r.foreignTime(CreatedAt, item.Get("timestamp"))
			d.emit()
			n++
		}
	}
}
