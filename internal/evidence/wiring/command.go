package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// inert lists programs that read, move or judge the files they are given, and run none of them.
var inert = setOf(`echo printf cat ls cp mv rm ln mkdir touch chmod chown test [ true false : head tail wc grep egrep rg sed awk
	cut sort uniq tr tee diff cmp stat file which type dirname basename realpath readlink tar zip gzip rsync scp curl wget
	install sha256sum shasum md5sum git gh jq yq pip pip3 apt apt-get apk brew vim nano less dos2unix
	ruff black isort flake8 pylint pyflakes pycodestyle pydocstyle mypy pyright ty bandit vulture yapf autopep8 autoflake pyupgrade
	py_compile compileall codespell shellcheck shfmt eslint prettier biome oxlint tsc gofmt goimports golangci-lint staticcheck
	basedpyright pyrefly pyre pytype semgrep radon xenon mccabe pylama prospector darker docformatter interrogate refurb deptry
	standard semistandard ts-standard xo jshint dprint knip cspell typos bashate beautysh checkbashisms shellharden gofumpt revive gosec`)

// isInert also knows a linter or formatter by its name.
func isInert(name string) bool {
	return inert[name] || lex.LanguageOf(name) == lex.Unknown && (strings.HasSuffix(name, "lint") || strings.HasSuffix(name, "fmt") || strings.HasPrefix(name, "shellcheck"))
}

