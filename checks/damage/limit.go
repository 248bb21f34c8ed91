package damage

import (
	"path"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/integrity"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
)

// What each agent loads, by its own documentation.
const (
	indexLines, indexSize          = 200, 25_000 // Claude Code's MEMORY.md
	instructionBytes               = 4 << 20     // CLAUDE.md
	chainBytes                     = 32 << 10    // Codex: all AGENTS.md from the top down
	workspaceChars, workspaceTotal = 20_000, 60_000
)

var pastLoadLimit = stream{
	Check: checks.Check{
		ID:          "past-load-limit",
		Clause:      "§2.4",
		Title:       "Part of a file is past the size at which the agent stops loading",
		Demands:     "What is kept for the agent reaches it, and is never cut blindly.",
		Needs:       needsNotes,
		Limits:      "Knows the defaults of Claude Code, Codex and OpenClaw. Where a setting can raise the limit, it is a flag.",
		Remedy:      "Shorten the file, and move details to files that it names.",
		Criticality: checks.Important,
	},
	Finish: func(p *checks.Pass, f *integrity.Facts) {
		otherwise("the export has no file that an agent loads within a limit")(p, f)
		chain, workspaces := map[string]*notes.Note{}, map[string]int{}
		for _, n := range f.Notes {
			if dir := path.Dir(n.Path); n.Role == notes.Chained && (chain[dir] == nil || notes.UsualName(n.Path) == "AGENTS.override.md") {
				chain[dir] = n
			}
		}
		for _, n := range f.Notes {
			switch dir := path.Dir(n.Path); {
			case n.Role == notes.Index:
				judgeIndex(p, n)
			case n.Role == notes.Importing && notes.UsualName(n.Path) != "GEMINI.md":
				if p.Examined(1); len(n.Text) > instructionBytes {
					p.Failf(placeIn(n, 1, "file"), "the file is over %d MiB, so Claude Code skips all of it", instructionBytes>>20)
				}
			case n.Role == notes.Chained && chain[dir] == n:
				judgeChain(p, n, chain)
			case n.Role == notes.Workspace || n.Role == notes.Persona:
				workspaces[dir] = judgeWorkspaceFile(p, n, workspaces[dir])
			}
		}
	},
}

// judgeIndex counts neither front matter nor comments, which Claude Code strips.
func judgeIndex(p *checks.Pass, n *notes.Note) {
	p.Examined(1)
	unloaded := map[int]bool{}
	for _, entry := range n.Entries {
		for i := 0; entry.Kind == notes.Comment && i <= strings.Count(entry.Text, "\n"); i++ {
			unloaded[entry.Line+i] = true
		}
	}
	lines, size, number := 0, 0, n.BodyLine-1
	for line := range strings.Lines(strings.TrimRight(n.Body, " \t\n")) {
		if number++; unloaded[number] || lines == 0 && strings.TrimSpace(line) == "" {
			continue
		}
		switch lines, size = lines+1, size+len(line); {
		case lines > indexLines:
			p.Failf(placeIn(n, number, "lines"), "Claude Code loads the first %d lines of the index, so the memories from here on are lost to it", indexLines)
			return
		case size > indexSize: // its documents do not say whether it counts bytes or characters
			certain := utf8.RuneCountInString(n.Body) > indexSize*11/10 && len(unloaded) == 0
			p.Reportf(severity.FailIf(certain), placeIn(n, number, "size"), "Claude Code loads the first %d KB of the index, so the memories from here on are lost to it", indexSize/1000)
			return
		}
	}
}

func judgeChain(p *checks.Pass, n *notes.Note, chain map[string]*notes.Note) {
	p.Examined(1)
	above := 0
	for dir := path.Dir(n.Path); dir != path.Dir(dir); {
		if dir = path.Dir(dir); chain[dir] != nil {
			above += len(chain[dir].Text)
		}
	}
	if room := max(chainBytes-above, 0); len(n.Text) > room {
		p.Flagf(placeIn(n, 1+strings.Count(n.Text[:room], "\n"), "chain"),
			"Codex loads %d KiB of the AGENTS.md files from the top folder down, unless project_doc_max_bytes is raised, and that ends here", chainBytes>>10)
	}
}

// judgeWorkspaceFile returns how many characters of the workspace are loaded, with this file.
func judgeWorkspaceFile(p *checks.Pass, n *notes.Note, loaded int) int {
	p.Examined(1)
	size := utf8.RuneCountInString(n.Text)
	total := loaded + min(size, workspaceChars)
	if size > workspaceChars {
		p.Flagf(placeIn(n, 0, "file"), "the file has %d characters, and OpenClaw loads %d of them unless bootstrapMaxChars is raised", size, workspaceChars)
	} else if total > workspaceTotal && loaded <= workspaceTotal {
		p.Flagf(placeIn(n, 0, "workspace"), "with this file the workspace's top files pass the %d characters that OpenClaw loads in all by default", workspaceTotal)
	}
	return total
}
