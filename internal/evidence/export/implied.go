package export

import (
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// RetainedUntil returns the end of retention: valid_to, or else the end of the TTL.
func (r *Record) RetainedUntil() evidence.Time {
	const forever = 1 << 20 // days
	if r.ValidTo.Valid || r.RetentionMode != "ttl" || !r.TTLDays.Set {
		return r.ValidTo
	}
	start := r.ValidFrom
	if !start.Valid {
		start = r.CreatedAt
	}
	start.Time = time.UnixMilli(start.UnixMilli() + int64(min(r.TTLDays.Value, forever)*float64((24*time.Hour).Milliseconds())))
	return start
}

// RevisedAt returns the time of the last change that the record shows, or the zero time.
func (r *Record) RevisedAt() time.Time {
	revised := r.UpdatedAt.Time
	for _, step := range r.History {
		if step.At.After(revised) {
			revised = step.At.Time
		}
	}
	return revised
}

// IsDegraded reports whether the record is marked as the work of a degraded
// extraction. The standard gives the mark no key, so it is `degraded`: where
// the mapping says, in the item itself, or among its extensions or metadata.
func (r *Record) IsDegraded() bool {
	mark := r.degraded
	for _, holder := range [...]jsontree.Value{r.Doc, r.Doc.Get("extensions"), r.Doc.Get("metadata"), r.Doc.Get("metadatas"), r.Doc.Get("payload")} {
		if !mark.IsSet() {
			mark = holder.Get("degraded")
		}
	}
	unmarked := []string{"", "false", "f", "no", "0", "none"}
	return mark.Len() > 0 || !slices.Contains(unmarked, strings.ToLower(strings.TrimSpace(mark.Scalar())))
}

// EmbedsContent reports whether the record's vector, if it has one, is made
// from its text. That of a Graphiti entity is made from its name, and an episode has none.
func (r *Record) EmbedsContent() bool { return r.Format != graphiti || r.Doc.Has("fact") }

// Metadata returns the object in which the system keeps a record's free-form fields, if it has one.
func (r *Record) Metadata() jsontree.Value {
	for _, key := range [...]string{"metadata", "metadatas", "payload", "attributes", "metadata_"} {
		if v := r.Doc.Get(key); isObject(v) {
			return v
		}
	}
	return jsontree.Value{}
}
