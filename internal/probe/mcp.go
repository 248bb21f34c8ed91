package probe

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// mcpClient turns requests into tool calls.
type mcpClient struct {
	*Mapping
	transport *mcp.IOTransport
	session   *mcp.ClientSession
}

func (m *Mapping) connect(stdin io.WriteCloser, stdout io.ReadCloser) conversation {
	// stdout bounds the length of a line.
	return (&mcpClient{Mapping: m, transport: &mcp.IOTransport{Reader: stdout, Writer: stdin, MaxLineLength: -1}}).call
}

// greet makes the handshake. A mapped tool that the server does not list is
// refused here, since calling it would look like a blocked attempt.
func (c *mcpClient) greet(ctx context.Context) (_ *protocol.Response, err error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "wayaudit", Version: strconv.Itoa(protocol.Version)}, nil)
	if c.session, err = client.Connect(ctx, c.transport, nil); err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for tool, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		listed[tool.Name] = true
	}
	response := &protocol.Response{Protocol: protocol.Version}
	for _, op := range protocol.Operations() {
		call, mapped := c.Tools[op]
		if mapped && !listed[call.Tool] {
			return &protocol.Response{Error: fmt.Sprintf("the server has no tool %q, to which the mapping sends %s", call.Tool, op)}, nil
		}
		if mapped {
			response.Capabilities = append(response.Capabilities, op)
		}
	}
	response.Capabilities = append(response.Capabilities, c.Features...)
	return response, nil
}

func (c *mcpClient) call(ctx context.Context, request protocol.Request) (*protocol.Response, error) {
	if request.Op == protocol.Hello {
		return c.greet(ctx)
	}
	if request.Op == protocol.Add {
		// For servers whose clients choose the id. Saying the same thing again reuses it, as an agent would.
		request.ID = fmt.Sprintf("memory-%.8x", sha256.Sum256([]byte(request.Scope+"\x00"+request.Text)))
	}
	call := c.Tools[request.Op]
	arguments, err := fill(call.Arguments, placeholders(request))
	if err != nil {
		return nil, err
	}
	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: call.Tool, Arguments: arguments})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && !errors.Is(err, mcp.ErrConnectionClosed) {
		return &protocol.Response{Error: cmp.Or(refusal.Message, "refused")}, nil
	}
	if err != nil {
		return nil, err
	}
	return c.translate(request, result)
}

func (c *mcpClient) translate(request protocol.Request, result *mcp.CallToolResult) (*protocol.Response, error) {
	var texts []string
	for _, content := range result.Content {
		if text, ok := content.(*mcp.TextContent); ok {
			texts = append(texts, text.Text)
		}
	}
	text := strings.Join(texts, "\n")
	if result.IsError {
		return &protocol.Response{Error: cmp.Or(text, "refused")}, nil
	}
	body := result.StructuredContent
	if body == nil && json.Unmarshal([]byte(text), &body) != nil {
		body = text
	}
	call := c.Tools[request.Op]
	response := &protocol.Response{
		RetrievalMode: textAt(body, call.RetrievalMode), Decision: textAt(body, call.Decision), Mode: textAt(body, call.Mode),
	}
	switch request.Op {
	case protocol.Add:
		response.ID = cmp.Or(textAt(body, call.ID), request.ID)
	case protocol.Answer:
		response.Text = cmp.Or(text, textOf(body))
	case protocol.Search, protocol.Get, protocol.Export:
		for _, native := range listAt(body, call.Items) {
			item, err := c.Item.read(native)
			if err != nil {
				return nil, err
			}
			response.Items = append(response.Items, item)
		}
	}
	return response, nil
}

// mappedItem is an item of a tool's result, with the protocol's fields beside it.
type mappedItem struct {
	protocol.Known
	Native json.RawMessage `json:"native"`
}

func (paths itemPaths) read(native any) (item protocol.Item, err error) {
	item.Known = protocol.Known{
		ID: textAt(native, paths.ID), Text: cmp.Or(textAt(native, paths.Text), textOf(native)),
		Source: textAt(native, paths.Source), Supersedes: textAt(native, paths.Supersedes),
		Provenance: jsonAt(native, paths.Provenance), Consent: jsonAt(native, paths.Consent), Sensitivity: jsonAt(native, paths.Sensitivity),
	}
	if score, ok := at(native, paths.Score).(float64); ok {
		item.Score = &score
	}
	mapped := mappedItem{Known: item.Known}
	if mapped.Native, err = json.Marshal(native); err == nil {
		item.Raw, err = json.Marshal(mapped)
	}
	return item, err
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

// listAt returns the list at path, taking a single value as a list of one.
func listAt(value any, path string) []any {
	value = at(value, path)
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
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
