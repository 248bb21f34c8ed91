package records

import (
	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// sourceEvent is what a record was drawn from.
type sourceEvent struct {
	// key is the hash of the source's ref and digest, or zero if it has no ref.
	key uint64
	// exact is set if a real digest tells the event from others with that ref.
	exact bool
}

func eventOf(rec *export.Record) sourceEvent {
	if rec.Source.Ref == "" {
		return sourceEvent{}
	}
	return sourceEvent{mix(xxh3.HashString(rec.Source.Ref), xxh3.HashString(rec.Source.Hash)), rec.Source.Hash != "" && digestFault(rec.Source.Hash) == ""}
}

var storedTwice = rule{
	Check: checks.Check{
		ID:      "event-stored-twice",
		Clause:  "MAQS:B1 §2.2",
		Title:   "One event was stored as two records",
		Demands: "Each event has one key that holds on every write path, so a retry or an import of it adds nothing.",
		Needs:   needsExport,
		Limits: "An event is a text from one source.ref and source.hash, within one subject and scope. Without a real hash it is a flag, " +
			"since a conversation may say a thing twice. Two extractions of one event in other words are not seen.",
		Remedy:      "Derive the key from the event and not from the request, enforce it in the store, and merge the two records.",
		Criticality: checks.Critical,
		Edition:     "0.4",
	},
	reads:  export.SourceRef | export.Content,
	absent: "no record names its source",
	finish: func(p *checks.Pass, x *Index) {
		first := map[uint64]*entry{}
		for _, b := range x.batches {
			for i, from := range b.events {
				e := &b.entries[i]
				if from.key == 0 || !e.is(worded) || e.is(repeated) || !e.state.current() {
					continue
				}
				p.Examined(1)
				if key := mix(from.key, e.text); first[key] == nil {
					first[key] = e
				} else {
					p.Reportf(severity.FailIf(from.exact), x.place(e), "%s has the same text from the same source", x.name(first[key]))
				}
			}
		}
	},
}
