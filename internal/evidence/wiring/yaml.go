package wiring

import (
	"iter"
	"slices"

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
