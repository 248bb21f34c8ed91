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
		case len(arg) > 2 && (arg[1] == 'm' || arg[1] == 'c'):
			f.python("", slices.Concat([]string{arg[:2], arg[2:]}, args[i+1:]), stdin)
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
