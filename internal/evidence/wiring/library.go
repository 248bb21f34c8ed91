package wiring

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// This file knows what the standard libraries do with paths, texts and lists.

func (p *program) attribute(owner, name string, of func() values) values {
	switch owner + "." + name {
	case "sys.executable":
		return textValues("python")
	case "process.execPath":
		return textValues("node")
	case "sys.argv", "os.Args":
		return listOfTexts(slices.Concat([]string{p.invoked()}, p.args))
	case "process.argv":
		return listOfTexts(slices.Concat([]string{"node", p.invoked()}, p.args))
	case "meta.url", "meta.filename":
		return textValues(rooted(p.Path))
	case "meta.dirname", "meta.dir":
		return textValues(p.home())
	}
	switch {
	case owner == "env":
		return p.environment(textValues(name), nil)
	case p.top.bindings["."+name] != nil:
		return p.variable("."+name, p.top)
	case lex.OneOf(owner, "self this cls"):
		return p.variable(name, p.top)
	}
	v := of()
	switch {
	case len(v) > 0 && v[0].isList:
		return v.pick(name)
	case name == "parent":
		return v.change(func(name string) string { return parent(p.abs(name)) })
	case name == "name":
		return v.change(path.Base)
	case name == "stem":
		return v.change(func(name string) string { return stem(path.Base(name)) })
	case lex.OneOf(name, "path pathname href"):
		return v
	}
	return textValues(hole)
}

// invoked is the script's own place among its arguments. Code that is given on a command line has none.
func (p *program) invoked() string {
	if p.source != p.texts[p.Path] {
		return hole
	}
	return rooted(p.Path)
}

func (p *program) environment(names, fallback values) (v values) {
	for _, name := range names.texts() {
		v.add(textValues(p.env[name]...))
	}
	if len(v) == 0 {
		return fallback.known()
	}
	return v
}

// result returns what a call gives back.
func (p *program) result(c call) values {
	name, qualifier := c.name()
	positional, keywords := c.arguments()
	isMethod := lex.At(c.tokens, len(c.tokens)-3).Is(".") && !lex.OneOf(qualifier, "os glob fs fsp promises pathlib shlex shutil pkgutil filepath fmt Object fg url") &&
		(qualifier != "path" || p.declaring("path", c.scope).bindings["path"] != nil && p.lang == lex.Python && name != "join")
	if r := p.functions[name]; r != nil && (!isMethod || lex.OneOf(qualifier, "self this")) {
		return p.returned(r)
	}
	if !understood[name] {
		return textValues(hole)
	}
	args := p.evaluateAll(positional)
	if isMethod && qualifier != "environ" && name != "cwd" {
		args = append([]values{p.evaluate(c.receiver())}, args...)
	}
	first, second := valueAt(args, 0), valueAt(args, 1)
	switch name {
	case "getenv", "Getenv", "get":
		if name == "get" && qualifier != "environ" {
			return first.pick(second.texts()[0])
		}
		return p.environment(first, second)
	case "format", "Sprintf":
		named := map[string]values{}
		for key, arg := range keywords {
			named[key] = p.evaluate(arg)
		}
		return format(first, args[min(1, len(args)):], named)
	case "map", "flatMap", "filter":
		if len(positional) == 0 || !isMethod {
			return second
		}
		r := p.anonymous[positional[0].tokens[0].From]
		switch {
		case r == nil || len(r.params) == 0 || len(r.results) == 0 || p.returning[r]:
			return first
		case name == "filter":
			return listValue(narrowed(first.elements(), r.params[0][0].Text, r.results[0].tokens))
		}
		return listValue(p.returned(r))
	case "join":
		if isMethod && p.lang == lex.Python {
			first, second = second, first
		}
		if isMethod && len(first) > 0 && first[0].isList {
			return textValues(mapped(first.words(0), func(line string) string {
				return replaced(strings.TrimPrefix(line, separator), separator, second.texts()[0], -1)
			})...)
		}
	}
	if v := p.pathResult(name, args); v != nil {
		return v
	}
	return listResult(name, first, second, valueAt(args, 2))
}

var understood = setOf(`getenv Getenv get format Sprintf map flatMap filter Path PurePath join Join joinpath resolve absolute abspath realpath Abs
	dirname Dir basename Base with_name with_suffix splitext cwd getcwd Getwd URL glob iglob globSync sync Glob rglob iterdir scandir
	listdir readdir readdirSync ReadDir iter_modules walk_packages relative_to relpath str String fspath as_posix normpath normalize
	toString fileURLToPath pathToFileURL quote which sorted list tuple set frozenset sort reversed strip trim Name keys values items
	entries enumerate split replace removesuffix concat append`)

func valueAt(args []values, i int) values {
	if i >= len(args) {
		return textValues(hole)
	}
	return args[i]
}

func (p *program) returned(r *routine) (v values) {
	if r.results == nil || p.returning[r] { // the latter, for a function that calls itself
		return textValues(hole)
	}
	p.returning[r] = true
	defer delete(p.returning, r)
	for _, result := range r.results {
		v.add(p.evaluate(result))
	}
	return v
}

