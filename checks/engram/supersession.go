package engram

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

var supersession = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-supersession",
		Clause:      "Way:P3 §2.2",
		Title:       "Memories replace each other in a cycle, or only one of two records the replacement",
		Demands:     "The newer memory lists the older under supersedes, the older names it under superseded_by and is retired, and no chain returns to its start.",
		Needs:       needsEither,
		Limits:      "An update in Engram drops these keys, and releases before 0.0.28 wrote only one side, so only a cycle fails. A bundle leaves out what was superseded.",
		Remedy:      "Run `engram review supersede OLD NEW` again; for a cycle, remove one link by hand, then run `engram rehash` and `engram rebuild-index`.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, f *Facts) {
		if len(f.roots) == 0 {
			p.Lacks("a bundle leaves out superseded memories; name the store's folder with --export")
		}
		p.Nothing("no memory supersedes another")
		for _, s := range slices.Concat(f.roots, f.bundles) {
			g := newLineage(s)
			for _, m := range s.Memories {
				g.judgeLinks(p, s, m)
			}
			g.findCycles(p, s)
		}
	},
}

func isLinked(m *engram.Memory) bool {
	return len(m.Fields.Get("supersedes").Names()) > 0 || m.Fields.Text("superseded_by") != ""
}

type scopedID struct {
	scope engram.Scope
	id    string
}

// lineage is the graph of supersessions in one store.
type lineage struct {
	byID map[scopedID]*engram.Memory
	// older has an edge wherever either side states one.
	older map[*engram.Memory][]*engram.Memory
	// claims holds each supersedes link, newer first.
	claims map[[2]*engram.Memory]bool
}

func newLineage(s *engram.Store) *lineage {
	g := &lineage{map[scopedID]*engram.Memory{}, map[*engram.Memory][]*engram.Memory{}, map[[2]*engram.Memory]bool{}}
	for _, m := range s.Memories {
		if key := (scopedID{m.Scope, m.ID}); g.byID[key] == nil || !m.Archived {
			g.byID[key] = m
		}
	}
	for _, m := range s.Memories {
		if g.find(m, m.ID) != m {
			continue // an archived namesake: links to the id mean the live memory
		}
		for _, id := range m.Fields.Get("supersedes").Names() {
			if old := g.find(m, id); old != nil {
				g.older[m], g.claims[[2]*engram.Memory{m, old}] = append(g.older[m], old), true
			}
		}
		if successor := g.find(m, m.Fields.Text("superseded_by")); successor != nil {
			g.older[successor] = append(g.older[successor], m)
		}
	}
	return g
}

func (g *lineage) find(from *engram.Memory, id string) *engram.Memory {
	return g.byID[scopedID{from.Scope, id}]
}

func (g *lineage) judgeLinks(p *checks.Pass, s *engram.Store, m *engram.Memory) {
	if s.Bundle || g.find(m, m.ID) != m {
		return
	}
	for _, id := range m.Fields.Get("supersedes").Names() {
		p.Examined(1)
		switch old, at := g.find(m, id), about(atMemory(m, "supersedes", "one-sided"), id); {
		case old == nil:
			p.Flagf(at.As("dangling"), "supersedes %s, which is neither in the root nor in its archive", checks.Name(id))
		case old.Fields.Text("superseded_by") != m.ID:
			p.Flagf(at, "supersedes %s, which does not name it under superseded_by", checks.Name(id))
		}
	}
	id, at := m.Fields.Text("superseded_by"), atMemory(m, "superseded_by", "one-sided")
	if id == "" {
		if m.Lifecycle() == "superseded" {
			p.Examined(1)
			p.Flagf(at, "is marked as superseded and names no successor")
		}
		return
	}
	p.Examined(1)
	if successor := g.find(m, id); successor == nil {
		p.Flagf(at.As("dangling"), "is superseded by %s, which is neither in the root nor in its archive", checks.Name(id))
	} else if !g.claims[[2]*engram.Memory{successor, m}] {
		p.Flagf(at, "is superseded by %s, which does not list it under supersedes", checks.Name(id))
	}
	if !m.Retired() {
		p.Flagf(at.As("still-served"), "is superseded by %s and lacks `lifecycle: superseded`, so Engram still serves it", checks.Name(id))
	}
}

// findCycles reports each link that closes a cycle. The search keeps its own
// stack, since a chain can be as long as the store.
func (g *lineage) findCycles(p *checks.Pass, s *engram.Store) {
	const open, closed = 1, 2
	state, reported := map[*engram.Memory]int{}, map[[2]*engram.Memory]bool{}
	for _, start := range s.Memories {
		for stack := []*engram.Memory{start}; len(stack) > 0; {
			m := stack[len(stack)-1]
			if len(g.older[m]) == 0 {
				state[m], stack = closed, stack[:len(stack)-1]
				continue
			}
			old := g.older[m][0]
			state[m], g.older[m] = open, g.older[m][1:]
			if link := [2]*engram.Memory{m, old}; state[old] == open && !reported[link] {
				reported[link] = true
				p.Examined(1)
				p.Failf(about(atMemory(m, "supersedes", "cycle"), old.ID), "supersedes %s, which in turn supersedes it, directly or through others", checks.Name(old.ID))
			} else if state[old] == 0 {
				stack = append(stack, old)
			}
		}
	}
}
