package engram

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
)

var memoryContract = checks.Rule[*engram.Store]{
	Check: checks.Check{
		ID:          "engram-memory-contract",
		Clause:      "Way:P2",
		Title:       "An Engram memory breaks its schema",
		Demands:     "A memory has an id of its own, a type, an author and content; one of schema 3 also has authority, revision, valid_from and last_confirmed.",
		Needs:       needsEither,
		Limits:      "Evidence is optional in Engram, so a memory that cites none passes.",
		Remedy:      "Correct the file, then run `engram rehash` and `engram rebuild-index`. Engram leaves an invalid memory out of its index and says nothing.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, s *engram.Store) {
		p.Nothing("the store has no memory")
		live := map[string]*engram.Memory{}
		for _, m := range s.Memories {
			p.Examined(1)
			if m.Damage != nil {
				at := atMemory(m, "", "unreadable")
				at.Line = cmp.Or(m.Line, m.Damage.Line)
				p.Failf(at, "Engram cannot read the memory: %s", m.Damage.Cause)
				continue
			}
			judgeKeys(p, m)
			judgeBody(p, m)
			if line := notes.ConflictLine(m.Body); line > 0 {
				at := atMemory(m, "", "merge-conflict")
				at.Line = cmp.Or(m.Line, m.BodyLine+line-1)
				p.Failf(at, "both sides of a merge are still in the file, and `engram rehash` accepts them; keep one side")
			}
			if first := live[m.ID]; first != nil && !m.Archived {
				p.Failf(atMemory(m, "id", "duplicate-id"), "%s has the same id", checks.Name(first.Name))
			} else if !m.Archived {
				live[m.ID] = m
			}
		}
	},
}

// A clause is what a contract says about one key.
type clause struct {
	key      string
	required bool
	// wanted describes the values for which valid is true.
	wanted string
	valid  func(engram.Field) bool
}

// judge reports the clauses that fields break. It never shows a value.
func judge(p *checks.Pass, fields engram.Fields, at func(key, kind string) checks.Place, clauses ...clause) {
	for _, c := range clauses {
		switch f := fields.Get(c.key); {
		case !f.IsSet() && c.required:
			p.Failf(at(c.key, "missing-key"), "%s is missing; it must be %s", c.key, c.wanted)
		case f.IsSet() && !c.valid(f):
			p.Failf(at(c.key, "invalid-value"), "%s must be %s", c.key, c.wanted)
		}
	}
}

func isText(f engram.Field) bool { return strings.TrimSpace(f.Text) != "" }

func isTime(f engram.Field) bool { return f.Time().Valid }

func isNames(f engram.Field) bool { return f.Kind != engram.Nested }

func isAny(words ...string) func(engram.Field) bool {
	return func(f engram.Field) bool { return slices.Contains(words, f.Text) }
}

func judgeKeys(p *checks.Pass, m *engram.Memory) {
	const date = "a date, YYYY-MM-DD"
	f, v3 := m.Fields, m.IsV3()
	at := func(key, kind string) checks.Place { return atMemory(m, key, kind) }
	judge(p, f, at,
		clause{"id", true, "a name", isText},
		clause{"type", true, "rule, skill or knowledge", isAny("rule", "skill", "knowledge")},
		clause{"authority", v3, "instruction or reference", isAny("instruction", "reference")},
		clause{"revision", v3, "a whole number from 1", func(f engram.Field) bool { return isCount(f.Text) && strings.Trim(f.Text, "0") != "" }},
		clause{"valid_from", v3, date, isTime},
		clause{"last_confirmed", v3, date, isTime},
		clause{"valid_until", false, date + ", or null", isTime},
		clause{"evidence_refs", false, "a list of trace ids, each beginning tr_", func(f engram.Field) bool {
			return isNames(f) && !slices.ContainsFunc(f.Names(), func(id string) bool { return !isTraceID(id) })
		}},
		clause{"derived_from", false, "a list of session ids", isNames},
		clause{"supersedes", false, "a list of memory ids", isNames},
		clause{"superseded_by", false, "one memory id", func(f engram.Field) bool { return f.Kind < engram.List }},
	)
	if name, email := isText(f.Get("author_name")), isText(f.Get("author_email")); name != email || !name && !isText(f.Get("author")) {
		p.Failf(at("author", "missing-key"), "a memory needs author, or both author_name and author_email")
	}
	if version := f.Get("schema_version"); version.IsSet() && !v3 && version.Text != "1" && version.Text != "2" {
		p.Flagf(at("schema_version", "ignored-value"), "schema_version is not 3, so Engram reads the memory as a legacy one and skips the contract")
	}
	if confidence := f.Get("confidence"); confidence.IsSet() && !isAny("high", "medium", "low")(confidence) {
		p.Flagf(at("confidence", "ignored-value"), "confidence is none of high, medium and low, so Engram serves the memory however little it is trusted")
	}
	if !slices.Contains([]string{"active", "review_due", "superseded", "archived"}, m.Lifecycle()) {
		p.Flagf(at("lifecycle", "ignored-value"), "lifecycle is none of active, review_due, superseded and archived, so Engram serves the memory as active")
	}
}

// maxRuleLines is Engram's default limit on the lines of a rule that are not blank.
const maxRuleLines = 100

// judgeBody fails a memory without content, and flags the faults of layout for
// which Engram also drops one.
func judgeBody(p *checks.Pass, m *engram.Memory) {
	var content, context, example, fenced, afterHeading, cramped, bareURL bool
	filled := 0
	for line := range strings.Lines(m.Body) {
		line = strings.TrimRight(line, " \t\r\n")
		if line != "" {
			filled++
		}
		cramped = cramped || afterHeading && line != ""
		fenced = fenced != strings.HasPrefix(line, "```")
		afterHeading = !fenced && strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
		bareURL = bareURL || !fenced && (strings.Contains(line, " http://") || strings.Contains(line, " https://"))
		content, context, example = content || line == "## Content", context || line == "## Context", example || line == "## Example"
	}
	at := func(key, kind string) checks.Place {
		place := atMemory(m, key, kind)
		place.Line = cmp.Or(m.Line, m.BodyLine)
		return place
	}
	if !content {
		p.Failf(at("## Content", "missing-section"), "the body has no Content section")
	}
	if context && !example {
		p.Failf(at("## Example", "missing-section"), "the body has a Context section and so needs an Example section")
	}
	const dropped = ", for which Engram leaves a memory out of its index"
	if cramped {
		p.Flagf(at("# heading", "layout"), "a heading has no blank line after it"+dropped)
	}
	if bareURL {
		p.Flagf(at("# url", "layout"), "a bare URL stands outside a code fence"+dropped)
	}
	if m.Fields.Text("type") == "rule" && filled > maxRuleLines {
		p.Flagf(at("# length", "layout"), "the rule has more than %d lines"+dropped, maxRuleLines)
	}
}
