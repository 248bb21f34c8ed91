// Package suite reads a test file of pytest, Jest, Vitest or go test, and says
// whether a run that collects the file also runs its tests.
package suite

import (
	"go/build/constraint"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// Selection is how one run of a test runner chooses among the tests that it collects.
type Selection struct {
	// Marks is the expression of pytest's -m, and Tags the list of go test's -tags.
	Marks, Tags string
	// Short is go test's -short.
	Short bool
}

// Cause says why collected tests do not run.
type Cause int

// The causes.
const (
	// Unset is a variable that must be set.
	Unset Cause = iota + 1
	// Deselected is a mark or a build tag.
	Deselected
	// Disabled is a skip with no condition.
	Disabled
	// Long is a skip under go test's -short.
	Long
)

// Skip keeps tests from running. The zero value lets them run.
type Skip struct {
	Cause Cause
	// Name is that of the variable, mark or tag.
	Name string
	Line int
	// Suite names the class or describe block, where the rest of the file runs.
	Suite string
}

// Named reports whether a runner would take the file for a test by its name.
func Named(name string) bool {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	switch lex.LanguageOf(name) {
	case lex.Python:
		return strings.HasPrefix(stem, "test_") || strings.HasSuffix(stem, "_test")
	case lex.JavaScript:
		return strings.HasSuffix(stem, ".test") || strings.HasSuffix(stem, ".spec") || strings.HasSuffix(stem, ".e2e-spec") || strings.Contains("/"+name, "/__tests__/")
	case lex.Go:
		return strings.HasSuffix(stem, "_test")
	}
	return false
}

// Titles lists the lines that start a test or a group of tests. A file that has none is a helper.
func Titles(text string) (titles []string) {
	starts := []string{"def test", "async def test", "class Test", "func Test", "func Fuzz", "describe", "xdescribe", "xit(", "xtest(", "it(", "it.", "test(", "test."}
	for line := range strings.Lines(text) {
		line = strings.TrimLeft(line, " \t")
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) }) {
			titles = append(titles, line)
		}
	}
	return titles
}

// Skipped returns what keeps a file's tests, or a whole suite of them, from running in each of the runs.
// isSet says whether a variable may be set, and conftests are the texts that may define its fixtures.
func Skipped(name, text string, runs []Selection, isSet func(variable string) bool, conftests ...string) Skip {
	lang := lex.LanguageOf(name)
	if skip := unbuilt(text, runs); lang == lex.Go && skip.Cause != 0 {
		return skip
	}
	marked := !slices.ContainsFunc(runs, func(run Selection) bool { return run.Marks == "" })
	signs := []string{"skip", "Skip", "runIf", "TestMain", "xdescribe", "xit(", "xtest("}
	if !marked && conftests == nil && !slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) }) {
		return Skip{}
	}
	r := &reader{runs: runs, isSet: isSet, values: map[string]truth{}, skips: map[string]Skip{}}
	for _, conftest := range conftests {
		r.python(lex.Split(lex.Tokenize(conftest, lang), ";"), Skip{})
	}
	for fixture, skip := range r.skips {
		skip.Line = 0 // it is a line of another file
		r.skips[fixture] = skip
	}
	r.running, r.first, r.suite = 0, Skip{}, Skip{}
	statements := lex.Split(lex.Tokenize(text, lang), ";")
	switch lang {
	case lex.Python:
		r.python(statements, Skip{})
	case lex.Go:
		r.golang(statements)
	default:
		r.javaScript(statements)
	}
	if r.running > 0 {
		return r.suite
	}
	return r.first
}

// Ignored lists the paths and patterns that a conftest.py keeps from being collected, whatever the platform.
func Ignored(conftest string) (names []string) {
	if !strings.Contains(conftest, "collect_ignore") {
		return nil
	}
	for s := range lex.Parts(lex.Tokenize(conftest, lex.Python), ";") {
		if len(s) == 3 && lex.OneOf(s[0].Text, "collect_ignore collect_ignore_glob") {
			for item := range lex.Parts(s[2].Inner, ",") {
				if len(item) == 1 && item[0].Kind == lex.String {
					names = append(names, item[0].Text)
				}
			}
		}
	}
	return names
}

