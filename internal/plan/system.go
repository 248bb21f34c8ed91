package plan

import (
	_ "embed"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/tree"
)

//go:embed systems.yaml
var systemsText []byte

// system is a memory system whose commands are known.
type system struct {
	Name              string
	Formats, Packages []string
	// How replaces a piece's general instructions.
	How map[string]string
}

// recognise goes by the evidence and the config's name for the system, and failing those by what the tree depends on.
func recognise(a *gates.Audit, dependencies string) []system {
	shown := []string{a.Settings.System}
	for _, e := range a.Evidence {
		shown = append(shown, e.Format)
	}
	if a.Erasure != nil {
		shown = append(shown, a.Erasure.Systems...)
	}
	if found := systemsIn(strings.Join(shown, " "), "", func(s system) []string { return s.Formats }); len(found) > 0 {
		return found
	}
	return systemsIn(dependencies, "@/-", func(s system) []string { return s.Packages })
}

// systemsIn finds the systems that have one of their names among a text's words, which may hold the given marks.
func systemsIn(text, marks string, names func(system) []string) []system {
	words := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune(marks, c)
	})
	return slices.DeleteFunc(embedded[system](systemsText), func(s system) bool {
		return !slices.ContainsFunc(names(s), func(name string) bool { return slices.Contains(words, name) })
	})
}

// dependencies returns the text of the files that list the packages of a tree, or of a project in one of its top folders.
func dependencies(dir string) (string, error) {
	const largest = 1 << 20
	t, err := tree.Open(dir)
	if err != nil {
		return "", err
	}
	defer t.Close()
	names, err := t.Files()
	var text strings.Builder
	for _, name := range names {
		if !listsDependencies(name) {
			continue
		}
		var file fs.File
		if file, err = t.Open(name); err != nil {
			break
		}
		_, _ = io.Copy(&text, io.LimitReader(evidence.Text(file), largest)) // what was read will do for a hint
		file.Close()
		text.WriteByte('\n')
	}
	return text.String(), err
}

func listsDependencies(name string) bool {
	return strings.Count(name, "/") <= 1 && slices.Contains([]string{"package.json", "pyproject.toml", "requirements.txt", ".mcp.json"}, path.Base(name))
}
