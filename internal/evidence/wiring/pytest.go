package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// pytest follows the test files that pytest or unittest would collect.
func (f frame) pytest(tool string, args []string, _ string) {
	set, paths := options(args, "-k -m -p -c -o -n -W --ignore --deselect --rootdir --junitxml --maxfail --tb --cov --cov-report --cov-config", false)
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
		ignored = append(ignored, f.under(name)...)
	}
	slices.Sort(ignored)
	f.collect(paths, lex.Python, func(file string) bool {
		_, skipped := slices.BinarySearch(ignored, file)
		return !skipped && slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard(path.Base(pattern), path.Base(file)) })
	})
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
