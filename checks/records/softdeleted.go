package records

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

var softDeleted = rule{
	Check: checks.Check{
		ID:          "deleted-record-keeps-content",
		Clause:      "Way:P5 §3.3",
		Title:       "A record that is marked deleted still has its text or its vector",
		Demands:     "A deletion clears the content and the vector, and does not only hide them.",
		Needs:       needsExport,
		Limits:      "A flag, since a system may clear such rows after a waiting time; with --deleted the erasure gate fails on their text. A listing that hides deleted rows cannot show them. In MemoryOps the text is also looked for in normalized_content and source.excerpt.",
		Remedy:      "Clear every copy of the text, and the vector. In MemoryOps, run the compaction of deleted memories.",
		Criticality: checks.Important,
	},
	absent: "no record is marked deleted",
	each: func(p *checks.Pass, it *Item) {
		if it.State != "deleted" {
			return
		}
		switch p.Examined(1); {
		case it.Format.KeepsDeleted:
			p.Limitf("%s keeps the text of a deleted memory by design, until its own purge is run", it.Format.Name)
		case strings.TrimSpace(it.Content) != "":
			p.Flagf(it.place().As("text"), "the record is marked deleted, and still has its text")
		case it.Embedding.Dimension() > 0:
			p.Flagf(it.place().As("vector"), "the record is marked deleted, and still has its vector")
		}
	},
}
