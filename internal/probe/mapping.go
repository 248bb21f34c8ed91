package probe

import (
	"bytes"
	_ "embed" // for the built-in mapping
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

//go:embed mcp-memory.yaml
var memoryServerMapping []byte

// Mapping is the driver for an MCP server. It says which tool does each operation.
type Mapping struct {
	Env      map[string]string                `yaml:"env"`
	Features protocol.Capabilities            `yaml:"features"`
	Item     itemPaths                        `yaml:"item"`
	Tools    map[protocol.Capability]toolCall `yaml:"tools"`

	driver string
	// discovers is set for a server that has refused the older handshake.
	discovers bool
}

// itemPaths says where an item of a tool's result has its fields. A path is keys joined by dots.
type itemPaths struct {
	ID         string `yaml:"id"`
	Text       string `yaml:"text"`
	Score      string `yaml:"score"`
	Source     string `yaml:"source"`
	Supersedes string `yaml:"supersedes"`

	Provenance  string `yaml:"provenance"`
	Consent     string `yaml:"consent"`
	Sensitivity string `yaml:"sensitivity"`
}

// toolCall is one operation: a tool, its arguments with placeholders, and paths into its result.
type toolCall struct {
	Tool      string         `yaml:"tool"`
	Arguments map[string]any `yaml:"arguments"`

	Items         string `yaml:"items"`
	ID            string `yaml:"id"`
	RetrievalMode string `yaml:"retrieval_mode"`
	Decision      string `yaml:"decision"`
	Mode          string `yaml:"mode"`
}

// MemoryServer returns the driver for @modelcontextprotocol/server-memory.
func MemoryServer() (*Mapping, error) { return parseMapping("mcp-memory", memoryServerMapping) }

// ParseMapping reads a user's tool mapping.
func ParseMapping(text []byte) (*Mapping, error) { return parseMapping("mcp", text) }

func parseMapping(driver string, text []byte) (*Mapping, error) {
	m := &Mapping{driver: driver}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(m); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var second any
	if err := decoder.Decode(&second); second != nil || err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New("the file has a second YAML document; keep the mapping in one")
	}
	if len(m.Tools) == 0 {
		return nil, errors.New("no operation is mapped under tools; docs/guides/probe.md has an example")
	}
	operations := slices.Sorted(maps.Keys(m.Tools))
	mappable := slices.DeleteFunc(protocol.Operations(), func(op protocol.Capability) bool { return op == protocol.Hello })
	if err := errors.Join(checkCapabilities(operations, mappable), checkCapabilities(m.Features, protocol.Features())); err != nil {
		return nil, err
	}
	for _, op := range operations {
		if m.Tools[op].Tool == "" {
			return nil, fmt.Errorf("tools.%s names no tool", op)
		}
		if _, err := fill(m.Tools[op].Arguments, placeholders(protocol.Request{})); err != nil {
			return nil, fmt.Errorf("tools.%s.arguments: %w", op, err)
		}
	}
	return m, nil
}

func (m *Mapping) name() string { return m.driver }

func (m *Mapping) environment() (pairs []string) {
	for _, name := range slices.Sorted(maps.Keys(m.Env)) {
		pairs = append(pairs, name+"="+m.Env[name])
	}
	return pairs
}

// placeholders returns the value of each placeholder for a request; nil where the request has none.
func placeholders(r protocol.Request) map[string]any {
	values := map[string]any{"read_only": r.ReadOnly, "limit": nil, "visible_to": nil, "items": nil}
	for name, text := range map[string]string{
		"caller": r.Caller, "scope": r.Scope, "id": r.ID, "text": r.Text, "query": r.Query, "source": r.Source,
		"key": r.Key, "valid_at": r.ValidAt, "expires_at": r.ExpiresAt, "member": r.Member,
	} {
		if values[name] = nil; text != "" {
			values[name] = text
		}
	}
	if r.Limit > 0 {
		values["limit"] = r.Limit
	}
	if r.VisibleTo != nil {
		values["visible_to"] = r.VisibleTo
	}
	if r.Items != nil {
		natives := make([]json.RawMessage, len(r.Items))
		for i, item := range r.Items {
			var mapped mappedItem
			_ = json.Unmarshal(item.Raw, &mapped) // Raw was made from a mappedItem
			natives[i] = mapped.Native
		}
		values["items"] = natives
	}
	return values
}

// fill replaces the placeholders in a template. A string that is one
// placeholder takes the value's own type, and is left out if there is no value.
func fill(template any, values map[string]any) (any, error) {
	switch template := template.(type) {
	case map[string]any:
		filled := map[string]any{}
		for key, member := range template {
			value, err := fill(member, values)
			if err != nil {
				return nil, err
			}
			if value != nil {
				filled[key] = value
			}
		}
		return filled, nil
	case []any:
		filled := []any{}
		for _, element := range template {
			value, err := fill(element, values)
			if err != nil {
				return nil, err
			}
			if value != nil {
				filled = append(filled, value)
			}
		}
		return filled, nil
	case string:
		return fillText(template, values)
	case map[any]any, nil:
		return nil, errors.New(`a value is missing; put placeholders in quotes, as in "{text}"`)
	}
	return template, nil
}

func fillText(template string, values map[string]any) (any, error) {
	var text strings.Builder
	for rest := template; ; {
		before, after, _ := strings.Cut(rest, "{")
		name, after, closed := strings.Cut(after, "}")
		if !closed {
			return text.String() + rest, nil
		}
		value, known := values[name]
		switch {
		case !known:
			return nil, fmt.Errorf("unknown placeholder {%s}; %s", name, suggest.Hint(name, slices.Sorted(maps.Keys(values))))
		case template == "{"+name+"}":
			return value, nil
		case value == nil:
			value = ""
		}
		fmt.Fprint(&text, before, value)
		rest = after
	}
}
