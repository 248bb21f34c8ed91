package engram

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

// citeAnew starts by hand, since Engram refuses to update a memory whose trace is missing or expired.
const citeAnew = "Take the trace out of the memory's evidence_refs, derived_from, source_files and source_hashes, and run `engram rehash` and `engram rebuild-index`. Only then observe the source again, and save from the new wrapper."

var missingEvidence = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-missing-evidence",
		Clause:      "Way:P2 Way:P4",
		Title:       "A cited trace is missing, or lies in the other scope",
		Demands:     "Every trace that a memory or a wrapper names is in the same root.",
		Needs:       needsStore,
		Limits:      "A trace is seen in the other scope only when both stores are named. `engram clone-memory` leaves traces behind, so a clone is flagged.",
		Remedy:      "Restore the trace from version control. If it is lost, remove its wrapper. " + citeAnew,
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		away := newElsewhere(f)
		f.each(p, "memory or wrapper that names a trace", func(s *engram.Store) {
			for _, m := range s.Memories {
				for _, id := range m.Cites() {
					if p.Examined(1); s.Trace(id) == nil && isTraceID(id) {
						away.report(p, s, m, id)
					}
				}
			}
			for _, w := range s.Wrappers {
				if w.TraceID() == "" {
					continue
				}
				if p.Examined(1); s.Trace(w.TraceID()) == nil {
					p.Failf(atWrapper(s, w, "trace_id", "wrapper"), "the wrapper's trace is not in this root")
				}
			}
		})
	},
}

// elsewhere knows what each scope holds, to explain a trace that a root lacks.
type elsewhere struct {
	traces    map[string]engram.Scope
	citations map[citation]bool
}

type citation struct {
	scope         engram.Scope
	memory, trace string
}

func newElsewhere(f *Facts) elsewhere {
	e := elsewhere{map[string]engram.Scope{}, map[citation]bool{}}
	for _, s := range f.roots {
		for _, t := range s.Traces {
			e.traces[t.ID] = s.Scope
		}
		for _, m := range s.Memories {
			for _, id := range m.Cites() {
				e.citations[citation{s.Scope, m.ID, id}] = true
			}
		}
	}
	return e
}

func (e elsewhere) report(p *checks.Pass, s *engram.Store, m *engram.Memory, id string) {
	at := func(kind string) checks.Place { return about(atMemory(m, "evidence_refs", kind), id) }
	scope, found := e.traces[id]
	switch found = found && scope != s.Scope; {
	case found && (s.Cloned(m) || e.citations[citation{scope, m.ID, id}]):
		p.Flagf(at("clone"), "the memory is a clone, and its trace %s stayed behind in the %s scope", checks.Name(id), scope)
	case found:
		p.Failf(at("other-scope"), "trace %s lies in the %s scope, and evidence counts only in the memory's own", checks.Name(id), scope)
	case s.Cloned(m):
		p.Flagf(at("clone"), "the memory was cloned from the other scope without its trace %s", checks.Name(id))
	default:
		p.Failf(at("missing"), "the memory cites trace %s, which is not in its root", checks.Name(id))
	}
}

// cited returns the readable traces that m cites, and counts the others.
func cited(s *engram.Store, m *engram.Memory) (traces []*engram.Trace, unknown int) {
	for _, id := range m.Cites() {
		if t := s.Trace(id); t != nil && t.Fields != nil {
			traces = append(traces, t)
		} else {
			unknown++
		}
	}
	return traces, unknown
}

var expiredEvidence = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-expired-evidence",
		Clause:      "Way:P2",
		Title:       "A memory is based on expired evidence",
		Demands:     "No memory is approved on a trace that has expired.",
		Needs:       needsStore,
		Limits:      "Fails only if the trace expired before the day of the memory's creation began. Expiry since then is ordinary, and is flagged.",
		Remedy:      citeAnew,
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "memory that cites a trace whose expiry is known", func(s *engram.Store) {
			for _, m := range s.Memories {
				traces, _ := cited(s, m)
				created := m.Fields.Get("created").Time()
				if !created.Valid {
					created = m.Fields.Get("last_confirmed").Time() // the latest that it can have been
				}
				for _, t := range traces {
					expiry, known := t.Expiry()
					if !known {
						continue
					}
					p.Examined(1)
					at := about(atMemory(m, "evidence_refs", "before-creation"), t.ID)
					if created.Valid && isPast(expiry, created.Time) {
						p.Failf(at, "trace %s had expired on %s, before the memory was created on %s", checks.Name(t.ID), dayOf(expiry), dayOf(created.Time))
					} else if isPast(expiry, p.Now) && !m.Archived {
						p.Flagf(at.As("since"), "trace %s expired on %s", checks.Name(t.ID), dayOf(expiry))
					}
				}
			}
		})
	},
}

