package damage

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
)

const (
	needsNotes = "Markdown memory (--export, or in DIR)"
	noNotes    = "the export has no Markdown file"
)

func placeIn(n *notes.Note, line int, kind string) checks.Place {
	return checks.Place{Subject: n.Name, Path: n.Path, Line: line, Kind: kind}
}

var unindexedNote = stream{
	Check: checks.Check{
		ID:          "unindexed-note",
		Clause:      "§2.1",
		Title:       "A memory file is missing from the index",
		Demands:     "Each topic file can be reached from its MEMORY.md, which is all that the agent loads by itself.",
		Needs:       "a folder with a MEMORY.md that is an index (--export, or in DIR)",
		Limits:      "A flag, since an agent may still list the folder. A link from a listed file counts, and so does the file's name anywhere in the index.",
		Remedy:      "Add a line for the file to MEMORY.md, or delete the file.",
		Criticality: checks.Important,
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		otherwise("the export has no index with topic files")(p, f)
		// Two folders can have files of one name, so they are known by their paths.
		byPath, indexes, reached := map[string]*notes.Note{}, map[string]*notes.Note{}, map[*notes.Note]bool{}
		var queue []*notes.Note
		for _, n := range f.Notes {
			if byPath[n.Path] = n; n.Role == notes.Index {
				indexes[path.Dir(n.Path)], reached[n], queue = n, true, append(queue, n)
			}
		}
		for ; len(queue) > 0; queue = queue[1:] {
			targets := slices.Clone(queue[0].Mentions)
			for _, link := range queue[0].Links {
				targets = append(targets, notes.Spellings(link.Target)...)
			}
			for _, target := range targets {
				if next := byPath[strings.TrimSuffix(queue[0].Path, queue[0].Name)+target]; next != nil && !reached[next] {
					reached[next], queue = true, append(queue, next)
				}
			}
		}
		for _, n := range f.Notes {
			index := indexAbove(indexes, n)
			if n.Role != notes.Topic || index == nil {
				continue
			}
			if p.Examined(1); !reached[n] && !namesFile(index.Body, path.Base(n.Name)) {
				p.Flagf(placeIn(n, 0, ""), "the index does not list this file, so the agent may never read it")
			}
		}
	},
}

func indexAbove(indexes map[string]*notes.Note, n *notes.Note) *notes.Note {
	for dir := path.Dir(n.Path); ; dir = path.Dir(dir) {
		if indexes[dir] != nil || dir == path.Dir(dir) {
			return indexes[dir]
		}
	}
}

// namesFile reports whether text has the name, and not only as the end of a longer one.
func namesFile(text, name string) bool {
	for {
		before, after, found := strings.Cut(text, name)
		if !found || before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n([</`'\"*:") {
			return found
		}
		text = name[len(name)-1:] + after
	}
}

var mergeConflict = stream{
	Check: checks.Check{
		ID:          "merge-conflict",
		Clause:      "§2.2",
		Title:       "A memory holds the markers of an unfinished merge",
		Demands:     "A conflict between two versions of a memory is resolved before the agent reads it.",
		Needs:       needsExport,
		Limits:      "Needs all three markers, each at the start of a line and outside a code block. In a record of another format it is a flag.",
		Remedy:      "Keep the side that is true, and delete the other with the markers.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		const message = "both sides of a merge are still here, so the agent reads both"
		if n := it.Note; n != nil {
			p.Examined(1)
			if line := notes.ConflictLine(n.Text); line > 0 {
				p.Failf(placeIn(n, line, ""), message)
			}
		} else if r := it.Record; r != nil && r.Format != export.Markdown && !r.Verbatim {
			if p.Examined(1); notes.ConflictLine(r.Content) > 0 {
				p.Flagf(placeOf(r, ""), message)
			}
		}
	},
	Finish: otherwise("no record has a text"),
}

var tornFile = stream{
	Check: checks.Check{
		ID:          "torn-file",
		Clause:      "MAQS:B4 §2.5",
		Title:       "A Markdown file is cut off or corrupt",
		Demands:     "A file is always complete: a reader sees either its old content or its new.",
		Needs:       needsNotes,
		Limits:      "A file that was cut between two entries looks whole. Torn JSON and SQLite are found by malformed-record.",
		Remedy:      "Restore the file from git or a backup. Write to a temporary file and rename it, so that a crash cannot leave half of one.",
		Criticality: checks.Important,
	},
	Each: func(p *checks.Pass, it *integrity.Item) {
		n := it.Note
		if n == nil {
			return
		}
		p.Examined(1)
		switch at := placeIn(n, n.Tear.Line, string(n.Tear.Kind)); n.Tear.Kind {
		case notes.NotText:
			p.Failf(at, "the bytes here are not UTF-8, so the file was cut within a character or saved in another encoding; save it as UTF-8")
		case notes.ZeroBytes:
			p.Failf(at, "the file has zero bytes here, as a crash leaves them, or is UTF-16 without a byte-order mark")
		case notes.OpenFront, notes.OpenFence, notes.OpenLink:
			p.Flagf(at, "the %s that starts here never ends", n.Tear.Kind)
		default:
			if n.Role == notes.Topic && strings.TrimSpace(n.Body) == "" {
				p.Flagf(at.As("empty"), "the file holds no text")
			}
		}
	},
	Finish: otherwise(noNotes),
}
