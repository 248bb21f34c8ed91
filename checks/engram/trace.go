package engram

import (
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

const restoreTrace = "Restore the trace from version control. A trace is immutable: to correct one, observe again and cite the new trace."

var traceFile = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-trace-file",
		Clause:      "Way:P2",
		Title:       "A trace file is not exactly one record under its own id",
		Demands:     "traces/<id>.jsonl holds one JSON object, on one line, whose trace id is <id>.",
		Needs:       needsStore,
		Limits:      "Key order and spacing are not judged.",
		Remedy:      restoreTrace,
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "trace", func(s *engram.Store) {
			for _, t := range s.Traces {
				p.Examined(1)
				switch {
				case t.Damage != nil:
					at := atTrace(s, t, "", "unreadable")
					at.Line = t.Damage.Line
					p.Failf(at, "Engram cannot read the trace: %s", t.Damage.Cause)
				case t.Records != 1:
					p.Failf(atTrace(s, t, "", "record-count"), "the file holds %d records and must hold exactly one", t.Records)
				case t.Lines != 1:
					p.Failf(atTrace(s, t, "", "indented"), "the record is spread over %d lines, and Engram reads only one that is on a single line", t.Lines)
				}
				if id := t.Fields.Text("trace_id"); isTraceID(id) && id != t.ID {
					p.Failf(atTrace(s, t, "trace_id", "id"), "the record's id is %s, which is not its file's name", checks.Name(id))
				}
			}
		})
	},
}

var traceContract = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-trace-contract",
		Clause:      "Way:P1 Way:P2",
		Title:       "A trace breaks the evidence contract",
		Demands:     "A trace has the authority evidence, a session, a hash, and a known trust level, sensitivity and retention.",
		Needs:       needsStore,
		Limits:      "The snake_case form of Engram's documentation is held to the seven keys shown there, and the program's camelCase to its fourteen.",
		Remedy:      restoreTrace,
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "trace", func(s *engram.Store) {
			for _, t := range s.Traces {
				if t.Fields == nil {
					continue
				}
				p.Examined(1)
				judgeTrace(p, s, t)
				if t.Published {
					p.Limitf("some traces are in the published snake_case form, which Engram 0.0.28 itself refuses to read")
				}
			}
		})
	},
}

func judgeTrace(p *checks.Pass, s *engram.Store, t *engram.Trace) {
	const text, timestamp, count = "a text that is not blank", "a timestamp", "a whole number from 0"
	isString := func(f engram.Field) bool { return f.Kind == engram.Quoted && isText(f) }
	isNumber := func(f engram.Field) bool { return f.Kind == engram.Bare && isCount(f.Text) }
	full := !t.Published
	judge(p, t.Fields, func(key, kind string) checks.Place { return atTrace(s, t, key, kind) },
		clause{"trace_id", true, "tr_ followed by letters, digits, _ or -", func(f engram.Field) bool { return isTraceID(f.Text) }},
		clause{"authority", true, "evidence, so that a trace never acts as an instruction", isAny("evidence")},
		clause{"session_id", true, text, isString},
		clause{"source_hash", true, "sha256: and 64 lower-case hex digits", func(f engram.Field) bool { return isTraceHash(f.Text) }},
		clause{"trust_level", true, "human, repository, tool, web or generated", isAny("human", "repository", "tool", "web", "generated")},
		clause{"sensitivity", true, "public, internal, private or secret", isAny("public", "internal", "private", "secret")},
		clause{"retention", true, "permanent, or a number of days such as 30d", func(f engram.Field) bool {
			_, ok := engram.RetentionDays(f.Text)
			return ok
		}},
		clause{"host", full, text, isString},
		clause{"source", full, text, isString},
		clause{"text", full, text, isString},
		clause{"event_time", full, timestamp, isTime},
		clause{"ingested_at", full, timestamp, isTime},
		clause{"redacted_findings", full, count, isNumber},
		clause{"removed_injection_lines", full, count, isNumber},
		clause{"turn_id", false, count, isNumber},
	)
}

const hashPrefix = "sha256:"

func isTraceHash(text string) bool {
	digits, ok := strings.CutPrefix(text, hashPrefix)
	return ok && len(digits) == 64 && strings.Trim(digits, "0123456789abcdef") == ""
}

var traceHash = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-trace-hash",
		Clause:      "Way:P2",
		Title:       "A trace's text does not match its hash",
		Demands:     "A trace's source hash is the SHA-256 of its text.",
		Needs:       needsStore,
		Limits:      "The hash covers the text alone and is not signed. A trace rewritten together with its hash shows in engram-source-mismatch and engram-wrapper-mismatch.",
		Remedy:      restoreTrace,
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "trace with a text and a hash", func(s *engram.Store) {
			for _, t := range s.Traces {
				text, hash := t.Fields.Get("text"), t.Fields.Get("source_hash")
				if !text.IsSet() || !hash.IsSet() {
					continue
				}
				if p.Examined(1); hash.Text != hashPrefix+engram.Sum([]byte(text.Text)) {
					p.Failf(atTrace(s, t, "source_hash", ""), "the text does not match the trace's hash, so one of them was changed")
				}
			}
		})
	},
}

var traceOverdue = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-trace-overdue",
		Clause:      "Way:P5",
		Title:       "A trace is kept past its retention",
		Demands:     "Evidence is removed when its retention ends.",
		Needs:       needsStore,
		Limits:      "Engram never removes an expired trace, so this is the usual state of an older store.",
		Remedy:      "Remove the trace, its wrapper, and the references to it in memories, then run `engram rehash` and `engram rebuild-index`; or capture evidence with a longer retention.",
		Criticality: checks.Recommended,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "trace whose expiry is known", func(s *engram.Store) {
			for _, t := range s.Traces {
				expiry, known := t.Expiry()
				if !known {
					continue
				}
				if p.Examined(1); isPast(expiry, p.Now) {
					p.Flagf(atTrace(s, t, "retention", ""), "the trace's retention ended on %s, and it is still kept", dayOf(expiry))
				}
			}
		})
	},
}

func isPast(expiry, now time.Time) bool { return !expiry.IsZero() && !now.Before(expiry) }
