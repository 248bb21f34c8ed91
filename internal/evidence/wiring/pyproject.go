package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"

	"github.com/pelletier/go-toml/v2"
)

// table is a decoded TOML value, whose shape each tool chooses for itself.
type table struct{ value any }

// toml parses a file. One that does not parse is searched for names if it is the frame's own.
func (f frame) toml(name string) table {
	text := f.text(name)
	doc := f.tables.get(text, len(text), func() map[string]any {
		doc := map[string]any{}
		if len(text) > maxParsed || toml.Unmarshal([]byte(text), &doc) != nil {
			return nil
		}
		return doc
	})
	if doc == nil && name == f.Path {
		f.giveUp(text)
	}
	return table{doc}
}

func (t table) get(keys ...string) table {
	for _, key := range keys {
		fields, _ := t.value.(map[string]any)
		t = table{fields[key]}
	}
	return t
}

func (t table) keys() []string {
	fields, _ := t.value.(map[string]any)
	return sortedKeys(fields)
}

// items lists the elements of an array, or else the value itself.
func (t table) items() (items []table) {
	list, isList := t.value.([]any)
	if !isList && t.value != nil {
		return []table{t}
	}
	for _, item := range list {
		items = append(items, table{item})
	}
	return items
}

func (t table) texts() (texts []string) {
	for _, item := range t.items() {
		if text, ok := item.value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// pyproject reads a project's commands, and the tasks of the tools that keep theirs there.
func (f frame) pyproject(name, _ string) {
	f.in(path.Dir(rooted(name))).enter(name, "", nil, func(f frame) {
		doc := f.toml(name)
		tool := doc.get("tool")
		groups := []table{
			doc.get("project", "scripts"), tool.get("poetry", "scripts"), tool.get("poe", "tasks"), tool.get("pdm", "scripts"),
			tool.get("taskipy", "tasks"), tool.get("rye", "scripts"), tool.get("pixi", "tasks"),
		}
		for _, env := range tool.get("hatch", "envs").keys() {
			groups = append(groups, tool.get("hatch", "envs", env, "scripts"))
		}
		for _, tasks := range groups {
			for _, id := range tasks.keys() {
				f.Unit = id
				f.at(lineOf(f.text(name), "\n"+id+" =") + 1).task(tasks.get(id))
			}
		}
		f.Unit = "tox"
		f.toxTable(tool.get("tox"))
		f.toxINI(argument(tool.get("tox", "legacy_tox_ini").texts(), 0), "")
	})
}

// consoleScript follows a command that the project installs.
func (f frame) consoleScript(command string) {
	if name, found := f.nearest(f.dir, "pyproject.toml"); found && strings.Contains(f.text(name), command+" =") {
		doc := f.toml(name)
		f = f.in(path.Dir(rooted(name)))
		f.task(doc.get("project", "scripts", command))
		f.task(doc.get("tool", "poetry", "scripts", command))
	}
}

// task follows a command, a module:function, or a list or table of those.
func (f frame) task(t table) {
	for _, item := range t.items() {
		for _, command := range item.texts() {
			if module, _, found := strings.Cut(command, ":"); found && !strings.ContainsAny(module, " /{") {
				f.calling(command).importPython(module, nil)
			} else {
				f.shell(substitute(strings.TrimPrefix(command, "- "), f.dir, nil))
			}
		}
		here := f.in(argument(item.get("cwd").texts(), 0))
		if words := item.get("cmd").texts(); len(words) > 1 {
			here.command(words, "")
		} else {
			for key := range strings.FieldsSeq("cmd shell script call composite sequence chain") {
				here.task(item.get(key))
			}
		}
	}
}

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

// iniFile holds the lines of each key of each section.
type iniFile map[string]map[string][]sourceLine

func parseINI(text string) iniFile {
	sections := iniFile{"": {}}
	var section, key string
	for number, line := range logicalLines(text) {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
			continue
		case line[0] == '[':
			section = strings.Trim(value, "[]")
			sections[section] = map[string][]sourceLine{}
			continue
		case line[0] != ' ' && line[0] != '\t':
			key, value, _ = strings.Cut(value, "=")
			key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		}
		if value != "" {
			sections[section][key] = append(sections[section][key], sourceLine{number, value})
		}
	}
	return sections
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
