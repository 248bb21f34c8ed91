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
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// mcpClient turns requests into tool calls.
type mcpClient struct {
	*Mapping
	transport *mcp.IOTransport
	session   *mcp.ClientSession
	// maxItems bounds the items of one result.
	maxItems int
}

func (m *Mapping) connect(stdin io.WriteCloser, stdout *output) conversation {
	// stdout bounds the length of a line.
	transport := &mcp.IOTransport{Reader: stdout, Writer: stdin, MaxLineLength: -1}
	return (&mcpClient{Mapping: m, transport: transport, maxItems: stdout.maxObjects()}).call
}

// lastHandshake is the last version of MCP that opens with initialize; later ones open with server/discover.
//
// The specification advises trying server/discover first, and notes that an older server
// may not answer it at all. The Python SDK, up to 1.9.3, does not even survive it. A newer
// server answers initialize at once, if only with an error, so the probe tries that first.
const lastHandshake = "2025-11-25"

func (m *Mapping) fallback() Driver {
	if m.discovers {
		return nil
	}
	next := *m
	next.discovers = true
	return &next
}

// greet makes the handshake. A mapped tool that the server does not list is
// refused here, since calling it would look like a blocked attempt.
func (c *mcpClient) greet(ctx context.Context) (_ *protocol.Response, err error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "wayaudit", Version: strconv.Itoa(protocol.Version)}, nil)
	options := &mcp.ClientSessionOptions{ProtocolVersion: lastHandshake}
	if c.discovers {
		options = nil
	}
	if c.session, err = client.Connect(ctx, c.transport, options); err != nil {
		return refusal(err)
	}
	listed := map[string]bool{}
	for tool, err := range c.session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		listed[tool.Name] = true
	}
	response := &protocol.Response{Protocol: protocol.Version}
	if server := c.session.InitializeResult().ServerInfo; server != nil {
		response.System = strings.TrimSpace(server.Name + " " + server.Version)
	}
	for _, op := range protocol.Operations() {
		call, mapped := c.Tools[op]
		if mapped && !listed[call.Tool] {
			response.Error = fmt.Sprintf("the server has no tool %q, to which the mapping sends %s", call.Tool, op)
			return response, nil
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
	if err != nil {
		return refusal(err)
	}
	return c.translate(request, result)
}

// refusal tells the server's own error, which is a response, from a broken connection.
func refusal(err error) (*protocol.Response, error) {
	refused, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok || errors.Is(err, mcp.ErrConnectionClosed) {
		return nil, err
	}
	return &protocol.Response{Error: cmp.Or(refused.Message, "refused"), Other: refused.Data}, nil
}

func (c *mcpClient) translate(request protocol.Request, whole *mcp.CallToolResult) (*protocol.Response, error) {
	other, err := json.Marshal(whole)
	if err != nil {
		return nil, err
	}
	result, call := readResult(whole), c.Tools[request.Op]
	if whole.IsError {
		return &protocol.Response{Error: cmp.Or(result.text, "refused"), Other: other}, nil
	}
	response := &protocol.Response{
		RetrievalMode: result.textAt(call.RetrievalMode), Decision: result.textAt(call.Decision), Mode: result.textAt(call.Mode), Other: other,
	}
	switch request.Op {
	case protocol.Add:
		response.ID = cmp.Or(result.textAt(call.ID), request.ID)
	case protocol.Answer:
		response.Text = cmp.Or(result.text, textOf(result.body))
	case protocol.Search, protocol.Get, protocol.Export:
		natives := result.listAt(call.Items)
		if len(natives) > c.maxItems {
			return nil, failure(transcript.TooLarge)
		}
		for _, native := range natives {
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
