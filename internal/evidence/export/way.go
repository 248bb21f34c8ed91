package export

import (
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Way is the standard's own format: records and tombstones.
var Way = &Format{
	Name:      "way",
	Expresses: AllFields,
	// A record that lacks its version is still known by its shape, so that the
	// schema gate can say what is wrong with it.
	recognises: func(v jsontree.Value) bool {
		return declaresWay(v) || v.Has("id") && (v.Get("content", "value").Exists() || v.Has("subject", "provenance"))
	},
	decode: func(d *decoder, v jsontree.Value) {
		if isTombstone(v) {
			d.tombstone(v)
			return
		}
		decodeWay(d.start(v), v)
		d.emit()
	},
}

func declaresWay(v jsontree.Value) bool {
	return strings.HasPrefix(v.Get("schema_version").Str(), "omps-") || isTombstone(v)
}

func isTombstone(v jsontree.Value) bool {
	return v.Get("artifact").Str() == "governance_tombstone" || v.Has("of_record") && !v.Has("id")
}

// decodeWay takes what has the right type and leaves the rest to the schema gate.
func decodeWay(r *Record, doc jsontree.Value) {
	for key, v := range doc.Members() {
		switch key {
		case "schema_version":
			r.Has |= SchemaVersion
		case "id":
			r.ID = r.text(ID, v)
		case "type":
			r.Type = r.text(Type, v)
		case "subject":
			r.SubjectType, r.SubjectID = v.Get("type").Str(), r.text(Subject, v.Get("id"))
		case "scope":
			// The standard accepts user.portable for user-portable.
			r.Scope = strings.Replace(r.text(Scope, v.Get("type")), ".", "-", 1)
		case "content":
			r.text(ContentFormat, v.Get("format"))
			r.Content = r.text(Content, v.Get("value"))
		case "sensitivity":
			r.Sensitivity = r.text(Sensitivity, v)
		case "consent":
			r.Has.mark(Consent, v.Kind() == jsontree.Object)
			r.Unexportable = v.Get("exportable").IsFalse()
		case "retention":
			r.RetentionMode, r.TTLDays = r.text(Retention, v.Get("mode")), numberOf(v.Get("ttl_days"))
			r.ValidFrom, r.ValidTo = evidence.TimeOf(v.Get("valid_from")), evidence.TimeOf(v.Get("valid_to"))
			r.Has.mark(Expiry, r.ValidTo.Stated)
		case "provenance":
			decodeProvenance(r, v)
		case "embedding":
			decodeEmbedding(r, v)
		case "revision":
			r.Revision = r.number(Revision, v)
		case "links":
			r.Has.mark(Links, v.Kind() == jsontree.Object)
			r.Supersedes = appendStrings(r.Supersedes, v.Get("supersedes"))
			r.DerivedFrom = appendStrings(r.DerivedFrom, v.Get("derived_from"))
			r.InvalidatedBy, r.ContestedBy = v.Get("invalidated_by").Str(), v.Get("contested_by").Str()
		case "bitemporal":
			r.Has.mark(WorldTime, v.Kind() == jsontree.Object)
			r.ValidAt, r.InvalidAt = evidence.TimeOf(v.Get("valid_at")), evidence.TimeOf(v.Get("invalid_at"))
		case "alive":
			r.Has.mark(Alive, v.IsSet())
		case "critical":
			r.Has.mark(Critical, v.IsSet())
		case "layer":
			r.Has.mark(Layer, v.IsSet())
		case "identity_signature":
			r.Has.mark(Signature, v.IsSet())
		}
	}
}

func decodeProvenance(r *Record, provenance jsontree.Value) {
	for key, v := range provenance.Members() {
		switch key {
		case "created_at":
			r.CreatedAt = r.time(CreatedAt, v)
		case "created_by":
			r.CreatorType, r.CreatorID = v.Get("type").Str(), r.text(CreatedBy, v.Get("id"))
		case "source":
			r.Source = Source{
				Type: r.text(SourceType, v.Get("type")), Ref: r.text(SourceRef, v.Get("ref")),
				Hash: r.text(SourceHash, v.Get("hash")), AgentID: v.Get("agent_id").Str(),
			}
		case "policy_id":
			r.PolicyID = r.text(PolicyID, v)
		case "policy_version":
			r.PolicyVersion = r.text(PolicyVersion, v)
		case "confidence":
			r.Confidence = r.number(Confidence, v)
		case "confidence_after":
			r.ConfidenceAfter = r.number(ConfidenceAfter, v)
		case "transformation_history":
			r.setHistory(v)
		case "sources":
			r.setSources(v)
		case "visible_to":
			r.setVisibleTo(v)
		}
	}
}

func decodeEmbedding(r *Record, v jsontree.Value) {
	r.Embedding = EmbeddingInfo{
		Model: r.text(Embedding, v.Get("model")), Version: v.Get("version").Str(),
		Trust: v.Get("derived_from_trust").Str(), VectorID: v.Get("vector_id").Str(),
	}
	r.setVector(v.Get("vector"))
}

func (r *Record) setHistory(v jsontree.Value) {
	r.Has.mark(History, v.Kind() == jsontree.Array)
	for step := range v.Elements() {
		r.History = append(r.History, stepOf(step))
	}
}

func stepOf(step jsontree.Value) (s Step) {
	for key, v := range step.Members() {
		switch key {
		case "op":
			s.Op = v.Str()
		case "from":
			s.From = v.Str()
		case "agent_id":
			s.By = v.Scalar()
		case "outcome", "result", "status", "success":
			s.Outcome = v.Scalar()
		case "at":
			s.At = evidence.TimeOf(v)
		case "confidence_before":
			s.Before = numberOf(v)
		case "confidence_after":
			s.After = numberOf(v)
		}
	}
	return s
}

func (r *Record) setSources(v jsontree.Value) {
	r.Has.mark(Sources, v.Kind() == jsontree.Array)
	for source := range v.Elements() {
		r.Sources = append(r.Sources, Contribution{
			source.Get("agent_id").Scalar(), source.Get("session_id").Scalar(), evidence.TimeOf(source.Get("timestamp")),
		})
	}
}

func (r *Record) setVisibleTo(v jsontree.Value) {
	r.Has.mark(VisibleTo, v.Kind() == jsontree.Array)
	r.VisibleTo = appendStrings(r.VisibleTo, v)
}
