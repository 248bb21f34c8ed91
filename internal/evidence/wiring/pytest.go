package wiring

import (
	"path"
	"slices"
	"strings"

	expand "mvdan.cc/sh/v3/shell"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
)

// pytest follows the test files that pytest or unittest would collect.
func (f frame) pytest(tool string, args []string, _ string) {
	if f.tracesTests() && tool != "unittest" {
		args = slices.Concat(f.pytestOptions(), args)
	}
	set, paths := options(args, `-k -m -p -c -o -n -W --ignore --ignore-glob --deselect --rootdir --junitxml --junit-xml --maxfail --tb
		--cov --cov-report --cov-config --config-file --confcutdir --basetemp --durations-path`, false)
	if f.selection.Marks = argument(set["-m"], len(set["-m"])-1); slices.Contains(paths, hole) {
		f.selection.Marks = "" // it may be another -m
	}
	patterns := []string{"test_*.py", "*_test.py"}
	if tool == "unittest" {
		set, paths = options(args, "-k -p --pattern -s --start-directory -t", false)
		patterns = append(given(set, "-p --pattern"), "test*.py")[:1]
		paths = slices.DeleteFunc(append(paths, given(set, "-s --start-directory")...), func(word string) bool { return word == "discover" })
		for _, module := range paths {
			f.importPython(module, nil)
		}
	} else {
		if files := f.pytestSetting("python_files"); files != nil {
			patterns = files
		}
		f.addPythonPath(f.pytestSetting("pythonpath"))
	}
	if len(given(set, "--collect-only --co --version")) > 0 {
		return
	}
	if paths = f.existing(paths); len(paths) == 0 && tool != "unittest" {
		paths = f.pytestSetting("testpaths")
	}
	var ignored []string
	for _, name := range set["--ignore"] {
		ignored = append(ignored, f.ignoredUnder(name, paths)...)
	}
	if f.tracesTests() {
		ignored = append(ignored, f.pytestIgnored(set, paths)...)
	}
	slices.Sort(ignored)
	f.collect(paths, lex.Python, func(file string) bool {
		_, skipped := slices.BinarySearch(ignored, file)
		return !skipped && slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard(path.Base(pattern), path.Base(file)) })
	})
}

// ignoredUnder lists the files that --ignore leaves out. A path within it that the command line names is collected all the same.
func (f frame) ignoredUnder(ignore string, paths []string) []string {
	within := func(name, dir string) bool { return wildcard(dir+"/*", name+"/") }
	return slices.DeleteFunc(slices.Concat(f.under(ignore), f.files(ignore)), func(file string) bool {
		return slices.ContainsFunc(paths, func(name string) bool { return within(f.abs(name), f.abs(ignore)) && within(rooted(file), f.abs(name)) })
	})
}

// pytestOptions returns the words of the setting addopts and of PYTEST_ADDOPTS.
func (f frame) pytestOptions() []string {
	words, _ := expand.Fields(strings.Join(append(f.pytestSetting("addopts"), f.env["PYTEST_ADDOPTS"]...), " "), func(string) string { return hole }) // none, if it does not parse
	return words
}

// pytestIgnored lists the files that a run leaves out other than by --ignore.
func (f frame) pytestIgnored(set map[string][]string, paths []string) (ignored []string) {
	for _, name := range set["--deselect"] {
		ignored = append(ignored, f.under(name)...)
	}
	for _, conftest := range f.match(root + "/**/conftest.py") {
		for _, name := range suite.Ignored(f.text(conftest)) {
			ignored = append(ignored, f.ignoredUnder(path.Join(path.Dir(rooted(conftest)), name), paths)...)
		}
	}
	folders := f.pytestSetting("norecursedirs")
	for _, file := range f.scripts {
		named := func(name string) bool { return strings.HasPrefix(rooted(file), f.abs(name)) }
		if slices.ContainsFunc(set["--ignore-glob"], func(glob string) bool { return wildcard(f.abs(glob), rooted(file)) }) ||
			slices.ContainsFunc(folders, func(folder string) bool {
				// A folder that the command line names is entered all the same.
				inside := func(name string) bool { return wildcard("*/"+path.Clean(folder)+"/*", name) }
				return inside(rooted(file)) && !slices.ContainsFunc(paths, func(name string) bool { return named(name) && inside(f.abs(name)+"/") })
			}) {
			ignored = append(ignored, file)
		}
	}
	return ignored
}

// existing keeps the words that name files or folders, without the name of a test in them.
func (f frame) existing(words []string) (paths []string) {
	for _, word := range words {
		if name, _, _ := strings.Cut(word, "::"); name != hole && len(f.under(name)) > 0 {
			paths = append(paths, name)
		}
	}
	return paths
}

// collect follows the files that are named, and the tests in the folders that are.
func (f frame) collect(paths []string, lang lex.Language, isTest func(string) bool) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, name := range paths {
		files, named := f.under(name), lex.LanguageOf(name) == lang
		f.spend(len(files) / 64)
		for _, file := range files {
			if lex.LanguageOf(file) != lang || f.imported(file) || !named && !isTest(file) {
				continue
			}
			f.importFile(file, lang)
			for dir := file; dir != "." && lang == lex.Python; {
				if dir = path.Dir(dir); f.Has(path.Join(dir, "conftest.py")) {
					f.importFile(path.Join(dir, "conftest.py"), lang)
				}
			}
		}
	}
}

func (f frame) pytestSetting(key string) (words []string) {
	for _, name := range []string{"pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"} {
		file, found := f.nearest(f.dir, name)
		if !found {
			continue
		}
		var lines []string
		if name == "pyproject.toml" {
			settings := f.toml(file).get("tool", "pytest")
			lines = append(settings.get("ini_options", key).texts(), settings.get(key).texts()...)
		} else {
			sections := parseINI(f.text(file))
			for _, line := range append(sections["pytest"][key], sections["tool:pytest"][key]...) {
				lines = append(lines, line.text)
			}
		}
		if words = strings.Fields(strings.Join(lines, " ")); len(words) > 0 {
			return words
		}
	}
	return nil
}