// reader goes through the tests of one file.
type reader struct {
	runs  []Selection
	isSet func(string) bool
	// values holds the names that depend on a variable, and skips those of decorators and helpers that skip.
	values map[string]truth
	skips  map[string]Skip

	running int
	// first is the first skip of a test, and suite the first of a whole suite for a variable.
	first, suite Skip
}

// test counts a test, or a group of tests if it has a name.
func (r *reader) test(skip Skip, group string) {
	if skip.Cause == 0 {
		r.running++
	} else if r.first.Cause == 0 {
		r.first = skip
	}
	if skip.Cause == Unset && group != "" && r.suite.Cause == 0 {
		r.suite, r.suite.Suite = skip, group
	}
}

// when returns the skip that applies if the condition has the wanted value.
func (r *reader) when(condition []lex.Token, wanted bool) Skip {
	if lex.At(condition, 0).Is("condition") && lex.At(condition, 1).Is("=") {
		condition = condition[2:]
	}
	if len(condition) == 4 && condition[2].Is("Short") && !slices.ContainsFunc(r.runs, func(run Selection) bool { return !run.Short }) {
		return Skip{Cause: Long, Line: condition[0].Line + 1}
	}
	if t := evaluate(condition, r.operand); t.known && t.value == wanted && t.name != "" {
		return Skip{Cause: Unset, Name: t.name, Line: condition[0].Line + 1}
	}
	return Skip{}
}

// assign notes what "name = value" depends on, and returns both sides.
func (r *reader) assign(statement []lex.Token) (name string, value []lex.Token) {
	sign := lex.Index(statement, "=", ":=")
	if sign < 1 {
		return "", nil
	}
	name, value = statement[sign-1].Text, statement[sign+1:]
	if colon := lex.Index(statement[:sign], ":"); colon > 0 {
		name = statement[colon-1].Text
	}
	r.values[name] = evaluate(value, r.operand)
	if lex.At(value, len(value)-1).Is("env") { // const { A, B } = process.env
		for item := range lex.Parts(statement[sign-1].Inner, ",", ";") {
			if len(item) == 1 {
				r.values[item[0].Text] = r.variable(item[0].Text)
			}
		}
	}
	return name, value
}

// unbuilt returns the build tag of a Go file that none of the runs gives.
func unbuilt(text string, runs []Selection) Skip {
	const platforms = "linux darwin windows freebsd netbsd openbsd solaris plan9 js wasm wasip1 unix amd64 arm64 arm 386 cgo gc race"
	head, _, _ := strings.Cut("\n"+text, "\npackage ")
	before, line, found := strings.Cut(head, "\n//go:build ")
	line, _, _ = strings.Cut(line, "\n")
	needs, err := constraint.Parse("//go:build " + line)
	if !found || err != nil {
		return Skip{}
	}
	skip := Skip{Cause: Deselected, Line: 1 + strings.Count(before, "\n")}
	for _, run := range runs {
		missing := ""
		var can func(e constraint.Expr, wanted bool) bool
		can = func(e constraint.Expr, wanted bool) bool {
			switch e := e.(type) {
			case *constraint.NotExpr:
				return can(e.X, !wanted)
			case *constraint.AndExpr:
				return can(e.X, wanted) && can(e.Y, wanted) || !wanted && (can(e.X, wanted) || can(e.Y, wanted))
			case *constraint.OrExpr:
				return can(e.X, wanted) && can(e.Y, wanted) || wanted && (can(e.X, wanted) || can(e.Y, wanted))
			}
			tag := e.String()
			if !wanted || lex.OneOf(tag, platforms) || strings.HasPrefix(tag, "go1.") || lex.OneOf(tag, strings.ReplaceAll(run.Tags, ",", " ")) {
				return true
			}
			missing = tag
			return false
		}
		if can(needs, true) || strings.Contains(run.Tags, lex.Hole) {
			return Skip{}
		}
		skip.Name = missing
	}
	return skip
}