// pathResult returns the result of a function of paths, or nil for any other.
func (p *program) pathResult(name string, args []values) values {
	first, second := valueAt(args, 0), valueAt(args, 1)
	switch name {
	case "Path", "PurePath", "join", "Join", "joinpath", "resolve", "absolute", "abspath", "realpath", "Abs":
		if len(args) == 0 {
			return textValues(p.dir)
		}
		for _, part := range args[1:] {
			first = first.joined(part)
		}
		if !lex.OneOf(name, "Path PurePath join Join joinpath") {
			return first.change(p.abs)
		}
		return first
	case "cwd", "getcwd", "Getwd":
		return textValues(p.dir)
	case "dirname", "Dir":
		return first.change(func(name string) string { return parent(p.abs(name)) })
	case "basename", "Base":
		return first.change(func(name string) string { return strings.TrimSuffix(path.Base(name), second.texts()[0]) })
	case "with_name":
		return first.change(parent).joined(second)
	case "URL":
		return second.change(parent).joined(first)
	case "with_suffix":
		return first.change(stem).plus(second)
	case "splitext":
		return listValue(first.change(stem), first.change(path.Ext))
	case "relative_to", "relpath":
		return first.change(func(name string) string { return strings.TrimPrefix(p.abs(name), p.abs(second.texts()[0])+"/") })
	case "glob", "iglob", "globSync", "sync", "Glob":
		if len(args) > 1 && len(second) > 0 && !second[0].isList {
			first = first.joined(second)
		}
		return listValue(p.globbed(first))
	case "rglob":
		return listValue(p.globbed(first.joined(textValues("**")).joined(second)))
	case "iterdir", "scandir":
		return listValue(p.globbed(first.joined(textValues("*"))))
	case "listdir", "readdir", "readdirSync", "ReadDir":
		return listValue(p.globbed(first.joined(textValues("*"))).change(path.Base))
	case "iter_modules", "walk_packages":
		modules := p.globbed(first.elements().joined(textValues("*.py"))).change(func(name string) string { return stem(path.Base(name)) })
		return listValue(values{{isList: true, keys: []string{"module_finder", "name"}, items: []values{textValues(hole), modules}}})
	}
	return nil
}

func (p *program) globbed(patterns values) (paths values) {
	for _, pattern := range patterns.texts() {
		if strings.Trim(pattern, hole+"/*") == "" || path.Base(pattern) == "*" && hasHole(path.Base(path.Dir(pattern))) {
			return textValues(hole) // all that is in an unknown folder
		}
		paths.add(textValues(p.worthLooping(p.expandGlob(pattern))...))
	}
	if paths == nil {
		return textValues(path.Join(root, "\x00")) // no file
	}
	return paths
}

// listResult returns the result of a function of texts or lists. The rest give back what they are given.
func listResult(name string, first, second, third values) (v values) {
	switch name {
	case "keys":
		return listValue(first.elements())
	case "values":
		return listValue(first.pick(hole))
	case "enumerate":
		return listValue(listValue(textValues(hole), first.elements()))
	case "items", "entries":
		for _, mapping := range first {
			for i, key := range mapping.keys {
				v.add(listValue(textValues(key), valueAt(mapping.items, i)))
			}
		}
		return listValue(v.known())
	case "split":
		for _, text := range first.texts() {
			if by := second.texts()[0]; by != hole && by != "" {
				v.add(listOfTexts(strings.Split(text, by)))
			} else {
				v.add(listOfTexts(strings.Fields(text)))
			}
		}
		return v
	case "replace":
		if old := second.texts()[0]; old != hole {
			return first.change(func(text string) string { return replaced(text, old, third.texts()[0], -1) })
		}
		return textValues(hole)
	case "removesuffix":
		return first.change(func(text string) string { return strings.TrimSuffix(text, second.texts()[0]) })
	case "concat":
		return first.plus(second)
	case "append":
		return first.plus(listValue(second))
	}
	return first
}

// format fills in the %s or {} fields of the texts.
func format(texts values, args []values, named map[string]values) (v values) {
	for _, text := range texts.texts() {
		next := 0
		v.add(textValues(interpolate(strings.NewReplacer("%s", "{}", "%v", "{}", "%d", "{}").Replace(text), "{", "}", func(field string) []string {
			if n, err := strconv.Atoi(field); err == nil && n >= 0 {
				return valueAt(args, n).texts()
			} else if field != "" {
				return named[field].texts()
			}
			next++
			return valueAt(args, next-1).texts()
		})...))
	}
	return v
}

// sliced applies the two slices that scripts use: [n:] of a list and [:-n] of a text.
func sliced(v values, bounds []lex.Token) (result values) {
	from, _ := strconv.Atoi(lex.At(bounds, 0).Text)
	cut, _ := strconv.Atoi(lex.At(bounds, 2).Text)
	for _, one := range v {
		switch {
		case one.isList:
			result = append(result, listValue(one.items[min(max(from, 0), len(one.items)):]...)...)
		case lex.At(bounds, 1).Is("-") && cut > 0 && cut <= len(one.text) && !hasHole(one.text):
			result = append(result, value{text: one.text[:len(one.text)-cut]})
		default:
			result = append(result, value{text: hole})
		}
	}
	return result
}
