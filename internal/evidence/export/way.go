package export

import (
	"strings"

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
		if marked := decodeWay(d.start(v), v); marked && isTombstone(v) {
			d.tombstone(v)
		} else {
			d.emit()
		}
	},
}

func declaresWay(v jsontree.Value) bool {
	return strings.HasPrefix(v.Get("schema_version").Str(), "omps-") || isTombstone(v)
}

func isTombstone(v jsontree.Value) bool {
	return v.Get("artifact").Str() == "governance_tombstone" || v.Has("of_record") && !v.Has("id")
}

// decodeWay takes what has the right type and leaves the rest to the schema gate.
// It reports whether the item has a key that marks a tombstone.
func decodeWay(r *Record, doc jsontree.Value) (marked bool) {
	for key, v := range doc.Members() {
		switch key {
		case "artifact", "of_record":
			marked = true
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
			decodeRetention(r, v)
		case "provenance":
			decodeProvenance(r, v)
		case "embedding":
			decodeEmbedding(r, v)
		case "revision":
			r.Revision = r.number(Revision, v)
		case "links":
			decodeWayLinks(r, v)
		case "bitemporal":
			r.Has.mark(WorldTime, v.Kind() == jsontree.Object)
			r.ValidAt, r.InvalidAt = r.timeOf(v.Get("valid_at")), r.timeOf(v.Get("invalid_at"))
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
	return marked
}

func decodeProvenance(r *Record, provenance jsontree.Value) {
	for key, v := range provenance.Members() {
		switch key {
		case "created_at":
			r.CreatedAt = r.time(CreatedAt, v)
		case "created_by":
			r.CreatorType, r.CreatorID = v.Get("type").Str(), r.text(CreatedBy, v.Get("id"))
		case "source":
			decodeSource(r, v)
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

func decodeRetention(r *Record, retention jsontree.Value) {
	for key, v := range retention.Members() {
		switch key {
		case "mode":
			r.RetentionMode = r.text(Retention, v)
		case "ttl_days":
			r.TTLDays = numberOf(v)
		case "valid_from":
			r.ValidFrom = r.timeOf(v)
		case "valid_to":
			r.ValidTo = r.time(Expiry, v)
		}
	}
}

func decodeSource(r *Record, source jsontree.Value) {
	for key, v := range source.Members() {
		switch key {
		case "type":
			r.Source.Type = r.text(SourceType, v)
		case "ref":
			r.Source.Ref = r.text(SourceRef, v)
		case "hash":
			r.Source.Hash = r.text(SourceHash, v)
		case "agent_id":
			r.Source.AgentID = v.Str()
		}
	}
}

func decodeEmbedding(r *Record, embedding jsontree.Value) {
	for key, v := range embedding.Members() {
		switch key {
		case "model":
			r.Embedding.Model = r.text(Embedding, v)
		case "version":
			r.Embedding.Version = v.Str()
		case "derived_from_trust":
			r.Embedding.Trust = v.Str()
		case "vector_id":
			r.Embedding.VectorID = v.Str()
		case "vector":
			r.setVector(v)
		}
	}
}

func decodeWayLinks(r *Record, links jsontree.Value) {
	r.Has.mark(Links, isObject(links))
	for key, v := range links.Members() {
		switch key {
		case "supersedes":
			r.Supersedes = appendStrings(r.Supersedes, v)
		case "derived_from":
			r.DerivedFrom = appendStrings(r.DerivedFrom, v)
		case "invalidated_by":
			r.InvalidatedBy = v.Str()
		case "contested_by":
			r.ContestedBy = v.Str()
		}
	}
}

func (r *Record) setHistory(v jsontree.Value) {
	r.Has.mark(History, v.Kind() == jsontree.Array)
	for step := range v.Elements() {
		r.History = append(r.History, r.stepOf(step))
	}
}

func (r *Record) stepOf(step jsontree.Value) (s Step) {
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
			s.At = r.timeOf(v)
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
		r.Sources = append(r.Sources, r.contributionOf(source))
	}
}

func (r *Record) contributionOf(source jsontree.Value) (c Contribution) {
	for key, v := range source.Members() {
		switch key {
		case "agent_id":
			c.AgentID = v.Scalar()
		case "session_id":
			c.SessionID = v.Scalar()
		case "timestamp":
			c.At = r.timeOf(v)
		}
	}
	return c
}

func (r *Record) setVisibleTo(v jsontree.Value) {
	r.Has.mark(VisibleTo, v.Kind() == jsontree.Array)
	r.VisibleTo = appendStrings(r.VisibleTo, v)
}
