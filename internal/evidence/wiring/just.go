package wiring

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// justfile is a parsed justfile with its imports.
type justfile struct {
	frame
	vars    map[string][]lex.Token
	recipes []*recipe
	aliases map[string]string
	modules map[string]string
}

type recipe struct {
	name, file string
	line       int
	// params and needs are the tokens before and after the colon.
	params, needs []lex.Token
	body          []sourceLine
	attributes    variables
}

func (f frame) justEntry(name, target string) { f.runJust(name, strings.Fields(target), target == "") }

func (f frame) just(_ string, args []string, _ string) {
	set, words := options(args, "-f --justfile -d --working-directory", true)
	file, found := f.nearest(f.dir, "justfile", "Justfile", ".justfile")
	for _, name := range given(set, "-f --justfile") {
		file = argument(f.files(name), 0)
		found = file != ""
	}
	if found && len(given(set, "-l --list -n --dry-run --fmt --summary")) == 0 {
		f.runJust(file, slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(word, "=") }), false)
	}
}

// runJust follows the recipes that the words name, or all public ones, or else the default one.
func (f frame) runJust(name string, words []string, all bool) {
	caller := f.in(path.Dir(rooted(name)))
	how := words
	if all {
		how = []string{hole, hole}
	}
	caller.enter(name, "", how, func(f frame) {
		j := &justfile{frame: f, vars: map[string][]lex.Token{}, aliases: map[string]string{}, modules: map[string]string{}}
		j.parse(f)
		caller.dir = j.dir
		first := max(slices.IndexFunc(j.recipes, func(r *recipe) bool { return r.attributes["default"] != nil }), 0)
		for i, r := range j.recipes {
			public := !strings.HasPrefix(r.name, "_") && r.attributes["private"] == nil
			if all && public || !all && i == first && len(words) == 0 {
				j.run(caller, r, nil)
			}
		}
		module, rest, _ := strings.Cut(strings.Replace(strings.Join(words, " "), "::", " ", 1), " ")
		for _, name := range sortedKeys(j.modules) {
			if all || name == module {
				caller.runJust(j.modules[name], strings.Fields(rest), all)
			}
		}
		for len(words) > 0 {
			words = words[1+j.call(caller, words[0], words[1:]):]
		}
	})
}

func (j *justfile) parse(f frame) {
	var current *recipe
	attributes := variables{}
	for number, line := range logicalLines(f.ownText()) {
		if line == "" || line[0] == ' ' || line[0] == '\t' {
			if current != nil && strings.TrimSpace(line) != "" {
				current.body = append(current.body, sourceLine{number, line})
			}
			continue
		}
		line = strings.TrimPrefix(line, "@")
		tokens := lex.Tokenize(line, lex.Foreign)
		if len(tokens) > 0 && lex.OneOf(tokens[0].Text, "export alias set") && lex.At(tokens, 1).Kind == lex.Name {
			if tokens = tokens[1:]; strings.HasPrefix(line, "alias") {
				j.aliases[tokens[0].Text] = lex.At(tokens, 2).Text
			}
		}
		colon := lex.Index(tokens, ":")
		switch first := lex.At(tokens, 0); {
		case first.Is("["):
			addAttributes(attributes, first.Inner)
		case lex.At(tokens, 1).Is(":="):
			if j.vars[first.Text] = tokens[2:]; first.Is("working-directory") {
				j.dir = j.abs(j.evaluate(tokens[2:], nil))
			}
			for _, t := range tokens {
				if line[t.From] == '`' {
					f.at(number).shell(strings.Trim(line[t.From:t.To], "`"))
				}
			}
		case colon > 0:
			current = &recipe{name: first.Text, file: f.Path, line: number, params: tokens[1:colon], needs: tokens[colon+1:], attributes: attributes}
			j.recipes, attributes = append(j.recipes, current), variables{}
		case first.Is("import") && f.depth < maxDepth && f.spend(100):
			for _, file := range f.in(f.home()).files(j.evaluate(tokens[len(tokens)-1:], nil)) {
				imported := f
				imported.Path, imported.depth = file, f.depth+maxDepth/10
				j.parse(imported)
			}
		case first.Is("mod"):
			module := lex.At(tokens, max(lex.Index(tokens, "?")+1, 1)).Text
			for _, name := range []string{module + ".just", module + "/mod.just", module + "/justfile", j.evaluate(tokens[len(tokens)-1:], nil)} {
				if file := path.Join(path.Dir(f.Path), name); f.Has(file) {
					j.modules[module] = file
				}
			}
		}
	}
}

