package wiring

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

func (f frame) loadMakefile(settings []string, reading int) *makefile {
	key := fmt.Sprint(f.Path, f.dir, settings, reading, f.env, f.doubt == nil)
	if m := f.makefiles[key]; m != nil {
		return m
	}
	m := &makefile{
		frame: f, reading: reading, readings: 1,
		vars:  map[string]string{"MAKE": "make", "CURDIR": f.dir, "PWD": f.dir, "SHELL": "sh", "RM": "rm", "CC": "cc", "CXX": "c++", "MAKEFLAGS": ""},
		fixed: map[string]bool{}, rules: map[string][]*rule{}, expanding: map[string]bool{},
	}
	for name, values := range f.env {
		m.vars[name] = argument(values, 0)
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		m.vars[name], m.fixed[name] = value, true
	}
	f.makefiles[key] = m
	m.include(f.Path)
	for _, name := range m.exported {
		m.export(name)
	}
	return m
}

func (m *makefile) include(file string) {
	outer := m.frame
	if m.Path, m.depth = file, m.depth+maxDepth/10; m.depth <= maxDepth {
		m.vars["MAKEFILE_LIST"] += " " + rooted(file)
		m.parse(m.ownText(), 0)
	}
	m.Step, m.depth = outer.Step, outer.depth
}

// parse reads makefile text. The text of $(eval) has the line of its call.
func (m *makefile) parse(text string, line int) {
	var current []*rule
	var branches []int
	var defining string
	var body []string
	for number, raw := range logicalLines(text) {
		if m.Line = number; line > 0 {
			m.Line = line
		}
		code := strings.TrimSpace(uncommented(raw))
		word, rest := directive(code)
		prefix := cmp.Or(m.vars[".RECIPEPREFIX"], "\t")[:1]
		taken := !slices.ContainsFunc(branches, func(branch int) bool { return branch > m.reading })
		switch {
		case !m.spend(1 + len(branches)/16):
			return
		case defining != "" && word == "endef":
			m.vars[defining], defining = strings.Join(body, "\n"), ""
		case defining != "":
			body = append(body, raw)
		case strings.HasPrefix(raw, prefix) && current != nil:
			for _, r := range current {
				if taken {
					r.recipe = append(r.recipe, sourceLine{m.Line, raw[1:]})
				}
			}
		case lex.OneOf(word, "ifeq ifneq ifdef ifndef"):
			branches = append(branches, 0)
		case word == "else" && len(branches) > 0:
			branches[len(branches)-1]++
			m.readings = max(m.readings, branches[len(branches)-1]+1)
		case word == "endif" && len(branches) > 0:
			branches = branches[:len(branches)-1]
		case word == "define":
			defining, body = strings.Trim(rest, " :=?"), nil
		case code == "" || !taken:
		case lex.OneOf(word, "include -include sinclude"):
			for name := range strings.FieldsSeq(m.expand(rest)) {
				for _, file := range m.files(name) {
					if !hasHole(path.Base(name)) {
						m.include(file)
					}
				}
			}
		case word == "export" && indexOutside(rest, ":=") < 0:
			m.exported = append(m.exported, strings.Fields(m.expand(rest))...)
		default:
			current = m.statement(code)
		}
	}
}

// directive returns the first word of a line, and what follows it.
func directive(code string) (word, rest string) {
	end := strings.IndexAny(code+" ", " \t(")
	word, rest = code[:end], strings.TrimSpace(code[end:])
	if (word == "override" || word == "export") && strings.HasPrefix(rest, "define ") {
		return directive(rest)
	}
	return word, rest
}

func uncommented(line string) string {
	for i := range len(line) {
		if line[i] == '#' && (i == 0 || line[i-1] != '\\') {
			return line[:i]
		}
	}
	return line
}

// statement reads an assignment or the head of a rule, and returns the rules that a recipe would belong to.
func (m *makefile) statement(code string) (rules []*rule) {
	i := indexOutside(code, ":=")
	if i < 0 {
		m.expand(code) // for its $(eval) and $(shell)
		return nil
	}
	if strings.HasPrefix(strings.TrimLeft(code[i:], ":"), "=") {
		m.assign(code)
		return nil
	}
	targets, rest := strings.Fields(m.expand(code[:i])), strings.TrimLeft(code[i:], ":")
	template := rule{file: m.Path, line: m.Line}
	if j := indexOutside(rest, ";="); j >= 0 && rest[j] == '=' {
		template.setting, rest = rest, ""
	} else if j >= 0 {
		template.recipe, rest = []sourceLine{{m.Line, rest[j+1:]}}, rest[:j]
	}
	rest = m.expand(rest)
	pattern, needs, static := strings.Cut(rest, ":")
	if !static {
		needs = rest
	}
	for _, target := range targets {
		r := template
		r.needs = strings.Fields(strings.ReplaceAll(needs, "|", " "))
		if static {
			r.stem, _ = stemOf(strings.TrimSpace(pattern), target)
		}
		switch {
		case target == ".ONESHELL":
			m.oneShell = true
		case m.rules[target] != nil || strings.HasPrefix(target, ".") && target == strings.ToUpper(target):
		case strings.Contains(target, "%"):
			m.patterns = append(m.patterns, target)
		default:
			m.targets = append(m.targets, target)
		}
		m.rules[target], rules = append(m.rules[target], &r), append(rules, &r)
	}
	return rules
}

func (m *makefile) assign(code string) {
	left, value, _ := strings.Cut(code, "=")
	words := strings.Fields(m.expand(strings.TrimRight(left, ":?+!")))
	name, value := argument(words, len(words)-1), strings.TrimSpace(value)
	old, set := m.vars[name]
	switch {
	case m.fixed[name], strings.HasSuffix(left, "?") && set:
	case strings.HasSuffix(left, "+") && len(old) < maxText:
		m.vars[name] = strings.TrimSpace(old + " " + value)
	case strings.HasSuffix(left, ":"):
		m.vars[name] = strings.ReplaceAll(m.expand(value), "$", "$$")
	case strings.HasSuffix(left, "!"):
		m.vars[name] = m.function("shell", value)
	default:
		m.vars[name] = value
	}
	if argument(words, 0) == "export" {
		m.export(name)
	}
}

func (m *makefile) export(name string) { m.env = m.env.with(variables{name: {m.variable(name)}}) }
