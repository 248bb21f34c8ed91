// Package catalogue reads the I14 catalogue: the declared exception classes and their reactions.
package catalogue

import (
	"errors"
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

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

// Parse reads a catalogue in JSON or YAML. The documents of a YAML file add up to one catalogue.
func Parse(text []byte) (*Catalogue, error) {
	tops, err := yamltree.ParseWithJSON(text)
	if errors.Is(err, yamltree.ErrTooLarge) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("neither JSON nor YAML: %w", err)
	}
	// The limits hold for the file, however many documents it has.
	if err := yamltree.Check(&yaml.Node{Kind: yaml.SequenceNode, Content: tops}); err != nil {
		return nil, fmt.Errorf("line %w", err)
	}
	c, listed := new(Catalogue), false
	for _, top := range tops {
		lists, err := c.addDocument(top)
		if err != nil {
			return nil, err
		}
		listed = listed || lists
	}
	if !listed {
		return nil, errNoClasses
	}
	return c, nil
}

// addDocument adds what one document declares, and reports whether it has a list of classes.
func (c *Catalogue) addDocument(top *yaml.Node) (lists bool, err error) {
	var doc struct {
		Classes  yaml.Node `yaml:"classes"`
		Handlers yaml.Node `yaml:"standalone_handlers"`
	}
	err = top.Decode(&doc)
	classes, handlers := resolved(&doc.Classes), resolved(&doc.Handlers)
	switch lists = classes.Kind == yaml.SequenceNode; {
	case err != nil, !lists && truthy(classes):
		return false, fmt.Errorf("line %d: %w", top.Line, errNoClasses)
	case handlers.Kind != yaml.SequenceNode && truthy(handlers):
		return false, fmt.Errorf("line %d: standalone_handlers must be a list", handlers.Line)
	}
	for _, node := range classes.Content {
		class, err := parseClass(node)
		if err != nil {
			return false, err
		}
		c.Classes = append(c.Classes, class)
	}
	for _, node := range handlers.Content {
		var handler struct{ ID, Handles string }
		if err := decode(node, &handler, "a standalone handler, whose id and handles are texts,"); err != nil {
			return false, err
		}
		c.Standalone = append(c.Standalone, Handler{handler.ID, handler.Handles, node.Line})
	}
	return lists, nil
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

// truthy reports whether a value is present and is not null, zero, empty or a way to say no.
func truthy(node *yaml.Node) bool { return summary(node) != "" }

// summary returns the text of a truthy value. A list or mapping has no text, and is given as an ellipsis.
func summary(node *yaml.Node) string {
	switch node = resolved(node); {
	case len(node.Content) > 0:
		return "…"
	case node.Tag == "!!null":
		return ""
	}
	text := strings.TrimSpace(node.Value)
	// YAML 1.1, and so Python, reads no and off as false. Quotes do not make a yes of them.
	switch strings.ToLower(text) {
	case "false", "no", "n", "off", "none", "null", "0", "0.0":
		return ""
	}
	return text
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
