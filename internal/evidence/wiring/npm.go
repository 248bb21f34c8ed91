package wiring

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// npmEntry reads one script of a package.json, or all of them with the package's commands and commit hooks.
func (f frame) npmEntry(name, script string) {
	if script != "" {
		f.npmScript(name, script, nil)
		return
	}
	f.npmScript(name, "*", nil)
	f.in(path.Dir(rooted(name))).enter(name, "", nil, func(f frame) {
		doc := f.document()
		commands := doc.get("bin").items()
		for _, file := range doc.get("bin").pairs() {
			commands = append(commands, file)
		}
		for _, file := range commands {
			if file.text() != "" {
				f.at(file.line()).importJS(f.dir, "./"+file.text())
			}
		}
		for _, hooks := range []node{doc.get("husky", "hooks"), doc.get("simple-git-hooks"), doc.get("lint-staged")} {
			for _, commands := range hooks.pairs() {
				f.commandsIn(commands, true)
			}
		}
	})
}

// npmScript follows the scripts whose names match the pattern, with their pre and post scripts.
func (f frame) npmScript(manifest, pattern string, args []string) {
	if hasHole(pattern) {
		f = f.unsure()
	}
	f.in(path.Dir(rooted(manifest))).enter(manifest, "", append([]string{pattern}, args...), func(f frame) {
		for id, script := range f.document().get("scripts").pairs() {
			switch f.Unit = id; {
			case len(args) > 0 && id == pattern:
				f.at(script.line()).shell(script.text()+` "$@"`, args...)
			case wildcard(pattern, id), id == "pre"+pattern, id == "post"+pattern:
				f.at(script.line()).shell(script.text())
			}
		}
	})
}

func (f frame) npm(tool string, args []string, stdin string) {
	set, words := options(args, "--prefix -C --dir --cwd -w --workspace --filter -F", false)
	for _, dir := range given(set, "--prefix -C --dir --cwd") {
		f = f.in(dir)
	}
	everywhere := len(given(set, "-w --workspace --workspaces -ws -r --recursive --filter -F")) > 0
	chosen := given(set, "-w --workspace --filter -F")
	if verb := argument(words, 0); verb == "workspace" || verb == "workspaces" {
		if verb == "workspace" {
			chosen = []string{argument(words, 1)}
		}
		everywhere, words = true, words[min(2, len(words)):]
	}
	if len(chosen) == 1 {
		if dir, found := f.workspace(chosen[0]); found {
			f, everywhere = f.in(dir), false
		}
	}
	switch verb := argument(words, 0); {
	case lex.OneOf(verb, "exec dlx x"):
		f.launch(tool, args[slices.Index(args, verb)+1:], stdin)
		return
	case tool == "bun" && verb == "test":
		f.testRunner(tool, words[1:], stdin)
		return // Bun's own command, and not the script of that name
	case lex.OneOf(verb, "run run-script"):
		words = words[1:]
	case lex.OneOf(verb, "ci install i") || verb == "" && tool == "yarn":
		for _, script := range []string{"install", "prepare"} {
			f.runScripts(script, nil, everywhere)
		}
		return
	case verb == "publish":
		words = []string{"prepublishOnly"}
	case verb == "t":
		words = []string{"test"}
	}
	if len(words) == 0 {
		return
	}
	f.runScripts(words[0], words[1:], everywhere)
	// These also run a file or an installed command by the same syntax.
	if tool != "npm" && (f.namesScript(words[0]) || followerOf(words[0]) != nil) {
		f.launch(tool, args[max(slices.Index(args, words[0]), 0):], stdin)
	} else if words[0] == "nx" && mayBeRunner(words[0], words[1:]) {
		f.mayRunTests()
	}
}

// workspace returns the folder of the one package that has this name or path.
func (f frame) workspace(name string) (dir string, found bool) {
	manifests := slices.DeleteFunc(slices.Clone(f.files("*/**/package.json")), func(manifest string) bool {
		var declared struct{ Name string }
		_ = json.Unmarshal([]byte(f.text(manifest)), &declared) // one that does not parse has no name
		return (name == "" || declared.Name != name) && path.Dir(rooted(manifest)) != f.abs(name)
	})
	return path.Dir(rooted(argument(manifests, 0))), len(manifests) == 1
}

// runScripts follows a script of the nearest package, or of every package below.
func (f frame) runScripts(pattern string, args []string, everywhere bool) {
	if f.tracesTests() && hasHole(f.dir) {
		for _, manifest := range f.files("package.json") {
			f.npmScript(manifest, pattern, args)
		}
	}
	if everywhere {
		for _, manifest := range f.files("*/**/package.json") {
			f.npmScript(manifest, pattern, args)
		}
	} else if manifest, found := f.nearest(f.dir, "package.json"); found {
		f.npmScript(manifest, pattern, args)
	}
}

// npmRunAll follows the programs that run several scripts at once.
func (f frame) npmRunAll(tool string, args []string, _ string) {
	_, words := options(args, "--names --prefix-colors", false)
	for _, word := range words {
		if script, short := strings.CutPrefix(word, "npm:"); tool == "concurrently" && !short {
			f.shell(word)
		} else {
			f.runScripts(script, nil, tool == "turbo" || tool == "lerna")
		}
	}
}
