package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// node follows a command line of Node.js or a runtime like it.
func (f frame) node(tool string, args []string, stdin string) {
	if tool == "deno" && argument(args, 0) == "test" {
		f.testRunner(tool, args[1:], stdin)
		return
	}
	if lex.OneOf(argument(args, 0), "run watch") {
		args = args[1:]
	}
	set, rest := options(args, "-r --require --import --loader -e --eval -p --print -P --project --tsconfig --env-file --run", true)
	for _, module := range given(set, "-r --require --import") {
		f.importJS(f.dir, module)
	}
	switch inline := given(set, "-e --eval -p --print"); {
	case len(given(set, "-c --check -v --version")) > 0:
	case set["--test"] != nil:
		f.testRunner(tool, rest, stdin)
	case set["--run"] != nil:
		f.runScripts(set["--run"][0], rest, false)
	case len(inline) > 0 || len(rest) == 0 || rest[0] == "-":
		f.runCode(strings.Join(inline, "\n")+stdin, lex.JavaScript, nil)
	case strings.Contains(rest[0], "node_modules/") && lex.OneOf(stem(path.Base(rest[0])), "jest vitest mocha"):
		f.testRunner(stem(path.Base(rest[0])), rest[1:], stdin)
	default:
		f.execute(f.moduleFile(f.abs(rest[0])), lex.JavaScript, rest[1:])
	}
}

// moduleFile adds to a path the extension or index file that Node.js and TypeScript would.
func (f frame) moduleFile(abs string) string {
	if hasHole(path.Base(abs)) {
		return abs
	}
	for _, start := range []string{abs, stem(abs), abs + "/index"} {
		for ending := range strings.SplitSeq(" .js .ts .mjs .cjs .mts .cts .jsx .tsx", " ") {
			if len(f.match(start+ending)) > 0 {
				return start + ending
			}
		}
	}
	return abs
}

// importJS follows the import of a module from a folder.
func (f frame) importJS(dir, module string) {
	module = strings.TrimPrefix(module, "file://")
	if !strings.HasPrefix(module, ".") && !strings.HasPrefix(module, "/") && !strings.HasPrefix(module, hole) {
		// A package, or an alias such as @/lib/x.
		if _, rest, found := strings.Cut(module, "/"); found {
			f.elsewhere(stem(rest), lex.JavaScript)
		}
		return
	}
	visit := func(f frame, file string) {
		if lex.LanguageOf(file) == lex.JavaScript {
			f.importFile(file, lex.JavaScript)
		}
	}
	f.resolve(f.moduleFile(f.in(dir).abs(module)), lex.JavaScript, visit)
	if strings.HasPrefix(module, ".") && lex.LanguageOf(f.Path) != lex.JavaScript {
		f.resolve(f.moduleFile(f.abs(module)), lex.JavaScript, visit) // inline code starts at the working directory
	}
}

// testRunner follows the test files that a JavaScript test runner or Bats would collect.
func (f frame) testRunner(tool string, args []string, _ string) {
	if f.tracesTests() && lex.OneOf(tool, "jest vitest") {
		f.jest(tool, args)
		return
	}
	_, words := options(args, "-c --config -t --reporter -r --require", false)
	if tool == "bats" {
		for _, name := range words {
			for _, file := range f.under(name) {
				if lex.LanguageOf(name) == lex.Shell || path.Ext(file) == ".bats" {
					f.runFile(file, lex.Foreign, nil)
				}
			}
		}
		return
	}
	f.collect(f.existing(words), lex.JavaScript, func(file string) bool {
		folders, name := strings.Split(path.Dir(file), "/"), stem(file)
		return !slices.Contains(folders, "node_modules") && (slices.Contains(folders, "__tests__") ||
			!lex.OneOf(tool, "jest vitest") && slices.Contains(folders, "test") ||
			slices.ContainsFunc([]string{".test", ".spec", "_test", "-test", "-spec"}, func(end string) bool { return strings.HasSuffix(name, end) }))
	})
}
