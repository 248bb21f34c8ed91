package wiring

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// makefile is a parsed Makefile with the files that it includes.
type makefile struct {
	frame
	vars map[string]string
	// fixed holds the variables that the command line sets.
	fixed map[string]bool
	rules map[string][]*rule
	// targets lists the rules' names as written, and patterns those with a %.
	targets, patterns []string
	// Conditions are not evaluated. A file is read once for each branch of its
	// longest if-else chain, and reading n takes the branches up to the nth.
	reading, readings int
	oneShell          bool
	expanding         map[string]bool
}

type rule struct {
	file    string
	line    int
	needs   []string
	recipe  []sourceLine
	stem    string
	setting string // an assignment that holds for this target only
}

type sourceLine struct {
	number int
	text   string
}

func (f frame) makeEntry(name, target string) {
	f.in(path.Dir(rooted(name))).runMake(name, strings.Fields(target), nil, target == "")
}

func (f frame) make(_ string, args []string, _ string) {
	set, words := options(args, "-C --directory -f --file -I -o -W", false)
	if len(given(set, "-n --dry-run --just-print -q")) > 0 {
		return
	}
	for _, dir := range given(set, "-C --directory") {
		f = f.in(dir)
	}
	var goals, settings []string
	for _, word := range words {
		if strings.Contains(word, "=") {
			settings = append(settings, word)
		} else if strings.Trim(word, "0123456789") != "" { // not the number after -j
			goals = append(goals, word)
		}
	}
	names := given(set, "-f --file")
	if names == nil {
		names = []string{"GNUmakefile", "makefile", "Makefile"}
	}
	for _, name := range names {
		f.resolve(name, lex.Unknown, func(f frame, file string) {
			if hasHole(f.dir) {
				f.dir = path.Dir(rooted(file))
			}
			f.runMake(file, goals, settings, false)
		})
	}
}

// runMake follows the goals, or all targets, or else the default goal.
func (f frame) runMake(name string, goals, settings []string, all bool) {
	caller := f
	f.enter(name, "", slices.Concat(goals, settings, []string{fmt.Sprint(all)}), func(f frame) {
		for reading, readings := 0, 1; reading < readings; reading++ {
			m := f.loadMakefile(settings, reading)
			readings = min(m.readings, 8)
			wanted := goals
			switch {
			case all:
				wanted = m.targets
			case len(goals) == 0 && m.vars[".DEFAULT_GOAL"] != "":
				wanted = strings.Fields(m.expand("$(.DEFAULT_GOAL)"))
			case len(goals) == 0:
				wanted = m.targets[:min(1, len(m.targets))]
			}
			for _, goal := range wanted {
				m.build(caller, goal, fmt.Sprint(name, settings, reading), nil)
			}
		}
	})
}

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
	return m
}

func (m *makefile) include(file string) {
	outer := m.frame
	if m.Path, m.depth = file, m.depth+maxDepth/10; m.depth <= maxDepth {
		m.vars["MAKEFILE_LIST"] += " " + rooted(file)
		m.parse(m.ownText(), 0)
	}
	m.frame = outer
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
		word, rest, _ := strings.Cut(code, " ")
		word, _, _ = strings.Cut(word, "(")
		taken := !slices.ContainsFunc(branches, func(branch int) bool { return branch > m.reading })
		switch {
		case !m.spend(1 + len(branches)/16):
			return
		case defining != "" && word == "endef":
			m.vars[defining], defining = strings.Join(body, "\n"), ""
		case defining != "":
			body = append(body, raw)
		case strings.HasPrefix(raw, "\t") && current != nil:
			for _, r := range current {
				if taken {
					r.recipe = append(r.recipe, sourceLine{m.Line, raw})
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
		default:
			current = m.statement(code)
		}
	}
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
		m.env = m.env.with(variables{name: {m.expand(m.vars[name])}})
	}
}

// build follows one target, which from asks for. settings are those of the targets that need it.
func (m *makefile) build(from frame, target, key string, settings []string) {
	if hasHole(target) {
		for _, known := range m.targets {
			if !hasHole(known) && wildcard(target, known) {
				m.build(from.unsure(), known, key, settings)
			}
		}
		return
	}
	rules := slices.Clone(m.rules[target])
	for _, pattern := range m.patterns {
		stem, matches := stemOf(pattern, target)
		if matches && !slices.ContainsFunc(m.rules[target], func(r *rule) bool { return r.recipe != nil }) && len(target) < 256 {
			for _, r := range m.rules[pattern] {
				instance := *r
				instance.stem = stem
				if pattern != "%" || !strings.Contains(strings.Join(r.needs, ""), "%") {
					rules = append(rules, &instance)
				}
			}
		}
	}
	if len(rules) == 0 {
		return
	}
	from.dir, from.env = m.dir, m.env
	from.enter(rules[0].file, target, append([]string{key}, settings...), func(f frame) { m.recipes(f, rules, key, settings) })
}

func (m *makefile) recipes(f frame, rules []*rule, key string, settings []string) {
	local := *m
	local.frame, local.vars = f, maps.Clone(m.vars)
	f.spend(len(m.vars) / 16)
	var needs []string
	for _, r := range rules {
		if r.setting != "" && !slices.Contains(settings, r.setting) {
			settings = append(slices.Clip(settings), r.setting)
		}
	}
	for _, setting := range settings {
		local.assign(setting)
	}
	for _, r := range rules {
		var own []string
		for _, need := range r.needs {
			if need = strings.Replace(need, "%", r.stem, 1); isGlob(need) {
				own = append(own, f.expandGlob(need)...)
			} else {
				own = append(own, need)
			}
		}
		for _, need := range own {
			m.build(f.at(r.line).calling(need), need, key, settings)
		}
		if r.recipe != nil {
			needs = append(own, needs...)
		} else {
			needs = append(needs, own...)
		}
	}
	all := strings.Join(needs, " ")
	for _, r := range rules {
		maps.Copy(local.vars, map[string]string{"@": f.Unit, "*": r.stem, "<": argument(needs, 0), "^": all, "+": all, "?": all, "@D": path.Dir(f.Unit), "@F": path.Base(f.Unit)})
		var script []string
		for _, line := range r.recipe {
			local.Path, local.Line = r.file, line.number
			for command := range strings.SplitSeq(local.expand(line.text), "\n") {
				if command = withoutPrefix(command); m.oneShell {
					script = append(script, command)
				} else {
					local.shell(command)
				}
			}
		}
		local.at(r.line + 1).shell(strings.Join(script, "\n"))
	}
}

// withoutPrefix drops the @, - and + before a command, and an unset variable in their place, as in $(Q)python.
func withoutPrefix(command string) string {
	command = strings.TrimLeft(command, "@-+ \t")
	if rest, found := strings.CutPrefix(command, hole); found && strings.IndexAny(rest+" ", "/ ") > 0 {
		return rest
	}
	return command
}
