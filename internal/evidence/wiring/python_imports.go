package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

func (f frame) addPythonPath(dirs []string) {
	for _, dir := range dirs {
		if dir = f.abs(dir); !hasHole(path.Base(dir)) && !slices.Contains(f.pythonPath, dir) && len(f.pythonPath) < maxDepth {
			f.pythonPath = append(f.pythonPath, dir)
		}
	}
}

// importStatement follows "import a.b as c, d" or "from .a import b, c".
func (f frame) importStatement(tokens []lex.Token) {
	dotted := func(tokens []lex.Token) (name string) {
		if i := lex.Index(tokens, "as"); i >= 0 {
			tokens = tokens[:i]
		}
		for _, t := range tokens[:min(len(tokens), maxDepth)] {
			name += t.Text
		}
		return name
	}
	i := lex.Index(tokens, "import")
	list := tokens[i+1:]
	if lex.At(list, 0).Is("(") {
		list = list[0].Inner
	}
	var names []string
	for _, item := range lex.Split(list, ",") {
		names = append(names, dotted(item))
	}
	if i > 0 {
		f.importPython(dotted(tokens[1:i]), names)
		return
	}
	for _, name := range names {
		f.importPython(name, nil)
	}
}

// importPython follows the import of a module, and of those of the names in it that are modules too.
func (f frame) importPython(module string, names []string) {
	var dirs []string
	for dir := f.home(); dir != ""; dir = dir[:strings.LastIndexByte(dir, '/')] {
		dirs = append(dirs, dir)
	}
	dirs = append(dirs, f.dir)
	if strings.HasPrefix(module, ".") {
		bare := strings.TrimLeft(module, ".")
		up := min(len(module)-len(bare), len(dirs)) - 1
		module, dirs = bare, dirs[up:up+1]
	}
	visit := func(f frame, file string) { f.importFile(file, lex.Python) }
	f.findModule(module, dirs, visit)
	for _, name := range names {
		if name != "*" {
			f.findModule(strings.TrimPrefix(module+"."+name, "."), dirs, visit)
		}
	}
}

// findModule visits the file of a module, and imports the packages above it.
func (f frame) findModule(module string, first []string, visit func(frame, string)) {
	name := strings.ReplaceAll(module, ".", "/")
	if hasHole(name) {
		if name = strings.TrimPrefix(name, hole+"/"); !strings.HasPrefix(name, hole) {
			name = hole + "/" + name
		}
		f.resolve(name+".py", lex.Python, visit)
		return
	}
	if !f.hasModuleNamed(path.Base(name)) {
		return
	}
	endings := []string{".py", "/__init__.py"}
	if name == "" { // the package of "from . import x"
		endings = endings[1:]
	}
	for _, dir := range slices.Concat(first, f.pythonPath, f.pythonProjects()) {
		start := path.Join(dir, name)
		for _, ending := range endings {
			if files := f.match(start + ending); len(files) == 1 {
				for above := path.Dir(files[0]); above != "." && f.Has(above+"/__init__.py"); above = path.Dir(above) {
					f.importFile(above+"/__init__.py", lex.Python)
				}
				visit(f, files[0])
				return
			}
		}
	}
	f.elsewhere(name, lex.Python)
}

// hasModuleNamed rules out, at once, the many imports of other projects' modules and of names within a module.
func (t *tracer) hasModuleNamed(name string) bool {
	if t.pythonNames == nil {
		t.pythonNames = map[string]bool{".": true}
		for _, file := range t.Files {
			if module, isPython := strings.CutSuffix(file, ".py"); isPython {
				t.pythonNames[path.Base(module)], t.pythonNames[path.Base(path.Dir(file))] = true, true
			}
		}
	}
	return t.pythonNames[name]
}

// pythonProjects lists the folders whose modules an installed project makes importable.
func (t *tracer) pythonProjects() []string {
	if t.projects == nil {
		t.projects = []string{root, root + "/src"}
		for _, name := range t.Files {
			if dir, base := path.Split(name); dir != "" && (base == "pyproject.toml" || base == "setup.py") && len(t.projects) < maxDepth {
				t.projects = append(t.projects, rooted(dir), rooted(dir+"src"))
			}
		}
	}
	return t.projects
}