// addAttributes reads the inside of [name, name("argument"), name: "argument"].
func addAttributes(attributes variables, tokens []lex.Token) {
	for attribute := range lex.Parts(tokens, ",") {
		args := []string{}
		for _, t := range slices.Concat(attribute, lex.At(attribute, 1).Inner) {
			if t.Kind == lex.String {
				args = append(args, t.Text)
			}
		}
		attributes[attribute[0].Text] = args
	}
}

// call follows the named recipe, and returns how many of the words are its arguments.
func (j *justfile) call(from frame, recipeName string, words []string) (taken int) {
	if hasHole(recipeName) {
		from = from.unsure()
	}
	for _, r := range j.recipes {
		if wildcard(recipeName, r.name) || j.aliases[recipeName] == r.name {
			taken = 0
			for i, t := range r.params {
				if t.Is("+") || t.Is("*") {
					taken = len(words)
				} else if t.Kind == lex.Name && !lex.At(r.params, i-1).Is("=") {
					taken++
				}
			}
			taken = min(taken, len(words))
			j.run(from, r, words[:taken])
		}
	}
	return taken
}

func (j *justfile) run(from frame, r *recipe, args []string) {
	from.enter(r.file, r.name, args, func(f frame) {
		params := map[string]string{}
		for i, t := range r.params {
			switch {
			case t.Kind != lex.Name || lex.At(r.params, i-1).Is("="):
			case len(args) > 0 && (lex.At(r.params, i-1).Is("+") || lex.At(r.params, i-1).Is("*")):
				params[t.Text] = strings.Join(args, " ")
			case len(args) > 0:
				params[t.Text], args = args[0], args[1:]
			case lex.At(r.params, i+1).Is("="):
				params[t.Text] = j.evaluate([]lex.Token{*lex.At(r.params, i+2)}, params)
			case lex.At(r.params, i-1).Is("*"):
				params[t.Text] = ""
			default:
				params[t.Text] = hole
			}
		}
		for _, need := range r.needs {
			var words []string
			for _, t := range need.Inner[min(1, len(need.Inner)):] {
				words = append(words, j.evaluate([]lex.Token{t}, params))
			}
			if need.Is("(") {
				need = *lex.At(need.Inner, 0)
			}
			j.call(f.at(r.line), need.Text, words)
		}
		for _, dir := range r.attributes["working-directory"] {
			f = f.in(dir)
		}
		j.body(f, r, params)
	})
}

func (j *justfile) body(f frame, r *recipe, params map[string]string) {
	if len(r.body) == 0 {
		return
	}
	first := r.body[0]
	indent := strings.TrimSuffix(first.text, strings.TrimLeft(first.text, " \t"))
	var lines []string
	for _, line := range r.body {
		lines = append(lines, interpolate(strings.TrimPrefix(line.text, indent), "{{", "}}", func(expression string) []string {
			return []string{j.evaluate(lex.Tokenize(expression, lex.Foreign), params)}
		})[0])
	}
	interpreter := lines[0]
	if command := r.attributes["script"]; command != nil {
		interpreter = "#!" + cmp.Or(strings.Join(command, " "), "sh")
	}
	if strings.HasPrefix(interpreter, "#!") {
		f.at(first.number).runText(strings.Join(lines, "\n"), interpreterOf("", interpreter), nil)
		return
	}
	for i, line := range lines {
		f.at(r.body[i].number).shell(strings.TrimLeft(line, "@- \t"))
	}
}

// evaluate returns the value of an expression: texts and variables joined by + and /.
func (j *justfile) evaluate(tokens []lex.Token, params map[string]string) (value string) {
	j.depth++
	defer func() { j.depth-- }()
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		param, isParam := params[t.Text]
		switch {
		case j.depth > maxDepth || len(value) > maxText || !j.spend(1):
			return hole
		case t.Is("+"):
		case t.Is("/"):
			value += "/"
		case t.Kind == lex.String:
			value += t.Text
		case t.Is("("):
			value += j.evaluate(t.Inner, params)
		case lex.At(tokens, i+1).Is("("):
			i++
			value += j.function(t.Text, lex.Split(tokens[i].Inner, ","), params)
		case isParam:
			value += param
		case j.vars[t.Text] != nil:
			value += j.evaluate(j.vars[t.Text], nil)
		default:
			return hole
		}
	}
	return value
}

func (j *justfile) function(name string, args [][]lex.Token, params map[string]string) string {
	switch {
	case lex.OneOf(name, "justfile_directory justfile_dir source_directory source_dir invocation_directory"):
		return j.home()
	case name == "just_executable":
		return "just"
	case lex.OneOf(name, "env env_var_or_default quote") && len(args) > 0 && (name != "env" || len(args) > 1):
		return j.evaluate(args[len(args)-1], params)
	}
	return hole
}