var sessionMismatch = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-session-mismatch",
		Clause:      "Way:P2",
		Title:       "derived_from disagrees with the sessions of the cited traces",
		Demands:     "A memory's derived_from lists the sessions of the traces that it cites, and no others.",
		Needs:       needsStore,
		Limits:      "The key is optional, so a memory that lacks it, or that cites no trace, is flagged.",
		Remedy:      "Restore whichever of the two was edited.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "memory that cites a trace", func(s *engram.Store) {
			for _, m := range s.Memories {
				claimed := m.Fields.Get("derived_from").Names()
				traces, unknown := cited(s, m)
				at := atMemory(m, "derived_from", "unsupported")
				if len(traces) == 0 {
					if unknown == 0 && len(claimed) > 0 {
						p.Examined(1)
						p.Flagf(at, "derived_from names sessions, and the memory cites no trace that could support them")
					}
					continue
				}
				p.Examined(1)
				unlisted, strays := compare(claimed, traces, "session_id")
				for _, t := range unlisted {
					p.Reportf(severity.FailIf(len(claimed) > 0), about(at.As("unlisted"), t.ID), "derived_from lacks the session of trace %s", checks.Name(t.ID))
				}
				if len(unlisted) == 0 && strays > unknown {
					p.Failf(at, "derived_from names a session that no cited trace has")
				}
			}
		})
	},
}

var sourceMismatch = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-source-mismatch",
		Clause:      "Way:P2",
		Title:       "A memory's source_hashes disagree with the traces that it cites",
		Demands:     "A memory keeps a copy of each cited trace's hash, which exposes a trace rewritten together with its own.",
		Needs:       needsStore,
		Limits:      "Nothing is signed, so an edit to the trace, its wrapper and the memory alike does not show. Hashes without the sha256: prefix are of documents and are not compared.",
		Remedy:      restoreTrace,
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "memory with the hash of a trace", func(s *engram.Store) {
			for _, m := range s.Memories {
				copies := slices.DeleteFunc(m.Fields.Get("source_hashes").Names(), func(h string) bool { return !strings.HasPrefix(h, hashPrefix) })
				traces, unknown := cited(s, m)
				if len(copies) == 0 || len(traces) == 0 {
					continue
				}
				p.Examined(1)
				at := atMemory(m, "source_hashes", "")
				unlisted, strays := compare(copies, traces, "source_hash")
				for _, t := range unlisted {
					if strays > unknown {
						p.Failf(about(at.As("rewritten"), t.ID), "the hash of trace %s is not the one that the memory recorded, so the trace or the copy was changed", checks.Name(t.ID))
					} else {
						p.Flagf(about(at.As("unlisted"), t.ID), "source_hashes has no copy of the hash of trace %s, so a rewrite of it would not show here", checks.Name(t.ID))
					}
				}
				if len(unlisted) == 0 && strays > unknown {
					p.Failf(at.As("unsupported"), "source_hashes has a hash that no cited trace has")
				}
			}
		})
	},
}

// compare returns the traces whose value of key is not among the sorted copies,
// and counts the copies that are of none of the traces.
func compare(copies []string, traces []*engram.Trace, key string) (unlisted []*engram.Trace, strays int) {
	matched := map[string]bool{}
	for _, t := range traces {
		value := strings.TrimSpace(t.Fields.Text(key))
		if _, listed := slices.BinarySearch(copies, value); listed {
			matched[value] = true
		} else {
			unlisted = append(unlisted, t)
		}
	}
	return unlisted, len(copies) - len(matched)
}
