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
	// exported lists the variables that export names without setting them.
	exported  []string
	expanding map[string]bool
}

type rule struct {
	file    string
	line    int
	needs   []string
	recipe  []sourceLine
	stem    string
	setting string // an assignment that holds for this target only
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
				wanted = []string{argument(m.targets, slices.IndexFunc(m.targets, mayBeDefault))}
			}
			for _, goal := range wanted {
				m.build(caller, goal, fmt.Sprint(name, settings, reading), nil)
			}
		}
	})
}

func mayBeDefault(target string) bool { return target[0] != '.' || strings.Contains(target, "/") }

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
