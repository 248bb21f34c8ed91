package wayaudit_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/wayaudit/wayaudit"

// layout holds, for each path in the table of docs/architecture.md, its row.
// A path that ends in a slash stands for the packages below it.
type layout map[string]int

func readLayout(t *testing.T) layout {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "\n## Packages\n")
	table, _, _ = strings.Cut(table, "\n## ")
	rows, code := layout{".": 0}, regexp.MustCompile("`([^`]+)`")
	for row, line := range strings.Split(table, "\n") {
		if cells := strings.Split(line, "|"); len(cells) > 2 {
			for _, name := range code.FindAllStringSubmatch(cells[1], -1) {
				rows[strings.TrimSuffix(name[1], "…")] = row
			}
		}
	}
	return rows
}

func (l layout) row(pkg string) (int, bool) {
	row, listed := l[pkg]
	for ; !listed && pkg != "."; pkg = path.Dir(pkg) {
		row, listed = l[path.Dir(pkg)+"/"]
	}
	return row, listed
}

// eachImport visits the imports of the module's own packages by its source files, tests aside.
func eachImport(t *testing.T, visit func(file, imported string)) {
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name()[0] == '.' || entry.Name() == "testdata" || name == "fixtures"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		visit(name, ".") // so that a package with no imports needs its row too
		for _, spec := range file.Imports {
			if imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module+"/"); ours {
				visit(name, imported)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsFollowTheLayout(t *testing.T) {
	rows, unlisted := readLayout(t), map[string]bool{}
	eachImport(t, func(file, imported string) {
		own, listed := rows.row(path.Dir(file))
		if other, _ := rows.row(imported); !listed {
			unlisted[path.Dir(file)] = true
		} else if other > own {
			t.Errorf("%s imports %s, which stands below it in the table of docs/architecture.md", file, imported)
		}
	})
	for pkg := range unlisted {
		t.Errorf("%s has no row in the table of docs/architecture.md", pkg)
	}
}

func TestNoGateImportsAnother(t *testing.T) {
	eachImport(t, func(file, imported string) {
		if strings.HasPrefix(file, "internal/gate/") && strings.HasPrefix(imported, "internal/gate/") {
			t.Errorf("%s imports %s; gates meet only through package gate", file, imported)
		}
	})
}
