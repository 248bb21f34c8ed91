package wiring

import (
	"path"
	"strings"
)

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
	name, found := f.nearest(f.dir, "pyproject.toml")
	if !found {
		return
	}
	doc := f.toml(name)
	for _, script := range []table{doc.get("project", "scripts", command), doc.get("tool", "poetry", "scripts", command)} {
		if script.value != nil {
			f.in(path.Dir(rooted(name))).task(script)
		}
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
