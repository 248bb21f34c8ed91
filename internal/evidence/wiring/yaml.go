package wiring

import (
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/yamltree"
)

// node is a YAML or JSON value. The zero value is an absent one, so lookups chain.
type node struct {
	raw *yaml.Node
	f   *frame
}

// ParseYAML parses YAML, or JSON, into nodes that know their lines. It returns nil for an empty text.
func ParseYAML(text string) (*yaml.Node, error) {
	tops, err := yamltree.ParseWithJSON([]byte(text))
	if len(tops) == 0 {
		return nil, err
	}
	return tops[0], nil
}

type document struct {
	top *yaml.Node
	err error
}

// document parses the frame's file.
func (f frame) document() node {
	text := f.ownText()
	doc := f.documents.get(text, len(text), func() (doc document) {
		doc.top, doc.err = ParseYAML(text)
		return doc
	})
	if doc.err != nil {
		f.giveUp(text)
	}
	if doc.top == nil {
		return node{}
	}
	return node{f: &f}.wrap(doc.top)
}

// wrap resolves an alias. Aliases can multiply without bound, so each value is paid for.
func (n node) wrap(raw *yaml.Node) node {
	if raw.Alias != nil {
		raw = raw.Alias
	}
	deeper := *n.f
	if deeper.depth++; deeper.depth > maxDepth || !deeper.spend(1) {
		return node{}
	}
	return node{raw, &deeper}
}

func (n node) present() bool { return n.raw != nil }

func (n node) is(kind yaml.Kind) bool { return n.raw != nil && n.raw.Kind == kind }

func (n node) text() string {
	if !n.is(yaml.ScalarNode) || n.raw.Tag == "!!null" {
		return ""
	}
	return n.raw.Value
}

// line is where the value's text starts.
func (n node) line() int {
	switch {
	case n.raw == nil:
		return 0
	case n.raw.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return n.raw.Line + 1
	}
	return n.raw.Line
}

// pairs yields the keys and values of a mapping, its own before those that it merges in.
func (n node) pairs() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		if !n.is(yaml.MappingNode) {
			return
		}
		var merged []node
		for pair := range slices.Chunk(n.raw.Content, 2) {
			if pair[0].Value == "<<" {
				merged = append(merged, n.wrap(pair[1]).items()...)
			} else if !yield(pair[0].Value, n.wrap(pair[1])) {
				return
			}
		}
		for _, base := range merged {
			for key, value := range base.pairs() {
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

func (n node) get(keys ...string) node {
	if len(keys) == 0 {
		return n
	}
	for key, value := range n.pairs() {
		if key == keys[0] {
			return value.get(keys[1:]...)
		}
	}
	return node{}
}

// items lists the elements of a sequence, or else the value itself.
func (n node) items() (items []node) {
	switch {
	case n.is(yaml.SequenceNode):
		for _, item := range n.raw.Content {
			items = append(items, n.wrap(item))
		}
	case n.present():
		items = []node{n}
	}
	return items
}

func (n node) texts() (texts []string) {
	for _, item := range n.items() {
		if item.is(yaml.ScalarNode) {
			texts = append(texts, item.text())
		}
	}
	return texts
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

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
