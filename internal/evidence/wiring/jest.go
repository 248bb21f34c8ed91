package wiring

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// jest notes the test files that a command line of Jest or Vitest collects.
func (f frame) jest(tool string, args []string) {
	set, filters := options(jestLists(args), `-c --config -t --testNamePattern -r --root --rootDir --dir --exclude --reporter --project --environment --env
		--mode --pool --shard --outputFile --testTimeout --maxWorkers --retry --bail`, false)
	if tool == "vitest" && lex.OneOf(argument(filters, 0), "run watch dev") {
		filters = filters[1:]
	}
	for _, dir := range given(set, "-r --root --rootDir") {
		f = f.in(dir)
	}
	top, config := f.jestConfig(tool, argument(given(set, "-c --config"), 0))
	for _, dir := range set["--dir"] {
		top = f.abs(dir)
	}
	files := slices.DeleteFunc(slices.Clone(f.under(top)), func(file string) bool { return !f.isScript(file) || lex.LanguageOf(file) != lex.JavaScript })

	matching := func(patterns []string, matches func(pattern, file string) bool) func(string) bool {
		return func(file string) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(strings.ReplaceAll(pattern, "<rootDir>", top), rooted(file)) })
		}
	}
	glob := func(pattern, file string) bool {
		return doublestar.MatchUnvalidated(f.in(top).abs(extendedGlob(pattern)), file)
	}
	search := func(pattern, file string) bool {
		found, _ := regexp.MatchString(pattern, file) // a pattern that Go cannot compile finds nothing
		return found || strings.Contains(file, strings.TrimLeft(pattern, "./"))
	}
	// A filter that selects nothing was misread, or else the run fails.
	keep := func(patterns []string, matches func(pattern, file string) bool) {
		if wanted := matching(patterns, matches); !hasHole(top+strings.Join(patterns, "")) && slices.ContainsFunc(files, wanted) {
			files = slices.DeleteFunc(files, func(file string) bool { return !wanted(file) })
		}
	}
	keep(append(config["include"], config["testMatch"]...), glob)
	keep(config["testRegex"], search)
	keep(config["roots"], func(dir, file string) bool { return strings.HasPrefix(file, f.in(top).abs(dir)+"/") })
	keep(append(filters, given(set, "--testPathPattern --testPathPatterns")...), search)
	if set["--testPathIgnorePatterns"] == nil {
		set["--testPathIgnorePatterns"] = config["testPathIgnorePatterns"]
	}
	files = slices.DeleteFunc(files, matching(set["--testPathIgnorePatterns"], search))
	for _, file := range slices.DeleteFunc(files, matching(append(config["exclude"], set["--exclude"]...), glob)) {
		f.collected(file)
	}
}

// jestLists writes each value of an option that takes all the words after it as an option of its own.
func jestLists(args []string) (single []string) {
	list := ""
	for _, arg := range args {
		name, _, assigns := strings.Cut(arg, "=")
		switch {
		case lex.OneOf(name, "--testPathIgnorePatterns --testPathPattern --testPathPatterns --selectProjects --reporters --coverageReporters"):
			if list = name; !assigns {
				continue
			}
		case strings.HasPrefix(arg, "-"):
			list = ""
		case list != "":
			arg = list + "=" + arg
		}
		single = append(single, arg)
	}
	return single
}

// jestConfig returns the folder from which a runner looks for tests, and the lists in its config.
// A config with several projects gives none, and what a list computes is a hole.
func (f frame) jestConfig(tool, named string) (top string, lists map[string][]string) {
	var names []string
	for ext := range strings.FieldsSeq("ts js mts mjs cjs json") {
		names = append(names, tool+".config."+ext)
	}
	if tool == "vitest" {
		names = append(names, "vite.config.ts", "vite.config.js", "vite.config.mts", "vite.config.mjs")
	}
	file, found := f.nearest(f.dir, append(names, "package.json")...)
	if files := f.files(named); named != "" {
		file, found = argument(files, 0), len(files) == 1
	}
	top, lists = f.dir, map[string][]string{}
	text := f.text(file)
	if !found || hasHole(f.dir) || len(text) > maxParsed {
		return top, lists
	}
	if tool == "jest" && named == "" {
		top = path.Dir(rooted(file))
	}
	// Vitest's settings are under "test", and Jest's under "jest" in a package.json.
	section := tool == "jest" && path.Base(file) != "package.json"
	var read func(tokens []lex.Token, inSection bool)
	read = func(tokens []lex.Token, inSection bool) {
		for i, t := range tokens {
			key := ""
			if lex.At(tokens, i-1).Is(":") {
				key = lex.At(tokens, i-2).Text
			}
			switch {
			case key == "":
				read(t.Inner, inSection)
			case !inSection:
				read(t.Inner, key == "jest" || key == "test" && tool == "vitest")
			case t.Is("["):
				for _, item := range lex.Split(t.Inner, ",") {
					if len(item) > 1 || item[0].Kind != lex.String || item[0].Inner != nil {
						item[0].Text = hole
					}
					lists[key] = append(lists[key], item[0].Text)
				}
			case t.Kind == lex.String && t.Inner == nil && (i+1 == len(tokens) || lex.OneOf(tokens[i+1].Text, ", ;")):
				lists[key] = append(lists[key], t.Text)
			default:
				lists[key] = append(lists[key], hole)
			}
		}
	}
	read(lex.Tokenize(text, lex.JavaScript), section)
	if dir := lists["rootDir"]; len(dir) == 1 && !hasHole(dir[0]) {
		top = f.in(path.Dir(rooted(file))).abs(dir[0])
	} else if dir != nil || tool == "jest" && path.Dir(rooted(file)) != top {
		return top, nil
	}
	if len(given(lists, "projects workspace dir root")) > 0 {
		return top, nil
	}
	return top, lists
}

// extendedGlob writes the groups ?(a|b), +(a|b) and @(a|b) as braces.
func extendedGlob(pattern string) string {
	return strings.NewReplacer("?(", "{,", "+(", "{", "@(", "{", "(", "{", "|", ",", ")", "}").Replace(pattern)
}