// command follows one command line. stdin is the text that it is fed, if that is known.
func (f frame) command(argv []string, stdin string) {
	if f.depth++; len(argv) == 0 || f.depth > maxDepth || !f.spend(1+len(argv)/16) {
		return
	}
	word, args := argv[0], argv[1:]
	name := programName(word)
	if i := slices.Index(args, "--"); i >= 0 && followerOf(programName(argument(args, i+1))) != nil && !isInert(name) {
		// What follows -- is a command that a wrapper runs, whose own way with its arguments may be past following.
		f.unsure().command(args[i+1:], stdin)
	}
	switch follow := followerOf(name); {
	case !hasHole(name) && strings.ContainsAny(word, `/\`) && len(f.files(word)) > 0:
		f.execute(word, lex.Unknown, args)
	case follow != nil:
		follow(f, name, args, stdin)
	case isInert(name):
	case word == hole && len(args) > 0:
		// A variable before a script most often holds its interpreter.
		if f.namesScript(args[0]) || args[0] == "-m" || args[0] == "run" {
			f.launch("", args, stdin)
		} else {
			f.handOver(args)
		}
	case hasHole(name):
		if namesTests(f.Unit) {
			f.mayRunTests()
		}
		f.execute(word, lex.Unknown, args)
	case lex.LanguageOf(name) != lex.Unknown && !strings.Contains(word, "/"):
		f.execute(hole+"/"+word, lex.Unknown, args) // found through PATH
	default:
		if mayBeRunner(name, args) {
			f.mayRunTests()
		}
		f.consoleScript(name)
		f.handOver(args)
	}
}

// programName leaves out the folder, and the version that a package or an image is pinned to.
func programName(word string) string {
	name := strings.TrimSuffix(path.Base(word), ".exe")
	if pin := strings.IndexAny(name, "@:=<>~["); pin > 0 && lex.LanguageOf(name) == lex.Unknown {
		name = name[:pin]
	}
	if strings.HasPrefix(name, "py") && (name == "py" || lex.OneOf(strings.TrimRight(name, "0123456789."+hole), "python pypy")) {
		return "python"
	}
	return name
}

// followerOf returns the reader of a program's command line, or nil.
func followerOf(name string) func(f frame, name string, args []string, stdin string) {
	switch name {
	case "python":
		return frame.python
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		return frame.sh
	case "node", "nodejs", "tsx", "ts-node", "zx", "deno", "vite-node", "babel-node", "jiti":
		return frame.node
	case "ruby", "perl", "php", "lua", "pwsh", "powershell", "fish":
		return frame.interpreter
	case "make", "gmake":
		return frame.make
	case "just":
		return frame.just
	case "npm", "yarn", "pnpm", "bun":
		return frame.npm
	case "npm-run-all", "run-s", "run-p", "concurrently", "turbo", "lerna":
		return frame.npmRunAll
	case "go":
		return frame.goTool
	case "gotestsum":
		return frame.goTestSum
	case "pytest", "py.test", "unittest":
		return frame.pytest
	case "jest", "vitest", "mocha", "ava", "bats", "playwright":
		return frame.testRunner
	case "tox", "nox", "pre-commit", "prek", "task", "lefthook", "poe", "hatch", "pdm":
		return frame.taskRunner
	case "find":
		return func(f frame, _ string, args []string, _ string) { f.find(args) }
	case "xargs", "parallel":
		return frame.xargs
	case "run-parts":
		return frame.runParts
	}
	if launchers[name] {
		return frame.launch
	}
	return nil
}

// execute follows a call of the file at a path.
func (f frame) execute(name string, lang lex.Language, args []string) {
	f.resolve(name, lang, func(f frame, file string) {
		f.library = false
		f.runFile(file, lang, args)
	})
}

// handOver puts in doubt the scripts given to a program that we know nothing about.
func (f frame) handOver(args []string) {
	for _, arg := range args {
		for word := range strings.FieldsFuncSeq(arg, func(r rune) bool { return r == ' ' || r == '=' }) {
			if f.namesScript(word) {
				f.unsure().execute(word, lex.Unknown, nil)
			}
		}
	}
}

func (f frame) namesScript(word string) bool {
	return lex.LanguageOf(word) != lex.Unknown && len(f.files(word)) > 0
}

func (f frame) sh(_ string, args []string, stdin string) {
	var letters []rune
	for len(args) > 0 && len(args[0]) > 1 && strings.ContainsAny(args[0][:1], "-+") {
		if !strings.HasPrefix(args[0], "--") {
			letters = append(letters, []rune(args[0])...)
		}
		if strings.HasSuffix(args[0], "o") && len(args) > 1 {
			args = args[1:]
		}
		args = args[1:]
	}
	switch {
	case slices.Contains(letters, 'n'): // only checks the syntax
	case len(args) == 0 || slices.Contains(letters, 's'):
		if !f.piped(stdin, lex.Shell) && strings.TrimSpace(stdin) != hole { // a download is none of the repository's scripts
			f.shell(stdin, args...)
		}
	case slices.Contains(letters, 'c'):
		f.shell(args[0], args[min(2, len(args)):]...)
	default:
		f.execute(args[0], lex.Shell, args[1:])
	}
}

// piped follows the script whose text an interpreter is fed, if there is one.
func (f frame) piped(stdin string, lang lex.Language) bool {
	i := slices.IndexFunc(f.scripts, func(script string) bool { return stdin != "" && f.texts[script] == stdin })
	if i >= 0 {
		f.runFile(f.scripts[i], lang, nil)
	}
	return i >= 0
}

// interpreter follows the interpreter of a language that has no reader.
func (f frame) interpreter(name string, args []string, _ string) {
	set, rest := options(args, "-I -r -ExecutionPolicy", true)
	if len(rest) > 0 && len(given(set, "-c -l")) == 0 && (!hasHole(rest[0]) || len(set) == 0 || name == "pwsh") {
		f.execute(rest[0], lex.Foreign, rest[1:])
	}
}

// taskRunner follows a program that takes its commands from a file of its own.
func (f frame) taskRunner(name string, args []string, stdin string) {
	set, _ := options(args, "-e", false)
	run := func(target string, files ...string) {
		if file, found := f.nearest(f.dir, files...); found {
			f.begin(file, target)
		}
	}
	switch name {
	case "tox":
		run(strings.Join(set["-e"], ","), "tox.ini", "tox.toml", "pyproject.toml")
	case "nox":
		run("", "noxfile.py")
	case "pre-commit", "prek":
		run("", ".pre-commit-config.yaml", ".pre-commit-config.yml")
	case "task":
		run("", "Taskfile.yml", "Taskfile.yaml")
	case "lefthook":
		run("", "lefthook.yml", ".lefthook.yml")
	default:
		if run("", "pyproject.toml"); name == "hatch" && argument(args, 0) == "test" {
			f.pytest("pytest", args[1:], stdin)
		}
		f.launch(name, args, stdin)
	}
}
