package wiring

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// find returns what find prints, and follows what it executes.
func (f frame) find(args []string) (found []string) {
	n := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if n < 0 {
		n = len(args)
	}
	dirs, tests := args[:n], args[n:]
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	var command []string
	batch := false
	if i := slices.IndexFunc(tests, func(arg string) bool { return lex.OneOf(arg, "-exec -execdir") }); i >= 0 {
		tests, command = tests[:i], tests[i+1:]
		if end := slices.IndexFunc(command, func(arg string) bool { return arg == ";" || arg == "+" }); end >= 0 {
			command, batch = command[:end], command[end] == "+"
		}
	}
	for _, dir := range dirs {
		if dir == hole {
			dir = root
		}
		files := f.under(dir)
		f.spend(len(files) * len(tests) / 64)
		for _, file := range files {
			depth := strings.Count(strings.TrimPrefix(rooted(file), f.abs(dir)), "/")
			if name := f.spell(file, dir); (&findTests{tests, name, depth}).any() {
				found = append(found, name)
			}
		}
	}
	found = f.worthLooping(found)
	if i := slices.Index(command, "{}"); batch && i >= 0 && len(found) > 0 {
		f.command(slices.Concat(command[:i], found), "")
	} else {
		f.forEach(found, command, "{}")
	}
	return found
}

// findTests evaluates find's expression for one file.
type findTests struct {
	rest  []string
	name  string
	depth int
}

func (t *findTests) next() string {
	word := argument(t.rest, 0)
	t.rest = t.rest[min(1, len(t.rest)):]
	return word
}

// any reads alternatives up to a closing parenthesis.
func (t *findTests) any() bool {
	some, all, negate := false, true, false
	for {
		holds := true
		switch word := t.next(); word {
		case "", ")":
			return some || all
		case "-o", "-or":
			some, all = some || all, true
			continue
		case "!", "-not":
			negate = !negate
			continue
		case "(":
			holds = t.any()
		case "-name":
			holds = wildcard(t.next(), path.Base(t.name))
		case "-iname":
			holds = wildcard(strings.ToLower(t.next()), strings.ToLower(path.Base(t.name)))
		case "-path", "-wholename":
			holds = wildcard(t.next(), t.name)
		case "-type":
			holds = strings.Contains(t.next(), "f")
		case "-maxdepth":
			limit, err := strconv.Atoi(t.next())
			holds = err != nil || t.depth <= limit
		case "-prune":
			holds = false
		}
		all, negate = all && holds != negate, false
	}
}

// wildcard matches as the shell's case does: a star also matches a slash.
func wildcard(pattern, text string) bool {
	return doublestar.MatchUnvalidated(flatPattern.Replace(pattern), strings.ReplaceAll(text, "/", flatSlash))
}

const flatSlash = "\ue002"

var flatPattern = strings.NewReplacer("/", flatSlash, hole, "*", "{", `\{`)

// worthLooping shortens a long list to its start and the verification scripts in it.
func (f frame) worthLooping(items []string) []string {
	const few = 200
	kept := slices.Clip(items[:min(few, len(items))])
	for _, item := range items[len(kept):] {
		if slices.ContainsFunc(f.scripts, func(script string) bool { return strings.HasSuffix(script, path.Base(item)) }) {
			kept = append(kept, item)
		}
	}
	return kept
}

// forEach follows a command once for each item, which takes the place of the marker.
func (f frame) forEach(items, command []string, marker string) {
	for _, item := range items {
		f.command(mapped(command, func(word string) string { return replaced(word, marker, item, -1) }), "")
	}
}

func (f frame) xargs(name string, args []string, stdin string) {
	items := strings.Fields(stdin)
	if i := slices.Index(args, ":::"); i >= 0 {
		args, items = args[:i], args[i+1:]
	}
	set, command := options(args, "-I -n -P -L -d -j", true)
	marker, single := argument(set["-I"], 0), name == "parallel" || slices.Contains(given(set, "-n -L --max-args"), "1")
	for option := range set {
		single = single || strings.HasSuffix(option, "n1") // as in -0n1
	}
	switch {
	case marker != "":
		f.forEach(items, command, marker)
	case single && slices.Contains(command, "{}"):
		f.forEach(items, command, "{}")
	case single:
		f.forEach(items, append(slices.Clip(command), "{}"), "{}")
	case len(command) > 0:
		f.command(slices.Concat(command, items), "")
	}
}

func (f frame) runParts(_ string, args []string, _ string) {
	if _, dirs := options(args, "--regex", false); len(dirs) > 0 {
		f.execute(dirs[0]+"/*", lex.Unknown, nil)
	}
}
