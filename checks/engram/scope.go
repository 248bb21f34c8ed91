package engram

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

var scopeMismatch = checks.Rule[*engram.Store]{
	Check: checks.Check{
		ID:          "engram-scope-mismatch",
		Clause:      "Way:P4",
		Title:       "A memory's scope key contradicts its root",
		Demands:     "A memory says workspace in a workspace root and global in a global one.",
		Needs:       needsEither,
		Limits:      "A root outside .agents has the scope that most of its files and index entries state.",
		Remedy:      "Correct the key, then run `engram rehash` and `engram rebuild-index`. Engram goes by the root and ignores the key.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, s *engram.Store) {
		p.Nothing("no memory has a scope key")
		for _, m := range s.Memories {
			stated := m.Fields.Get("scope")
			if !stated.IsSet() {
				continue
			}
			p.Examined(1)
			switch {
			case stated.Text != string(engram.Workspace) && stated.Text != string(engram.Global):
				p.Failf(atMemory(m, "scope", ""), "scope must be workspace or global")
			case stated.Text != string(m.Scope):
				p.Failf(atMemory(m, "scope", ""), "scope says %s, and the memory lies in a %s root", stated.Text, checks.Name(m.Scope))
			}
		}
	},
}

var legacyCollision = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-legacy-collision",
		Clause:      "Way:P2 Way:P4",
		Title:       "A legacy trace or session id collides across scopes",
		Demands:     "The ids that migration gives to old observations are namespaced by scope, so that none means two things.",
		Needs:       needsStore,
		Limits:      "A collision shows only when both stores are named. One memory id in both scopes is normal.",
		Remedy:      "Remove the copied trace, and let Engram migrate the observation in its own scope.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, f *Facts) {
		type use struct {
			id    string
			scope engram.Scope
		}
		seen := map[use]*engram.Trace{}
		f.each(p, "legacy trace", func(s *engram.Store) {
			other := engram.Global
			if s.Scope == other {
				other = engram.Workspace
			}
			for _, t := range s.Traces {
				session := t.Fields.Text("session_id")
				legacyID, legacySession := strings.HasPrefix(t.ID, "tr_legacy_"), strings.HasPrefix(session, "legacy:")
				if !legacyID && !legacySession {
					continue
				}
				p.Examined(1)
				seen[use{t.ID, s.Scope}], seen[use{session, s.Scope}] = t, t
				if twin := seen[use{t.ID, other}]; twin != nil {
					p.Failf(atTrace(s, t, "trace_id", "trace-id"), "the %s scope has a trace of the same id, %s", other, checks.Name(twin.Path))
				} else if twin := seen[use{session, other}]; twin != nil && legacySession {
					p.Failf(atTrace(s, t, "session_id", "session-id"), "trace %s of the %s scope has the same legacy session id", checks.Name(twin.ID), other)
				} else if strings.HasPrefix(session, "legacy:"+string(other)+":") {
					p.Failf(atTrace(s, t, "session_id", "namespace"), "the legacy session id is in the namespace of the %s scope, and the trace lies in a %s root", other, s.Scope)
				}
			}
		})
	},
}
