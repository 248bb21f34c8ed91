package engram

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

var removedMemory = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-removed-memory",
		Clause:      "Way:P5",
		Title:       "The store keeps the text of a memory that was removed",
		Demands:     "A deletion reaches the memory's traces, wrappers and backups, and the id that was made from its text.",
		Needs:       needsStore,
		Limits:      "Knows of a removal only from the changelog, and ties a trace to it by the words of the id, so this is a flag. The erasure gate searches for the text itself, in git's history too.",
		Remedy:      "Engram has no command that deletes. Follow the steps under \"Delete a memory\" in docs/guides/engram.md.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "memory", func(s *engram.Store) {
			p.Examined(len(s.Memories) + len(s.Removed))
			if len(s.Removed) == 0 {
				return
			}
			loose := looseEvidence(s)
			for _, gone := range s.Removed {
				reportRemains(p, s, gone, loose)
			}
		})
	},
}

// looseCopy is a trace that no memory cites, or the wrapper of one.
type looseCopy struct {
	at   checks.Place
	slug string
}

func looseEvidence(s *engram.Store) (loose []looseCopy) {
	inUse := map[string]bool{}
	for _, m := range s.Memories {
		for _, id := range m.Cites() {
			inUse[id] = true
		}
	}
	for _, t := range s.Traces {
		if !inUse[t.ID] {
			loose = append(loose, looseCopy{atTrace(s, t, "text", "trace"), engram.Slug(t.Fields.Text("text"))})
		}
	}
	for _, w := range s.Wrappers {
		if !inUse[w.TraceID()] {
			loose = append(loose, looseCopy{atWrapper(s, w, "", "wrapper"), engram.Slug(w.Note)})
		}
	}
	return loose
}

// reportRemains names the memory by its line of the changelog, since its id is what was to be deleted.
func reportRemains(p *checks.Pass, s *engram.Store, gone engram.Change, loose []looseCopy) {
	const removed = "the memory that line %d of the changelog names was removed"
	at := checks.Place{Path: gone.Path, Line: gone.Line, Key: string(s.Scope) + " " + gone.Name}
	for _, backup := range s.Backups {
		if strings.HasPrefix(backup.Name, gone.Name+".") {
			p.Flagf(checks.Place{Path: backup.Path, Kind: "backup", Key: string(s.Scope) + " " + backup.Name}, removed+", and this backup of it was not", gone.Line)
		}
	}
	wording := engram.Wording(gone.ID())
	if wording == "" {
		if slices.ContainsFunc(loose, func(c looseCopy) bool { return c.at.Kind == "trace" }) {
			p.Flagf(at.As("untied"), "the memory named here was removed, and the store has traces that no memory cites; its id does not show whether one of them holds its text")
		}
		return
	}
	p.Flagf(at.As("id"), "the memory named here was removed, and its id, which was made from its text, is still in the changelog")
	for _, c := range loose {
		if strings.Contains("-"+c.slug, "-"+wording) {
			p.Flagf(about(c.at, gone.Name), removed+", and this %s, which no memory rests on, still has its words", gone.Line, c.at.Kind)
		}
	}
}
