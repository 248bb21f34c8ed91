package records

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
)

const (
	needsGraph = "a dump of Graphiti or Zep with its facts and its episodes (--export)"
	noEpisodes = "no fact names an episode of the export"
)

var factWithoutEpisode = rule{
	Check: checks.Check{
		ID:          "fact-without-episode",
		Clause:      "Way:P5 Way:P2",
		Title:       "A fact remains, although all the episodes that it came from were deleted",
		Demands:     "A deletion reaches every fact whose only source is what was deleted.",
		Needs:       needsGraph,
		Limits:      "A flag unless export_complete is declared. A fact that still has one of its episodes may stay. An export without episodes, or a part of a listing, is not judged; the erasure gate sees more with --before.",
		Remedy:      "Delete the fact, and rewrite the summaries of its two entities. Graphiti's remove_episode deletes the facts too; its REST server's DELETE /episode does not.",
		Criticality: checks.Critical,
	},
	absent: noEpisodes,
	finish: func(p *checks.Pass, x *Index) {
		if x.summary.CutOff != "" || !slices.ContainsFunc(x.batches, func(b *Batch) bool { return b.hasEpisode }) {
			return
		}
		doubt := "; the export is not declared complete"
		if x.declared.Complete {
			doubt = ""
		}
		for fact, episodes := range x.lineages(drawnFrom) {
			if p.Examined(1); !slices.ContainsFunc(episodes, func(e edge) bool { return e.dest != nil }) {
				p.Reportf(severity.FailIf(doubt == ""), x.place(fact), "every episode that the fact was drawn from is gone, %s among them%s", checks.Name(episodes[0].id.String()), doubt)
			}
		}
	},
}

var crossGroupEpisode = rule{
	Check: checks.Check{
		ID:          "cross-group-episode",
		Clause:      "Way:P4 MAQS:G1",
		Title:       "A fact comes from another group's episode",
		Demands:     "What one user or tenant said does not become a fact of another.",
		Needs:       needsGraph,
		Limits:      "Compares group_id, which hosted Zep and Graphiti's REST server leave out.",
		Remedy:      "Delete the fact, and pass one group_id to every call that adds, searches or merges.",
		Criticality: checks.Critical,
	},
	absent: noEpisodes,
	finish: func(p *checks.Pass, x *Index) {
		ungrouped := uint32(xxh3.HashString(""))
		for e := range x.edges(drawnFrom) {
			if e.dest == nil || e.source.tenant == ungrouped || e.dest.tenant == ungrouped {
				continue
			}
			if p.Examined(1); e.source.tenant != e.dest.tenant {
				p.Failf(x.placeOf(e), "the fact was drawn from %s, an episode of another group", x.name(e.dest))
			}
		}
	},
}
