// Package catalogue reads the I14 catalogue: the declared exception classes and their reactions.
package catalogue

import (
	"errors"
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
	"github.com/wayaudit/wayaudit/internal/yamltree"
)

// Catalogue is the declared list. Keys that it does not know are left alone, as the standard's own tool does.
type Catalogue struct {
	Classes []Class
	// Standalone holds the handlers that are registered apart from the classes.
	Standalone []Handler
}

// Class is one exception class.
type Class struct {
	Name, Source, Owner string
	Line                int

	Handler string
	// Escalates is set when the class has an escalation path, which ends at Target.
	Escalates bool
	Target    string
	// Counter is set when a class counter (I10 to I12) is the reaction.
	Counter bool
}

// Handler is a handler that names the class which it handles.
type Handler struct {
	ID, Handles string
	Line        int
}

// Parse reads a catalogue in JSON or YAML.
func Parse(text []byte) (*Catalogue, error) {
	top, err := wiring.ParseYAML(string(text))
	if errors.Is(err, yamltree.ErrTooLarge) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("neither JSON nor YAML: %w", err)
	}
	var doc struct {
		Classes  yaml.Node `yaml:"classes"`
		Handlers yaml.Node `yaml:"standalone_handlers"`
	}
	if top == nil || top.Kind != yaml.MappingNode {
		return nil, errNoClasses
	}
	if err := yamltree.Check(top); err != nil {
		return nil, fmt.Errorf("line %w", err)
	}
	if err := decode(top, &doc, "the catalogue"); err != nil {
		return nil, err
	}
	if doc.Classes.Kind != yaml.SequenceNode {
		return nil, errNoClasses
	}
	if doc.Handlers.Kind != yaml.SequenceNode && truthy(&doc.Handlers) {
		return nil, fmt.Errorf("line %d: standalone_handlers must be a list", doc.Handlers.Line)
	}
	c := new(Catalogue)
	for _, node := range doc.Classes.Content {
		class, err := parseClass(node)
		if err != nil {
			return nil, err
		}
		c.Classes = append(c.Classes, class)
	}
	for _, node := range doc.Handlers.Content {
		var handler struct{ ID, Handles string }
		if err := decode(node, &handler, "a standalone handler, whose id and handles are texts,"); err != nil {
			return nil, err
		}
		c.Standalone = append(c.Standalone, Handler{handler.ID, handler.Handles, node.Line})
	}
	return c, nil
}

var errNoClasses = errors.New(`not an I14 catalogue: it needs a list under the key "classes"`)

func parseClass(node *yaml.Node) (Class, error) {
	var entry struct {
		Class                   string
		Reaction, Source, Owner yaml.Node
	}
	if err := decode(node, &entry, "a class"); err != nil {
		return Class{}, err
	}
	if strings.TrimSpace(entry.Class) == "" {
		return Class{}, fmt.Errorf(`line %d: a class needs its name under the key "class"`, node.Line)
	}
	class := Class{Name: entry.Class, Source: summary(&entry.Source), Owner: summary(&entry.Owner), Line: node.Line}
	if resolved(&entry.Reaction).Kind != yaml.MappingNode {
		class.Counter = summary(&entry.Reaction) == counter
		return class, nil
	}
	var reaction struct {
		Handler, Counter yaml.Node
		Path             yaml.Node `yaml:"escalation_path"`
	}
	if err := decode(&entry.Reaction, &reaction, "a reaction"); err != nil {
		return Class{}, err
	}
	class.Handler, class.Counter = summary(&reaction.Handler), truthy(&reaction.Counter)
	if class.Handler == counter {
		class.Handler, class.Counter = "", true
	}
	class.Escalates, class.Target = truthy(&reaction.Path), summary(&reaction.Path)
	if resolved(&reaction.Path).Kind == yaml.MappingNode {
		var path struct{ Target yaml.Node }
		if err := decode(&reaction.Path, &path, "an escalation path"); err != nil {
			return Class{}, err
		}
		class.Target = summary(&path.Target)
	}
	return class, nil
}

// counter is the word for the reaction of a class that I10, I11 or I12 counts.
const counter = "counter"

// decode leaves the library's message out, since that quotes the input.
func decode[T any](node *yaml.Node, into *T, what string) error {
	if node.Decode(into) != nil {
		return fmt.Errorf("line %d: %s must be a mapping with each key once", node.Line, what)
	}
	return nil
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}

// truthy reports whether a value is present and is not null, false, zero or empty.
func truthy(node *yaml.Node) bool { return summary(node) != "" }

// summary returns the text of a truthy value. A list or mapping has no text, and is given as an ellipsis.
func summary(node *yaml.Node) string {
	switch node = resolved(node); {
	case len(node.Content) > 0:
		return "…"
	case node.Tag == "!!null", node.Tag == "!!bool" && strings.EqualFold(node.Value, "false"), node.Tag == "!!int" && node.Value == "0":
		return ""
	}
	return strings.TrimSpace(node.Value)
}

// Symbol returns the last part of a qualified name, such as retry in app.net:retry().
func Symbol(name string) string {
	name = strings.TrimSuffix(name, "()")
	return name[strings.LastIndexAny(name, ".:#/")+1:]
}

// Symbols lists the symbols of all handlers.
func (c *Catalogue) Symbols() (symbols []string) {
	for _, handler := range c.Handlers() {
		symbols = append(symbols, Symbol(handler.ID))
	}
	return symbols
}

// Handlers lists each handler that the catalogue names, once.
func (c *Catalogue) Handlers() (handlers []Handler) {
	seen := map[string]bool{"": true}
	add := func(handler Handler) {
		if !seen[handler.ID] {
			seen[handler.ID], handlers = true, append(handlers, handler)
		}
	}
	for _, class := range c.Classes {
		add(Handler{class.Handler, class.Name, class.Line})
	}
	for _, handler := range c.Standalone {
		add(handler)
	}
	return handlers
}
