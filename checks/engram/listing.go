package engram

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
)

var hashMismatch = checks.Rule[*Facts]{
	Check: checks.Check{
		ID:          "engram-hash-mismatch",
		Clause:      "Way:P2",
		Title:       "The memory files disagree with the hash list",
		Demands:     "memory.hashes.json lists every memory with the SHA-256 of its file, and lists nothing that is gone.",
		Needs:       needsStore,
		Limits:      "`engram rehash` accepts whatever is on disk and drops archived files, so the list shows accidents and careless edits only.",
		Remedy:      "Restore the file or the list, or review the change and run `engram rehash`; docs/guides/engram.md has the steps after a merge. Against line-ending conversion, mark the store `-text` in .gitattributes.",
		Criticality: checks.Critical,
	},
	Run: func(p *checks.Pass, f *Facts) {
		f.each(p, "memory", func(s *engram.Store) {
			// Engram always writes the list, and serves no memory that lacks a hash.
			serves := slices.ContainsFunc(s.Memories, func(m *engram.Memory) bool { return !m.Archived })
			if !usable(p, s, s.Hashes, "memory.hashes.json", severity.FailIf(serves)) {
				return
			}
			listed := map[string]string{}
			for _, entry := range s.Hashes.Entries {
				listed[entry.Name] = entry.Hash
			}
			for _, m := range s.Memories {
				if hash, ok := listed[m.Name]; ok {
					p.Examined(1)
					compareHash(p, m, hash)
				} else if !m.Archived {
					p.Examined(1)
					p.Failf(atMemory(m, "", "unlisted"), "the hash list does not have the file, so Engram did not write it")
				}
			}
			findGone(p, s, s.Hashes)
		})
	},
}

func compareHash(p *checks.Pass, m *engram.Memory, listed string) {
	const skipped = "; Engram skips the memory until that is undone"
	switch listed {
	case m.Digests.Stored:
	case m.Digests.LF:
		p.Failf(atMemory(m, "", "line-endings"), "the file differs from its hash only because its line endings were converted to CRLF"+skipped)
	case m.Digests.CRLF:
		p.Failf(atMemory(m, "", "line-endings"), "the file differs from its hash only because its CRLF line endings were converted to LF"+skipped)
	case m.Digests.Decoded:
		p.Failf(atMemory(m, "", "encoding"), "the file differs from its hash only because it was saved with a byte-order mark or as UTF-16"+skipped)
	default:
		p.Failf(atMemory(m, "", "changed"), "the file does not match its hash, so it was changed outside Engram")
	}
}

// usable reports whether a listing can be compared with the files, and otherwise says why not.
func usable(p *checks.Pass, s *engram.Store, l *engram.Listing, name string, ifAbsent checks.Outcome) bool {
	at := checks.Place{Subject: name, Path: s.Path, Kind: "no-listing", Key: string(s.Scope)}
	switch {
	case l == nil && len(s.Memories) > 0:
		p.Reportf(ifAbsent, at, "the store has no %s to compare its memories with", name)
	case l != nil && l.Damage != nil:
		p.Examined(1)
		at.Path, at.Line = l.Path, l.Damage.Line
		p.Failf(at.As("unreadable"), "Engram takes the file for empty, since it cannot be read: %s", l.Damage.Cause)
	}
	return l != nil && l.Damage == nil
}

func findGone(p *checks.Pass, s *engram.Store, l *engram.Listing) {
	present := map[string]bool{}
	for _, m := range s.Memories {
		present[m.Name] = true
	}
	for _, entry := range l.Entries {
		if !present[entry.Name] {
			id := cmp.Or(entry.Fields.Text("id"), strings.TrimSuffix(path.Base(entry.Name), ".md"))
			p.Examined(1)
			p.Failf(checks.Place{Subject: id, Path: l.Path, Line: entry.Line, Kind: "gone", Key: string(s.Scope) + " " + entry.Name},
				"%s is listed and is gone", checks.Name(entry.Name))
		}
	}
}

var indexMismatch = checks.Rule[*engram.Store]{
	Check: checks.Check{
		ID:          "engram-index-mismatch",
		Clause:      "Way:P2 Way:P3",
		Title:       "The memory files disagree with the index",
		Demands:     "memory.index.json has an entry for every memory outside the archive, true to its file, and for nothing else.",
		Needs:       needsEither,
		Limits:      "A difference in dates or supersession links, on which Engram never acts, is flagged. Summaries, tags and routing terms are not compared.",
		Remedy:      "Run `engram rebuild-index`. Engram chooses what to serve from the index, without looking at the files.",
		Criticality: checks.Important,
	},
	Run: func(p *checks.Pass, s *engram.Store) {
		p.Nothing("the store has no memory")
		if !s.Bundle {
			if !usable(p, s, s.Index, "memory.index.json", checks.Flagged) {
				return
			}
			findGone(p, s, s.Index)
		}
		for _, m := range s.Memories {
			if m.Archived || m.Damage != nil {
				continue
			}
			if p.Examined(1); m.Entry == nil {
				p.Failf(atMemory(m, "", "unlisted"), "the index does not have the memory, so Engram never serves it")
				continue
			}
			compareEntry(p, m)
		}
	},
}

// summarises reports whether summary could be the start of body with its markup
// taken out. Engram drops some punctuation even within words, and cuts the last word short.
func summarises(summary, body string) bool {
	plain := func(text string) string {
		return strings.Map(func(r rune) rune {
			if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return -1
			}
			return r
		}, text)
	}
	const longest = 1024 // far more than Engram writes
	words, body := strings.Fields(summary[:min(len(summary), longest)]), plain(body)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(body, plain(word)) })
}

func compareEntry(p *checks.Pass, m *engram.Memory) {
	if scope := m.Entry.Fields.Text("scope"); scope != "" && scope != string(m.Scope) {
		p.Failf(atMemory(m, "scope", "stale"), "the index entry's scope is not that of the root")
	}
	if !summarises(m.Entry.Fields.Text("summary"), m.Body) {
		p.Flagf(atMemory(m, "summary", "stale"), "the index's summary has a word that the file has not, so one was edited after the other")
	}
	// Releases before 0.0.28 indexed none of the keys of schema 3.
	legacyIndex := !m.Entry.Fields.Get("authority").IsSet()
	for _, key := range [...]struct {
		name, absent string
		outcome      checks.Outcome
	}{
		{"id", "", checks.Failed}, {"type", "", checks.Failed}, {"authority", m.Authority(), checks.Failed},
		{"confidence", "medium", checks.Failed}, {"lifecycle", "active", checks.Failed}, {"revision", "", checks.Failed},
		{"evidence_refs", "", checks.Failed}, {"derived_from", "", checks.Failed},
		{"supersedes", "", checks.Flagged}, {"superseded_by", "", checks.Flagged},
		{"valid_from", "", checks.Flagged}, {"valid_until", "", checks.Flagged}, {"last_confirmed", "", checks.Flagged},
	} {
		stated, indexed := m.Fields.Get(key.name), m.Entry.Fields.Get(key.name)
		if legacyIndex && !indexed.IsSet() || stated.Text == indexed.Text && slices.Equal(stated.List, indexed.List) {
			continue
		}
		if !strings.EqualFold(cmp.Or(strings.Join(stated.Names(), ","), key.absent), cmp.Or(strings.Join(indexed.Names(), ","), key.absent)) {
			p.Reportf(key.outcome, atMemory(m, key.name, "stale"), "the file and its index entry disagree on %s", key.name)
		}
	}
}
