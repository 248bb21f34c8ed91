package engram

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

var wrapperMismatch = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-wrapper-mismatch",
		Clause:      "Way:P2",
		Title:       "A wrapper disagrees with its trace",
		Demands:     "A wrapper's front matter repeats its trace: the hash, authority, session, trust level, sensitivity, retention and times.",
		Needs:       needsStore,
		Limits:      "The trace's hash covers only its text, so the wrapper is the one witness to the rest. Which of the two was edited cannot be told.",
		Remedy:      restoreTrace,
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "wrapper of a trace", func(s *engram.Store) {
			for _, w := range s.Wrappers {
				if w.Damage != nil && strings.Contains(w.Text, "\ntrace_id:") {
					p.Examined(1)
					at := atWrapper(s, w, "", "unreadable")
					at.Line = w.Damage.Line
					p.Failf(at, "Engram cannot read the wrapper: %s", w.Damage.Cause)
				} else if w.TraceID() == "" && w.Fields.Get("source_hash").IsSet() && w.Fields.Text("authority") == "evidence" {
					p.Examined(1)
					p.Failf(atWrapper(s, w, "trace_id", "no-trace"), "the wrapper repeats a trace's hash and has no trace_id, so Engram would save its note unchecked")
				} else if t := s.Trace(w.TraceID()); t != nil && t.Fields != nil {
					p.Examined(1)
					compareWrapper(p, s, w, t)
				}
			}
		})
	},
}

func compareWrapper(p *checks.Pass, s *engram.Store, w *engram.Wrapper, t *engram.Trace) {
	differs := func(key, traceKey string) bool {
		ours, theirs := w.Fields.Get(key), t.Fields.Get(traceKey)
		if a, b := ours.Time(), theirs.Time(); a.Valid && b.Valid {
			return !a.Equal(b.Time)
		}
		return ours.IsSet() && theirs.IsSet() && ours.Text != theirs.Text
	}
	if differs("source_hash", "source_hash") {
		p.Failf(atWrapper(s, w, "source_hash", "hash"), "the trace's hash is not the one that its wrapper recorded, so the trace or the copy was changed")
	}
	for _, key := range [...]string{"authority", "session_id", "trust_level", "sensitivity", "retention", "host", "source", "speaker", "event_time"} {
		if differs(key, key) {
			p.Failf(atWrapper(s, w, key, "metadata"), "the wrapper and the trace disagree on %s", key)
		}
	}
	// A migrated observation keeps the time at which it was first written.
	if !isLegacy(t) && differs("created", "ingested_at") {
		p.Failf(atWrapper(s, w, "created", "metadata"), "the wrapper and the trace disagree on the time of ingestion, which starts the retention")
	}
}

func isLegacy(t *engram.Trace) bool { return t.Fields.Text("host") == "legacy" }

var noteEdited = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-note-edited",
		Clause:      "Way:P2",
		Title:       "A wrapper's note differs from the text of its trace",
		Demands:     "What a reviewer reads is what gets saved. Engram allows the note to be edited, and saves the trace's text regardless.",
		Needs:       needsStore,
		Limits:      "The note of a migrated observation is not compared if the migration sanitised it.",
		Remedy:      "Review the trace itself, or observe the corrected text as new evidence.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "wrapper of a trace with a text", func(s *engram.Store) {
			for _, w := range s.Wrappers {
				t := s.Trace(w.TraceID())
				if t == nil || !t.Fields.Get("text").IsSet() {
					continue
				}
				note := w.Note
				if isLegacy(t) {
					if t.Fields.Text("redacted_findings") != "0" || t.Fields.Text("removed_injection_lines") != "0" {
						continue
					}
					note, _, _ = strings.Cut(note, "\n## ") // where migration stops copying
				}
				p.Examined(1)
				if strings.TrimSpace(note) != strings.TrimSpace(strings.ReplaceAll(t.Fields.Text("text"), "\r\n", "\n")) {
					at := atWrapper(s, w, "", "")
					at.Line = w.NoteLine
					p.Flagf(at, "the note differs from the trace's text, which is what Engram will save")
				}
			}
		})
	},
}
