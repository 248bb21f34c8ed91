package wiring

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Tests says which test files the pipeline runs.
type Tests struct {
	// Files counts the test files.
	Files int
	// CI is set if the tree has a CI config. Without one, the pipeline is its build files.
	CI bool
	// NoPipeline is set if it has no CI config, and no build file runs a test.
	NoPipeline bool
	// Untraced says why the pipeline or a test could not be read to its end.
	Untraced error
	Unrun    []UnrunTest
}

// UnrunTest is a test file that the pipeline does not run.
type UnrunTest struct {
	Path string
	// Titles are the lines that name its tests.
	Titles []string
	// Skip is zero if no run collects the file.
	Skip suite.Skip
}

// Tests follows the calls from the CI configs and the scope's entry points as far as the test runners.
// A file that any call may run counts as run.
func (r Repo) Tests(ctx context.Context, scope Scope) *Tests {
	const foreign = "node_modules vendor third_party testdata fixtures __fixtures__ example examples template templates"
	files := slices.DeleteFunc(slices.Clone(r.Files), func(name string) bool {
		return !suite.Named(name) || tree.MatchesAny(scope.Exclude, name) ||
			slices.ContainsFunc(strings.Split(name, "/"), func(folder string) bool { return lex.OneOf(folder, foreign) })
	})
	tests := &Tests{CI: slices.ContainsFunc(r.Files, isCIConfig)}
	if len(files) == 0 {
		return tests
	}
	t := newTracer(ctx, r, files)
	defer t.readAhead()()
	t.runs = map[string][]suite.Selection{}
	if !tests.CI || len(scope.EntryPoints) > 0 {
		t.start(scope, new(Graph))
	}
	for _, name := range r.Files {
		if isCIConfig(name) {
			frame{tracer: t, dir: root}.begin(name, "")
		}
	}
	t.drain(&t.sure)
	if t.drain(&t.doubtful); t.err != nil {
		return &Tests{Untraced: t.err}
	}
	if tests.NoPipeline = !tests.CI && len(t.runs) == 0; tests.NoPipeline {
		return tests
	}
	for _, name := range files {
		text, known := t.texts[name]
		if !known {
			if text, t.err = r.Read(name); t.err != nil {
				return &Tests{Untraced: t.err}
			}
		}
		test := UnrunTest{Path: name, Titles: suite.Titles(text)}
		if len(test.Titles) == 0 {
			continue
		}
		tests.Files++
		if t.runs[name] != nil && len(text) <= maxParsed {
			test.Skip = suite.Skipped(name, text, t.runs[name], func(variable string) bool { return t.maySet(variable, name, text) }, t.conftests(name)...)
		}
		if t.runs[name] == nil || test.Skip.Cause != 0 {
			tests.Unrun = append(tests.Unrun, test)
		}
	}
	tests.Untraced = t.err
	return tests
}

// conftests returns the texts of the conftest.py files that apply to a Python test, the outermost first.
func (t *tracer) conftests(test string) (texts []string) {
	for dir := test; dir != "." && lex.LanguageOf(test) == lex.Python; {
		dir = path.Dir(dir)
		if text := t.text(path.Join(dir, "conftest.py")); strings.Contains(text, "skip") && len(text) <= maxParsed {
			texts = slices.Insert(texts, 0, text)
		}
	}
	return texts
}

func isCIConfig(name string) bool { return ciReaderOf(name) != nil }

// tracesTests reports whether the trace looks for test files, and not for verification scripts.
func (t *tracer) tracesTests() bool { return t.runs != nil }

// collected notes that a run collects a test file.
func (f frame) collected(file string) {
	if !slices.Contains(f.runs[file], f.selection) {
		f.runs[file] = append(f.runs[file], f.selection)
	}
}

// startsRunner reports whether a Python test may start a test runner itself, as one does that wraps the suite of another language.
func startsRunner(text string) bool {
	return strings.Contains(text, "import subprocess") &&
		slices.ContainsFunc([]string{`"test"`, `'test'`, "pytest\"", "pytest'", "jest", "vitest", "npm test"}, func(word string) bool { return strings.Contains(text, word) })
}

// mayRunTests stands in for a test runner that has no reader: it may run any test below its folder.
func (f frame) mayRunTests() {
	if !f.tracesTests() {
		return
	}
	for _, file := range f.under(".") {
		if f.isScript(file) {
			f.collected(file)
		}
	}
}

// mayBeRunner reports whether the command line of a program that has no reader asks for tests.
func mayBeRunner(name string, args []string) bool {
	_, words := options(args, "", false)
	switch {
	case lex.OneOf(name, "cargo dotnet mvn gradle swift mix helm terraform flutter dart ctest createdb psql mysql"):
		return false
	case lex.OneOf(name, "docker podman docker-compose"):
		return namesTests(args...) && (slices.Contains(args, "--target") ||
			(name == "docker-compose" || slices.Contains(args, "compose")) && (slices.Contains(args, "run") || slices.Contains(args, "--exit-code-from")))
	case lex.OneOf(name, "nx bazel bazelisk pants moon rush mise mage"):
		return namesTests(args...)
	}
	// The first word may be a subcommand or a whole command in quotes. Any other sentence is a message.
	first := argument(words, 0)
	program, _, isSentence := strings.Cut(first, " ")
	return lex.OneOf(name, "nose2 tap uvu karma jasmine cypress ginkgo") || strings.Contains(name, "test") ||
		namesTests(first) && (!isSentence || followerOf(programName(program)) != nil)
}

// namesTests reports whether "test" or "tests" is a word in one of the texts.
func namesTests(texts ...string) bool {
	text := strings.ToLower(strings.ReplaceAll(strings.Join(texts, " "), "_", " "))
	return holdsWord(text, "test") || holdsWord(text, "tests")
}

// maySet reports whether the pipeline, the settings of a test or the test itself may set a variable.
func (t *tracer) maySet(variable, test, text string) bool {
	first, _, _ := strings.Cut(variable, "_")
	if lex.OneOf(first, "CI GITHUB GITLAB RUNNER HOME PATH USER PWD SHELL") {
		return true
	}
	if assigns(text, variable) {
		return true
	}
	for dir := test; dir != "."; {
		dir = path.Dir(dir)
		for name := range strings.FieldsSeq(".env .env.test .env.ci conftest.py") {
			t.text(path.Join(dir, name))
		}
	}
	for name, text := range t.texts {
		if t.isScript(name) || !holdsWord(text, variable) || path.Base(name) == "conftest.py" && !assigns(text, variable) {
			continue
		}
		if slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return !isComment(line) && holdsWord(line, variable) }) {
			return true
		}
	}
	return false
}

// assigns reports whether Python, JavaScript or Go code sets a variable of its environment.
func assigns(code, variable string) bool {
	code = strings.ReplaceAll(code, "'", `"`)
	return slices.ContainsFunc([]string{`["%"] =`, `.% =`, `"%":`, `setdefault("%"`, `setenv("%"`, `Setenv("%"`, `putenv("%"`, `stubEnv("%"`}, func(form string) bool {
		return strings.Contains(code, strings.ReplaceAll(form, "%", variable))
	})
}
