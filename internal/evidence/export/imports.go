package export

import (
	"io/fs"
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
)

// imported is a file that an agent loads because another names it, at the end of so many imports.
type imported struct {
	name  string
	depth int
}

// maxImportDepth is how far Claude Code and Gemini CLI follow imports.
const maxImportDepth = 5

func (s *noteSender) noteImports(n unparsed, depth int) {
	if n.role != notes.Importing || depth == maxImportDepth || !strings.Contains(n.text, "@") {
		return
	}
	for _, link := range notes.Parse(n.file.Name, n.role, n.text).Links {
		s.imports = append(s.imports, imported{link.Target, depth + 1})
	}
}

// readImports reads, as instructions, each imported file whose path is not yet among those taken, and adds it to them.
func (s *noteSender) readImports(taken map[string]bool) error {
	for ; len(s.imports) > 0; s.imports = s.imports[1:] {
		next := s.imports[0]
		file := s.source.File(next.name)
		if !s.source.IsDir() {
			file.Path = path.Join(path.Dir(s.source.Path), strings.TrimPrefix(next.name, path.Dir(s.source.Name)+"/"))
		}
		if taken[file.Path] || !s.isText(next.name) {
			continue
		}
		taken[file.Path] = true
		role := notes.Rules
		if notes.IsMarkdown(next.name) {
			role = notes.Importing
		}
		if err := s.readAs(file, role, true, next.depth); err != nil {
			return err
		}
	}
	return nil
}

// isText leaves out a folder, a picture, and a file that is missing, which is a broken reference.
func (s *noteSender) isText(name string) bool {
	info, err := fs.Stat(s.source.FS, name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > evidence.MaxDocument {
		return false
	}
	return notes.IsMarkdown(name) || s.folder.IsText(name)
}
