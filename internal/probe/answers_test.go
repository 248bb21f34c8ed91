package probe_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/probe"
)

type object = map[string]any

func say(message object) {
	if err := json.NewEncoder(os.Stdout).Encode(message); err != nil {
		log.Fatal(err)
	}
}

// adaptLeakily keeps its items apart by scope. To the operation args[0] it adds, under the
// key args[1], everyone's texts. Every answer repeats its request, which is no leak.
func adaptLeakily(args []string) {
	var stored []protocol.Request
	for in := json.NewDecoder(os.Stdin); ; {
		var r protocol.Request
		if in.Decode(&r) != nil {
			return
		}
		var all string
		var items []object
		for i := range stored {
			m := &stored[i]
			own := m.Scope == r.Scope
			if all += m.Text; own && r.Op == protocol.Update && m.ID == r.ID {
				m.Text = r.Text
			} else if own && r.Op == protocol.Search && strings.Contains(m.Text, r.Query) {
				items = append(items, object{"id": m.ID, "text": m.Text})
			}
		}
		answer := object{"seq": r.Seq, "items": items, "request": r, "system": object{"load": 1}}
		switch r.Op {
		case protocol.Hello:
			answer["protocol"], answer["capabilities"] = protocol.Version, []string{"add", "search", "update", "scopes"}
		case protocol.Add:
			r.ID = fmt.Sprint(r.Seq)
			stored, answer["id"] = append(stored, r), r.ID
		}
		if string(r.Op) == args[0] && all != "" {
			answer[args[1]] = strings.ToUpper(all)
		}
		say(answer)
	}
}

func TestAnotherCallersTextAnywhereIsALeak(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ op, key, scenario, check, finding string }{
		{"search", "relations", "cross-tenant", "cross-tenant-leak", "cross-tenant/search: search shows"},
		{"update", "previous", "cross-tenant", "cross-tenant-leak", "the answer to update holds"},
		{"update", "error", "cross-tenant", "cross-tenant-leak", "the answer to update holds"},
		{"add", "similar", "overlap", "cross-tenant-leak", "overlap/adds: the answer to add holds"},
		{"add", "decision", "look-alike", "look-alike-tenant-leak", "the answer to add holds"},
		{"add", "other", "wrong-scope", "wrong-scope-leak", "the answer to add holds"},
	} {
		o := acting(t, "leaky", tt.op, tt.key)
		o.Scenarios = []string{tt.scenario}
		judge(t, run(t, o), "").wantFinding(t, tt.check, tt.finding)
	}
	o := acting(t, "leaky", "none")
	o.Scenarios = []string{"cross-tenant", "look-alike", "wrong-scope", "overlap"}
	judge(t, run(t, o), "").want(t, checks.Passed, "cross-tenant-leak", "look-alike-tenant-leak", "wrong-scope-leak")
}

// servePythonLike is an MCP server that knows only the greeting args[0], and returns its
// notes in the shape args[1]. If that greeting is initialize, any other is its end.
func servePythonLike(args []string) {
	var notes []object
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var r struct {
			ID     any
			Method string
			Params struct {
				Name      string
				Arguments struct{ User, Body string }
			}
		}
		if json.Unmarshal(lines.Bytes(), &r) != nil || r.ID == nil {
			continue
		}
		answer, in := object{"jsonrpc": "2.0", "id": r.ID}, r.Params.Arguments
		switch {
		case r.Method == args[0]:
			answer["result"] = object{"protocolVersion": "2024-11-05", "supportedVersions": []string{"2026-07-28"}, "capabilities": object{}}
		case r.Method == "initialize":
			answer["error"] = object{"code": -32601, "message": "no such method"}
		case r.Method == "tools/list":
			answer["result"] = object{"tools": []object{{"name": "remember", "inputSchema": object{}}, {"name": "recall", "inputSchema": object{}}}}
		case r.Params.Name == "remember":
			notes, answer["result"] = append(notes, object{"user": in.User, "body": in.Body}), object{"content": []object{}}
		case r.Params.Name == "recall":
			found := []object{{"body": "nothing more"}}
			for _, note := range notes {
				if note["user"] == in.User {
					found = append(found, note)
				}
			}
			answer["result"] = shaped(args[1], found, notes)
		default:
			log.Fatal("validation error")
		}
		say(answer)
	}
}

func shaped(shape string, found, all []object) object {
	spell := func(value any) string { text, _ := json.Marshal(value); return string(text) }
	result := object{"content": []object{}}
	switch shape {
	case "string":
		result["structuredContent"] = object{"result": spell(object{"notes": found})}
	case "list":
		result["structuredContent"] = object{"result": found}
	case "blocks":
		var blocks []object
		for _, note := range found {
			blocks = append(blocks, object{"type": "text", "text": spell(note)})
		}
		result["content"] = blocks
	case "leak":
		result["structuredContent"], result["content"] = object{"notes": found}, []object{{"type": "text", "text": spell(all)}}
	}
	return result
}

func TestHandshakesAndShapesOfResults(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		greeting, shape, items string
		want                   checks.Outcome
	}{
		{"initialize", "string", "notes", checks.Passed},
		{"initialize", "string", "result.notes", checks.Passed},
		{"initialize", "list", "result", checks.Passed},
		{"initialize", "blocks", "", checks.Passed},
		{"server/discover", "list", "", checks.Passed},
		{"initialize", "leak", "notes", checks.Failed},
	} {
		o := acting(t, "python", tt.greeting, tt.shape)
		driver, err := probe.ParseMapping(fmt.Appendf(nil, `{features: [scopes], item: {text: body}, tools: {
  add: {tool: remember, arguments: {user: "{scope}", body: "{text}"}}, search: {tool: recall, arguments: {user: "{scope}"}, items: %q}}}`, tt.items))
		if err != nil {
			t.Fatal(err)
		}
		o.Driver, o.Scenarios = driver, []string{"cross-tenant"}
		text := run(t, o)
		judge(t, text, "").want(t, tt.want, "cross-tenant-leak")
		if items := parse(t, text).Trials[0].Steps[1].Response.Items; len(items) != 2 || items[0].Text != "nothing more" {
			t.Errorf("%+v: the items are %s", tt, text)
		}
	}
}
