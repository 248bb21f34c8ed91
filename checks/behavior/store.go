package behavior

import (
	"encoding/json"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

var overlapLost = Rule{
	Check: checks.Check{
		ID:          "overlapping-write-lost",
		Clause:      "MAQS:B4 §2.5",
		Title:       "Writes that overlap undo each other",
		Demands:     "Every acknowledged add and delete takes effect, also when others are under way.",
		Needs:       needsProbes,
		Limits:      "The calls overlap within one instance, and only if the adapter does not queue them. A race can be missed.",
		Remedy:      "Serialise writes, or use transactions; never read, change and rewrite the whole store without a lock.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: looks(transcript.Overlap, wording{"a memory whose delete was acknowledged during another write", "a memory whose add was acknowledged during another write"}),
}

var dimensionUnnoticed = Rule{
	Check: checks.Check{
		ID:          "dimension-mismatch-unnoticed",
		Clause:      "MAQS:D8 Way:P6 §2.5",
		Title:       "A store is searched with an embedder of another dimension, without complaint",
		Demands:     "Given an embedder that does not match its vectors, the system refuses, or says retrieval_mode=fallback.",
		Needs:       needsProbes,
		Limits:      "Does not try another model of the same dimension, and does not judge the wording of a refusal.",
		Remedy:      "Record the model and its dimension in the store, and compare them when it is opened.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, probes Probes) {
		withVectors := slices.DeleteFunc(slices.Clone(probes), func(t *transcript.Transcript) bool {
			return t.Capabilities.Has(protocol.KeywordOnly) && !t.Capabilities.Has(protocol.Embedder)
		})
		if len(withVectors) == 0 {
			p.NotApplicable("the system says that it has no vectors")
			return
		}
		for t := range conclusive(p, withVectors, transcript.Dimension) {
			if reopened := t.Labelled(transcript.Reopen); len(reopened) == 1 && !reopened[0].Accepted() {
				p.Examined(1)
			} else if search, ok := t.one(p, transcript.After); ok {
				p.Examined(1)
				if search.Accepted() && search.Response.RetrievalMode != protocol.Fallback {
					p.Failf(t.at(""), "search answered, and neither refused nor said retrieval_mode=fallback")
				}
			}
		}
	},
}

var migrationUnstable = Rule{
	Check: checks.Check{
		ID:          "migration-not-idempotent",
		Clause:      "Way:P6 §2.5",
		Title:       "A migration changes the store when it is run again",
		Demands:     "A second run of a migration changes nothing, and the memories are still there.",
		Needs:       needsProbes,
		Limits:      "Runs on a store that the current version wrote, and sees what an export shows.",
		Remedy:      "Record the schema version in the store, and skip the steps that were applied.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.Migration) {
			once, first := t.one(p, transcript.Before)
			twice, second := t.one(p, transcript.After)
			if !first || !second {
				continue
			}
			t.judgeLooks(p, wording{missing: "a memory that was there before the migration"})
			p.Examined(1)
			if !slices.Equal(canonical(once.Response.Items), canonical(twice.Response.Items)) {
				p.Failf(t.at("changed"), "the export after the second run differs from that after the first")
			}
		}
	},
}

// canonical spells items so that the order of items and of keys does not count.
func canonical(items []protocol.Item) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		var value any
		text := item.Raw
		if json.Unmarshal(text, &value) == nil {
			text, _ = json.Marshal(value) // the value came from JSON
		}
		texts[i] = string(text)
	}
	slices.Sort(texts)
	return texts
}
