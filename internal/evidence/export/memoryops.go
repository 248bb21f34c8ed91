package export

import (
	"cmp"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// memoryOps is the memory listing of MemoryOps AI, or a dump of its table.
var memoryOps = &Format{
	Name: "memoryops",
	Expresses: ID | Type | Subject | Content | Sensitivity | Retention | CreatedAt | SourceType | SourceRef |
		Confidence | Revision | Links | Expiry | Vector,
	Derived: SourceType | Retention,
	recognises: func(v jsontree.Value) bool {
		return v.Has("tenant_id", "memory_type", "reinforcement_count")
	},
	columns: []string{"id", "tenant_id", "memory_type", "reinforcement_count", "content"},
	decode: func(d *decoder, v jsontree.Value) {
		if !v.Has("id", "tenant_id") {
			d.stray("the keys id, tenant_id and content")
			return
		}
		r, source := d.start(v), d.embedded(v.Get("source"))
		decodeMemoryOps(r, v, source, d.embedded(v.Get("metadata")))
		r.setVector(d.embedded(v.Get("embedding")))
		d.emit()
		d.beside(r, source)
	},
}

func decodeMemoryOps(r *Record, v, source, metadata jsontree.Value) {
	r.ID, r.Content, r.Tenant = r.scalar(ID, v.Get("id")), r.text(Content, v.Get("content")), v.Get("tenant_id").Scalar()
	r.setOwner(v.Get("user_id"), jsontree.Value{})
	r.Type = strings.Replace(r.text(Type, v.Get("memory_type")), "episodic", "episode", 1)
	r.Sensitivity = r.text(Sensitivity, v.Get("sensitivity"))
	r.Confidence, r.Revision = r.foreignNumber(Confidence, v.Get("confidence")), r.foreignNumber(Revision, v.Get("revision"))
	r.CreatedAt, r.UpdatedAt = r.foreignTime(CreatedAt, v.Get("created_at")), foreignTime(v.Get("updated_at"))
	r.State = translate(v.Get("status").Str(), "active", "active", "archived", "archived", "deleted", "deleted",
		"pending", "unapproved", "rejected", "unapproved", "blocked", "unapproved")

	r.Source.Type = r.unlessEmpty(SourceType, translate(source.Get("kind").Str(), "chat", "conversation", "document", "file", "reflection", "model_output"))
	r.Source.Ref = r.scalar(SourceRef, first(source, "message_id", "conversation_id"))
	if r.State == "deleted" {
		// The row has its text three times over. Compaction clears them all, and the reference too, which is no omission.
		r.Content = cmp.Or(r.Content, v.Get("normalized_content").Str(), source.Get("excerpt").Str())
		r.Has.mark(Content|SourceRef, r.Content == "")
	}

	governance := metadata.Get("governance")
	r.ValidTo = r.foreignTime(Expiry, governance.Get("retention", "expires_at"))
	r.Has.mark(Retention, governance.Get("retention").IsSet())
	if governance.Get("legal_hold").IsTrue() {
		r.RetentionMode = r.unlessEmpty(Retention, "legal_hold")
	}
	lineage := metadata.Get("lineage")
	r.Has.mark(Links, isObject(lineage))
	r.DerivedFrom = appendStrings(r.DerivedFrom, lineage.Get("parent_memory_ids"))
}
