package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// tox reads the environments that a comma-separated list names, or all.
func (f frame) tox(name, envs string) {
	f.in(path.Dir(rooted(name))).enter(name, "", []string{envs}, func(f frame) {
		if path.Ext(name) == ".toml" {
			f.toxTable(f.toml(name))
		} else {
			f.toxINI(f.ownText(), envs)
		}
	})
}

func (f frame) toxTable(config table) {
	envs := []table{config.get("env_run_base")}
	for _, env := range config.get("env").keys() {
		envs = append(envs, config.get("env", env))
	}
	for _, env := range envs {
		fill := func(word string) string { return substitute(word, f.dir, nil) }
		here := f.in(fill(argument(env.get("change_dir").texts(), 0)))
		for _, command := range slices.Concat(env.get("commands_pre").items(), env.get("commands").items(), env.get("commands_post").items()) {
			here.calling(strings.Join(command.texts(), " ")).command(mapped(command.texts(), fill), "")
		}
	}
}

func (f frame) toxINI(text, envs string) {
	sections := parseINI(text)
	for _, section := range sortedKeys(sections) {
		env, named := strings.CutPrefix(section, "testenv:")
		if section != "testenv" && (!named || envs != "" && !hasHole(envs) && !strings.Contains(env, "{") && !slices.Contains(strings.Split(envs, ","), env)) {
			continue
		}
		here := f
		for _, dir := range append(sections[section]["changedir"], sections[section]["change_dir"]...) {
			here = f.in(substitute(dir.text, f.dir, sections))
		}
		here.Unit = section
		for key := range strings.FieldsSeq("commands_pre commands commands_post") {
			for _, line := range sections[section][key] {
				for command := range strings.SplitSeq(substitute(line.text, f.dir, sections), "\n") {
					if factors, rest, found := strings.Cut(command, ": "); found && !strings.ContainsAny(factors, ` "'`) {
						command = rest
					}
					here.at(line.number).shell(strings.TrimLeft(command, "-! "))
				}
			}
		}
	}
}

// substitute fills in the {substitutions} of tox and Hatch.
func substitute(command, dir string, sections iniFile) string {
	return interpolate(strings.ReplaceAll(command, "${", "{"), "{", "}", func(expression string) []string {
		name, fallback, _ := strings.Cut(expression, ":")
		switch {
		case lex.OneOf(name, "toxinidir tox_root root"):
			return []string{dir}
		case lex.OneOf(name, "envpython env_python basepython"):
			return []string{"python"}
		case name == "/":
			return []string{"/"}
		case name == "posargs" || name == "args":
			return []string{fallback}
		case name == "env" && strings.Contains(fallback, ":"):
			return []string{fallback[strings.Index(fallback, ":")+1:]}
		case strings.HasPrefix(name, "["):
			section, key, _ := strings.Cut(expression[1:], "]")
			var lines []string
			for _, line := range sections[section][key] {
				lines = append(lines, substitute(line.text, dir, nil))
			}
			return []string{strings.Join(lines, "\n")}
		}
		return []string{hole}
	})[0]
}
