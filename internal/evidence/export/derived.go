package export

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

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
