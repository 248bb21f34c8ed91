package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// python follows a command line of the interpreter.
func (f frame) python(_ string, args []string, stdin string) {
	for _, list := range f.env["PYTHONPATH"] {
		f.addPythonPath(strings.Split(list, ":"))
	}
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "-W" || arg == "-X":
			i++
		case lex.OneOf(arg, "-V --version -h --help"):
			return
		case arg == "-":
			i = len(args)
		case arg == hole && (lex.LanguageOf(argument(args, i+1)) == lex.Python || argument(args, i+1) == "-m"):
		case !strings.HasPrefix(arg, "-"):
			if len(f.files(arg+"/__main__.py")) > 0 && !hasHole(arg) {
				arg += "/__main__.py"
			}
			f.execute(arg, lex.Python, args[i+1:])
			return
		case strings.HasSuffix(arg, "c") && i+1 < len(args):
			f.runCode(args[i+1], lex.Python, args[i+2:])
			return
		case strings.HasSuffix(arg, "m") && i+1 < len(args):
			f.runModule(args[i+1], args[i+2:], stdin)
			return
		}
	}
	if !f.piped(stdin, lex.Python) {
		f.at(f.Line+1).runCode(stdin, lex.Python, nil)
	}
}

func (f frame) runModule(module string, args []string, stdin string) {
	found := false
	for _, name := range []string{module, module + ".__main__"} {
		f.findModule(name, []string{f.dir}, func(f frame, file string) {
			if found = true; path.Base(file) == "__init__.py" {
				f.importFile(file, lex.Python)
			} else {
				f.library = false
				f.runFile(file, lex.Python, args)
			}
		})
	}
	if !found && !hasHole(module) {
		f.command(append([]string{module}, args...), stdin)
	}
}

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

// elsewhere puts in doubt the scripts that an import may name through a search path that we do not know.
func (f frame) elsewhere(name string, lang lex.Language) {
	for _, script := range f.scripts {
		if lex.LanguageOf(script) == lang && strings.HasSuffix("/"+stem(script), "/"+name) {
			f.unsure().importFile(script, lang)
		}
	}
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

// importFile reads a module.
func (f frame) importFile(name string, lang lex.Language) {
	if f.tracesTests() && !f.isScript(name) && (f.library || !inToolFolder(name)) {
		return // tests are started by tools, and not by the application
	}
	f.library, f.env = true, nil
	f.runFile(name, lang, nil)
}
