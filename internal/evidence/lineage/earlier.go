package lineage

import (
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// Version is a record as an earlier export has it.
type Version struct {
	Content
	// Words is its normalised text. It is kept only if the text has changed since and another record derives from it.
	Words string
}

// Earlier is how the exports from before stand to the audited one.
type Earlier struct {
	// Versions has an entry for each record that is in both.
	Versions map[*Record][]Version
	// Gone holds the content of the other earlier records, by their ids and their vectors' ids.
	Gone map[string]Content
	// Unread counts the items that were damaged.
	Unread int

	now *Export
}

// NewEarlier prepares to compare with an export that is closed.
func NewEarlier(now *Export) *Earlier {
	return &Earlier{Versions: map[*Record][]Version{}, Gone: map[string]Content{}, now: now}
}

// Observe is the observer of the pass over the earlier exports.
func (e *Earlier) Observe() export.Visitor {
	type pair struct {
		now *Record
		was Version
	}
	var h hasher
	var pairs []pair
	gone := map[string]Content{}
	return export.Visitor{
		Record: func(rec *export.Record) {
			was := Version{Content: contentOf(&h, rec)}
			switch now := e.now.byKey[key(xxh3.HashString(rec.Tenant), rec.ID)]; {
			case now == nil:
				gone[strings.Clone(rec.ID)], gone[strings.Clone(rec.Embedding.VectorID)] = was.Content, was.Content
			case !now.ambiguous:
				if now.isSource && now.Text != was.Text {
					was.Words = h.words()
				}
				pairs = append(pairs, pair{now, was})
			}
		},
		Merge: func() {
			for _, p := range pairs {
				e.Versions[p.now] = append(e.Versions[p.now], p.was)
			}
			for id, content := range gone {
				if id != "" {
					e.Gone[id] = content
				}
			}
		},
	}
}
