package wiring

import (
	"fmt"
	"go/parser"
	gotoken "go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// goTool follows a command line of the go command.
func (f frame) goTool(_ string, args []string, _ string) {
	const valued = "-C -o -tags -ldflags -gcflags -run -bench -count -timeout -p -coverprofile -covermode -coverpkg -fuzz -fuzztime -mod -skip"
	set, rest := options(args, "-C", true)
	verb := argument(rest, 0)
	more, targets := options(rest[min(1, len(rest)):], valued, verb == "run")
	for _, dir := range append(set["-C"], more["-C"]...) {
		f = f.in(dir)
	}
	if verb == "run" && len(targets) > 0 {
		files := slices.IndexFunc(targets, func(word string) bool { return path.Ext(word) != ".go" })
		if files >= 0 {
			targets = targets[:max(files, 1)]
		}
	}
	if len(targets) == 0 {
		targets = []string{"."}
	}
	if !lex.OneOf(verb, "run test build install generate") {
		return
	}
	if f.tracesTests() && verb == "test" && lex.OneOf(argument(more["-run"], 0), "^$ ^# NONE") {
		return // only benchmarks or a fuzzer
	}
	f.selection.Short = slices.Equal(more["-short"], []string{""})
	f.selection.Tags = strings.Join(slices.Concat(given(more, "-tags --tags"), f.env["GOFLAGS"]), ",")
	f.selection.Tags = strings.ReplaceAll(f.selection.Tags, "-tags=", "")
	if slices.Contains(targets, hole) {
		f.selection.Tags = hole // it may be an option
	}
	for _, target := range targets {
		if path.Ext(target) == ".go" {
			f.execute(target, lex.Go, nil)
			continue
		}
		here := f
		if target == hole && verb != "run" {
			target = "./..."
		}
		if (verb == "build" || verb == "install") && strings.HasSuffix(target, "...") {
			here = f.unsure() // compiled, which does not show that it runs
		}
		for _, dir := range f.goPackages(target) {
			if !f.tracesTests() || f.inModule(dir) {
				here.goPackage(dir, verb)
			}
		}
		if hasHole(path.Base(target)) {
			f.execute(target, lex.Go, nil)
		}
	}
}

// goTestSum follows gotestsum, which hands what follows -- to go test.
func (f frame) goTestSum(_ string, args []string, _ string) {
	set, _ := options(args, "--packages", false)
	test := append([]string{"test"}, strings.Fields(strings.Join(set["--packages"], " "))...)
	if i := slices.Index(args, "--"); i >= 0 {
		test = append(test, args[i+1:]...)
	} else if len(test) == 1 {
		test = append(test, "./...")
	}
	f.goTool("go", test, "")
}

// inModule reports whether the go command, where it is run, sees a package. It does not enter other modules without a workspace.
func (f frame) inModule(dir string) bool {
	here, found := f.nearest(f.dir, "go.mod")
	there, _ := f.nearest(rooted(dir), "go.mod")
	_, workspace := f.nearest(f.dir, "go.work")
	return !found || hasHole(f.dir) || workspace || here == there
}

// goPackages lists the folders that a package pattern names.
func (f frame) goPackages(pattern string) (dirs []string) {
	name, recursive := strings.CutSuffix(pattern, "...")
	if dir, found := f.goFolder(path.Clean(name)); found {
		name = rooted(dir)
	}
	glob := "*.go"
	if recursive {
		glob = "**/*.go"
	}
	if hasHole(path.Base(name)) {
		return nil
	}
	for _, file := range f.files(path.Join(name, glob)) {
		if !recursive || !strings.Contains("/"+file, "/testdata/") && !strings.Contains("/"+file, "/vendor/") {
			dirs = append(dirs, path.Dir(file))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// goPackage reads a package's files. verb is that of the go command, or "import".
func (f frame) goPackage(dir, verb string) {
	key := "package " + verb + " " + dir + fmt.Sprint(f.doubt == nil, f.selection)
	if f.seen[key] || f.tracesTests() && verb != "test" && verb != "run" {
		return
	}
	f.seen[key] = true
	files := f.match(rooted(path.Join(dir, "*.go")))
	isTest := func(file string) bool { return strings.HasSuffix(file, "_test.go") }
	if verb == "test" && !slices.ContainsFunc(files, isTest) {
		return
	}
	f.library, f.env = verb != "run", nil
	for _, file := range files {
		switch {
		case verb == "generate":
			f.goGenerate(file)
		case isTest(file) && verb == "test":
			f.in(rooted(dir)).runFile(file, lex.Go, nil)
		case f.tracesTests() && verb == "test":
		case !isTest(file) && !strings.Contains("\n"+f.text(file), "\n//go:build ignore"):
			f.runFile(file, lex.Go, nil)
		}
	}
}

func (f frame) goGenerate(file string) {
	caller, number := f, 0
	f.caller, f.Step, f.dir = &caller, Step{Path: file}, path.Dir(rooted(file))
	for line := range strings.Lines(f.text(file)) {
		number++
		if command, found := strings.CutPrefix(line, "//go:generate "); found {
			f.at(number).shell(command)
		}
	}
}

func (f frame) goFile(source string) {
	positions := gotoken.NewFileSet()
	file, err := parser.ParseFile(positions, "", source, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		f.giveUp(source)
		return
	}
	for _, spec := range file.Imports {
		name, _ := strconv.Unquote(spec.Path.Value)
		if dir, found := f.goFolder(name); found {
			f.at(positions.Position(spec.Pos()).Line).calling("import "+spec.Path.Value).goPackage(dir, "import")
		} else if name == "os/exec" {
			f.at(1).runCode(source, lex.Go, nil)
		}
	}
}

// goFolder returns the folder of an import path that is in one of the tree's modules.
func (f frame) goFolder(importPath string) (string, bool) {
	if f.modules == nil {
		f.modules = map[string]string{}
		for _, file := range f.match(root + "/**/go.mod") {
			for line := range strings.Lines(f.text(file)) {
				if words := strings.Fields(line); argument(words, 0) == "module" {
					f.modules[strings.Trim(argument(words, 1), `"`)] = path.Dir(file)
				}
			}
		}
	}
	for module := importPath; module != "." && module != "/"; module = path.Dir(module) {
		if dir, found := f.modules[module]; found {
			return path.Join(dir, strings.TrimPrefix(importPath, module)), true
		}
	}
	return "", false
}
