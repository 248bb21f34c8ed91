package probe

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// toolResult is what an MCP tool returned, as a mapping's paths see it.
type toolResult struct {
	// text joins the result's text blocks.
	text string
	body any
	// wrapped is set if body stood alone under wrapperKey.
	wrapped bool
}

// wrapperKey is where the Python SDK puts a result that is no object, such as a string or a list.
const wrapperKey = "result"

func readResult(result *mcp.CallToolResult) toolResult {
	var texts []string
	var blocks []any
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts, blocks = append(texts, text.Text), append(blocks, text.Text)
		}
	}
	r := toolResult{text: strings.Join(texts, "\n"), body: result.StructuredContent}
	switch object, _ := r.body.(map[string]any); {
	case r.body == nil && json.Unmarshal([]byte(r.text), &r.body) == nil:
	case r.body == nil && len(blocks) > 1: // the Python SDK writes a block for each element of a list
		r.body = decoded(blocks)
	case r.body == nil:
		r.body = r.text
	case len(object) == 1 && object[wrapperKey] != nil:
		r.body, r.wrapped = decoded(object[wrapperKey]), true
	default:
		r.body = decoded(r.body)
	}
	return r
}

// decoded reads a string, or each string of a list, that holds a JSON object or array.
func decoded(value any) any {
	switch value := value.(type) {
	case []any:
		list := make([]any, len(value))
		for i, element := range value {
			list[i] = decoded(element)
		}
		return list
	case string:
		var inner any
		if text := strings.TrimSpace(value); (strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[")) && json.Unmarshal([]byte(text), &inner) == nil {
			return inner
		}
	}
	return value
}

// at follows a path, which may name the wrapper or leave it out.
func (r toolResult) at(path string) any {
	if value := at(r.body, path); value != nil || !r.wrapped {
		return value
	}
	return at(map[string]any{wrapperKey: r.body}, path)
}

func (r toolResult) textAt(path string) string {
	if path == "" {
		return ""
	}
	return textOf(r.at(path))
}

// listAt returns the list at path, taking a single value as a list of one.
func (r toolResult) listAt(path string) []any {
	value := r.at(path)
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}

// at follows a path of keys and list indexes. An empty path leads to value itself.
func at(value any, path string) any {
	for key := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		list, _ := value.([]any)
		if i, err := strconv.Atoi(key); err == nil && i >= 0 && i < len(list) {
			value = list[i]
			continue
		}
		object, _ := value.(map[string]any)
		value = object[key]
	}
	return value
}

func textAt(value any, path string) string {
	if path == "" {
		return ""
	}
	return textOf(at(value, path))
}

func jsonAt(value any, path string) json.RawMessage {
	if value = at(value, path); path == "" || value == nil {
		return nil
	}
	text, _ := json.Marshal(value) // the value came from JSON
	return text
}

// textOf returns a string as it is, a list as its lines, and anything else as JSON.
func textOf(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	case []any:
		lines := make([]string, len(value))
		for i, element := range value {
			lines[i] = textOf(element)
		}
		return strings.Join(lines, "\n")
	}
	text, _ := json.Marshal(value) // the value came from JSON
	return string(text)
}
