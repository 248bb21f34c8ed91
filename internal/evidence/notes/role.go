// Package notes reads memory that is kept as Markdown: instruction files,
// indexes with their topic files, memory banks and daily notes.
package notes

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Role is what a file is to the agent that loads it.
type Role string

// The roles. The name MEMORY.md has three of them, told apart by its content and its neighbours.
const (
	// Importing is CLAUDE.md or GEMINI.md: instructions that may import other files.
	Importing Role = "instructions with imports"
	// Chained is AGENTS.md, which is loaded together with those in the folders above it.
	Chained Role = "chained instructions"
	// Rules is any other file of instructions, such as a Cursor rule.
	Rules Role = "rules"
	// Index is Claude Code's MEMORY.md, and Topic a file that it should list.
	Index Role = "index"
	Topic Role = "topic"
	// Workspace is a file of facts at the top of an OpenClaw workspace, and Persona one of instructions there.
	Workspace Role = "workspace"
	Persona   Role = "persona"
	// Sections is a file of Hermes, whose entries are divided by lines of §.
	Sections Role = "sections"
	// Plain is any other note: a daily log, a page of a memory bank, a memory of Serena or Basic Memory.
	Plain Role = "note"
)

// Instructs reports whether the file is made of instructions by design.
func (r Role) Instructs() bool { return r == Importing || r == Chained || r == Rules || r == Persona }

const indexName = "MEMORY.md"

var (
	ruleFiles      = []string{".cursorrules", ".clinerules", ".windsurfrules", "copilot-instructions.md"}
	ruleFolders    = []string{"/.cursor/rules/", "/.claude/rules/", "/.clinerules/", "/.windsurf/rules/"}
	noteFolders    = []string{"/memory-bank/", "/.serena/memories/"}
	personaFiles   = []string{"SOUL.md", "AGENTS.md", "IDENTITY.md", "TOOLS.md", "HEARTBEAT.md"}
	workspaceFiles = []string{indexName, "USER.md"}
)

// IsReadMe reports whether a file describes its folder or project, by its name.
func IsReadMe(name string) bool { return strings.EqualFold(path.Base(name), "README.md") }

// IsMarkdown reports whether a file is Markdown by its name.
func IsMarkdown(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return ext == ".md" || ext == ".mdc" || ext == ".markdown" || slices.Contains(ruleFiles, path.Base(name))
}

// UsualName returns a file's name without its folder, and with .MD as .md. Most
// desktops take the two for the same, so an agent there loads MEMORY.MD as its index.
func UsualName(name string) string {
	base := path.Base(name)
	if ext := path.Ext(base); ext != ".md" && strings.EqualFold(ext, ".md") {
		return strings.TrimSuffix(base, ext) + ".md"
	}
	return base
}

// Folder tells the roles of the files in a file system. It serves one goroutine.
type Folder struct {
	files fs.FS
	// top is the path of the file system itself, whose last elements can be telling.
	top     string
	systems map[string]system
}

// system is the kind of memory that a directory is the top of.
type system int

const (
	none system = iota
	openClaw
	hermes
	indexed
)

// NewFolder returns the roles in files, which lies at the path top.
func NewFolder(files fs.FS, top string) *Folder { return &Folder{files, top, map[string]system{}} }

// Role returns the role of a Markdown file, and whether its name or place shows it to be memory.
func (f *Folder) Role(name string) (role Role, known bool) {
	dir, base := path.Dir(name), UsualName(name)
	place := "/" + path.Join(f.top, dir) + "/"
	under := func(folder string) bool { return strings.Contains(place, folder) }
	isWorkspaceFile, isPersonaFile := slices.Contains(workspaceFiles, base), slices.Contains(personaFiles, base)
	switch {
	case isPersonaFile && f.system(dir) == openClaw:
		return Persona, true
	case isWorkspaceFile && f.system(dir) == openClaw:
		return Workspace, true
	case isWorkspaceFile && f.system(dir) == hermes:
		return Sections, true
	case base == indexName && f.system(dir) == indexed:
		return Index, true
	case base == "CLAUDE.md" || base == "CLAUDE.local.md" || base == "GEMINI.md":
		return Importing, true
	case base == "AGENTS.md" || base == "AGENTS.override.md":
		return Chained, true
	case slices.Contains(ruleFiles, base) || strings.HasSuffix(base, ".instructions.md") || slices.ContainsFunc(ruleFolders, under):
		return Rules, true
	case base == indexName || slices.ContainsFunc(noteFolders, under):
		return Plain, true
	case strings.EqualFold(path.Ext(base), ".mdc"):
		return Rules, false
	}
	for ; ; dir = path.Dir(dir) {
		switch {
		case path.Base(dir) == "memory" && f.system(path.Dir(dir)) == openClaw:
			return Plain, true
		case f.system(dir) == indexed:
			// A MEMORY.md at the top of a repository does not make every page in it a memory.
			return Topic, f.namedMemory(dir) || dir != "." && dir == path.Dir(name)
		case dir == ".":
			return Plain, false
		}
	}
}

func (f *Folder) namedMemory(dir string) bool {
	base := strings.ToLower(path.Base(path.Join(f.top, dir)))
	return strings.HasSuffix(base, "memory") || strings.HasSuffix(base, "memories")
}

func (f *Folder) system(dir string) system {
	found, asked := f.systems[dir]
	if !asked {
		found = f.recognise(dir)
		f.systems[dir] = found
	}
	return found
}

func (f *Folder) recognise(dir string) system {
	has := func(name string) bool { return f.spelled(dir, name) != "" }
	if has("SOUL.md") {
		return openClaw
	}
	days, _ := fs.ReadDir(f.files, path.Join(dir, "memory")) // with no such folder there are none
	if slices.ContainsFunc(days, isDaily) && !has("memory/"+indexName) {
		return openClaw
	}
	index, found := f.text(f.spelled(dir, indexName))
	user, hasUser := f.text(f.spelled(dir, "USER.md"))
	switch {
	case hasDivider(index) || hasDivider(user) || hasUser && path.Base(path.Join(f.top, dir)) == "memories":
		return hermes
	case found && (f.namedMemory(dir) || len(Parse(indexName, Index, index).Links) > 0):
		return indexed
	}
	return none
}

// spelled returns the name under which a folder has a .md file, or nothing.
func (f *Folder) spelled(dir, name string) string {
	stem := path.Join(dir, strings.TrimSuffix(name, ".md"))
	for _, ext := range []string{".md", ".MD", ".Md"} {
		if f.Has(stem + ext) {
			return stem + ext
		}
	}
	return ""
}

// Has reports whether there is a file or folder of this name.
func (f *Folder) Has(name string) bool {
	_, err := fs.Stat(f.files, name)
	return err == nil
}

// IsText reports whether the file can be read, and holds nothing but text.
func (f *Folder) IsText(name string) bool {
	text, found := f.text(name)
	return found && utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// text reads a neighbour only to tell roles. If it is memory, its own reading reports what is wrong with it.
func (f *Folder) text(name string) (string, bool) {
	file, err := f.files.Open(name)
	if err != nil {
		return "", false
	}
	defer file.Close()
	text, err := evidence.ReadAll(evidence.Text(file))
	return string(text), err == nil
}

func isDaily(entry fs.DirEntry) bool {
	matches, _ := path.Match("[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*.md", UsualName(entry.Name()))
	return matches
}

func hasDivider(text string) bool {
	return strings.Contains(text, "\n§\n") || strings.Contains(text, "\n§\r\n")
}
