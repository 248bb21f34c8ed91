package stores

import (
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// Markdown is the medium of an agent's notes. Their history is git's.
const Markdown residue.Medium = "Markdown"

var markdown = system{
	layouts: []residue.Layout{{Medium: Markdown, Named: isMemoryNote}},
	read: func(s *Stores) reader {
		return reader{file: func(f file, _ []byte) error {
			if isMemoryNote(f.path) {
				s.fragments = append(s.fragments, func(yield func(Survivor)) { readNote(f, yield) })
			}
			return nil
		}}
	},
}

func isMemoryNote(name string) bool {
	steps := strings.Split(strings.ToLower(name), "/")
	return notes.IsMarkdown(name) && slices.ContainsFunc(steps, func(step string) bool {
		return slices.Contains([]string{"memory", "memories", "memory-bank", "memory.md", "claude.md", "agents.md", "gemini.md", "user.md"}, step)
	})
}

// readNote yields a note whole, so that no line of a deleted text which it still has counts as a survivor.
func readNote(f file, yield func(Survivor)) {
	_ = f.read(func(r io.Reader) error { // the scan reports what cannot be read
		text, err := evidence.ReadAll(evidence.Text(r))
		yield(Survivor{Item: residue.Item{Text: string(text)}, Path: f.path})
		return err
	})
}
