package export

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// amsp is the record of the AMSP draft, RFC 0001, which defines no container.
var amsp = &Format{
	Name: "amsp",
	Expresses: ID | Type | Subject | Scope | Content | Consent | Retention | CreatedAt | CreatedBy |
		SourceType | SourceRef | Confidence | VisibleTo | Links,
	Derived: Consent | SourceType,
	recognises: func(v jsontree.Value) bool {
		return v.Has("memory_id", "memory_type") && (v.Has("permissions") || v.Has("subject", "content"))
	},
	decode: func(d *decoder, v jsontree.Value) {
		if !v.Has("memory_id") && !v.Has("content") {
			d.stray("the keys memory_id and content")
			return
		}
		decodeAMSP(d.start(v), v)
		d.emit()
	},
}

func decodeAMSP(r *Record, v jsontree.Value) {
	r.ID, r.Content = r.scalar(ID, v.Get("memory_id")), r.anyContent(v.Get("content"))
	r.Type = strings.Replace(r.text(Type, v.Get("memory_type")), "episodic", "episode", 1)
	r.SubjectType, r.SubjectID = v.Get("subject", "type").Str(), r.scalar(Subject, v.Get("subject", "id"))
	r.Scope = r.text(Scope, v.Get("scope"))
	r.State = oneOf(v.Get("status").Str(), "active", "stale", "expired", "contested", "superseded", "deleted")
	r.CreatedAt, r.UpdatedAt = r.foreignTime(CreatedAt, v.Get("created_at")), foreignTime(v.Get("updated_at"))
	r.Confidence = r.foreignNumber(Confidence, v.Get("confidence"))
	r.Embedding.VectorID = v.Get("embedding_ref").Str()
	r.setVisibleTo(v.Get("permissions", "read"))

	r.Source.Type, r.Source.Ref = r.text(SourceType, v.Get("source", "kind")), r.text(SourceRef, v.Get("source", "ref"))
	if r.Source.Type == "inference" || r.Source.Type == "derivation" {
		r.Source.Type = "model_output"
	}
	r.CreatorID = r.scalar(CreatedBy, v.Get("provenance", "writer"))
	kind, _, _ := strings.Cut(r.CreatorID, ":")
	r.CreatorType = oneOf(kind, "user", "agent")

	exportable := v.Get("portability", "exportable")
	r.Has.mark(Consent, exportable.IsSet())
	r.Unexportable = exportable.IsFalse()

	retention := v.Get("retention")
	r.Has.mark(Retention, isObject(retention))
	if ttl := retention.Get("ttl"); ttl.IsSet() {
		if r.TTLDays = durationDays(ttl.Str()); r.TTLDays.Set {
			r.RetentionMode = "ttl"
		}
	} else if strings.HasSuffix(retention.Get("policy").Str(), "until_deleted") {
		r.RetentionMode = "until_deleted"
	}

	r.Has.mark(Links, v.Get("links").Kind() == jsontree.Array)
	for link := range v.Get("links").Elements() {
		switch target := link.Get("memory_id"); link.Get("rel").Str() {
		case "supersedes":
			r.Supersedes = appendStrings(r.Supersedes, target)
		case "derived_from":
			r.DerivedFrom = appendStrings(r.DerivedFrom, target)
		case "contradicts":
			r.ContestedBy = cmp.Or(r.ContestedBy, target.Str())
		}
	}
}

// durationDays reads an ISO 8601 duration. Months and years have no exact
// length and count as their longest, so that nothing is called expired early.
func durationDays(text string) Number {
	rest, ok := strings.CutPrefix(text, "P")
	date, clock, _ := strings.Cut(rest, "T")
	var days float64
	take := func(part *string, unit string, length float64) {
		if digits, after, found := strings.Cut(*part, unit); found {
			n, err := strconv.ParseFloat(digits, 64)
			days, *part, ok = days+n*length, after, ok && err == nil
		}
	}
	take(&date, "Y", 366)
	take(&date, "M", 31)
	take(&date, "W", 7)
	take(&date, "D", 1)
	take(&clock, "H", 1.0/24)
	take(&clock, "M", 1.0/(24*60))
	take(&clock, "S", 1.0/(24*60*60))
	if !ok || rest == "" || date+clock != "" {
		return Number{}
	}
	return Number{days, true}
}
