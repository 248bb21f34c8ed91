package wiring

import (
	"path"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// pipeline reads the YAML of a CI service or task runner that has no reader of
// its own, by the keys under which all of them keep their commands.
func (f frame) pipeline(name, _ string) {
	if !strings.HasPrefix(name, ".") {
		f = f.in(path.Dir(rooted(name)))
	}
	f.enter(name, "", nil, func(f frame) { f.commandsIn(f.document(), false) })
}

func (f frame) commandsIn(n node, isCommand bool) {
	if n.is(yaml.ScalarNode) && isCommand {
		f.at(n.line()).shell(interpolate(n.text(), "{{", "}}", func(string) []string { return []string{hole} })[0])
	}
	if n.is(yaml.SequenceNode) {
		for _, item := range n.items() {
			f.commandsIn(item, isCommand)
		}
	}
	for key, value := range n.pairs() {
		if lex.OneOf(key, "dir working_directory workingDirectory root") && value.text() != "" {
			f.dir = hole
		}
	}
	for key, value := range n.pairs() {
		f.commandsIn(value, lex.OneOf(key, "run script command commands cmd cmds sh bash install before_install before_script after_script after_success"))
	}
}

// preCommit reads the hooks that a pre-commit config or manifest defines itself.
func (f frame) preCommit(name, _ string) {
	caller := f.in(path.Dir(rooted(name)))
	caller.enter(name, "", nil, func(f frame) {
		doc := f.document()
		hooks := doc.items()
		for _, repo := range doc.get("repos").items() {
			hooks = append(hooks, repo.get("hooks").items()...)
		}
		for _, hook := range hooks {
			entry, language := hook.get("entry"), hook.get("language").text()
			if f.Unit = hook.get("id").text(); entry.present() && !lex.OneOf(language, "fail pygrep") {
				f.at(entry.line()).shell(strings.TrimSpace(entry.text())+` "$@"`, hook.get("args").texts()...)
			}
		}
	})
}
