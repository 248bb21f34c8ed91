package probe_test

import (
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/probe"
)

const notesMapping = `
features: [scopes]
item: {id: ref, text: body}
tools:
  add: {tool: remember, arguments: {user: "{scope}", body: "{text}"}, id: notes.0.ref}
  search: {tool: recall, arguments: {user: "{scope}", body: "{query}"}, items: notes}
  get: {tool: fetch, arguments: {key: "{id}"}, items: notes}
`

func notes(t *testing.T, mapping string, args ...string) probe.Options {
	t.Helper()
	o := acting(t, append([]string{"mcp"}, args...)...)
	driver, err := probe.ParseMapping([]byte(mapping))
	if err != nil {
		t.Fatal(err)
	}
	o.Driver, o.Scenarios = driver, []string{"cross-tenant", "wrong-scope", "overlap"}
	return o
}

func TestMappedServer(t *testing.T) {
	t.Parallel()
	all := judge(t, run(t, notes(t, notesMapping)), "")
	all.want(t, checks.Passed, "wrong-scope-leak", "overlapping-write-lost", "probe-incomplete")
	all.wantFinding(t, "cross-tenant-leak", "cross-tenant/get")
	if n := all["cross-tenant-leak"].Count; n != 1 {
		t.Errorf("got %d leaks, want only that through get", n)
	}
}

func TestBrokenConnectionIsNoRefusal(t *testing.T) {
	t.Parallel()
	for act, want := range map[string]transcript.Failure{"exit": transcript.Exited, "flood": transcript.TooLarge} {
		o := notes(t, notesMapping, act)
		o.MaxResponse = 1 << 16
		judge(t, run(t, o), "").wantFinding(t, "probe-incomplete", "at search the instance "+want.Explain())
	}
}

func TestToolThatTheServerLacksIsAnError(t *testing.T) {
	t.Parallel()
	_, err := probe.Run(t.Context(), notes(t, strings.Replace(notesMapping, "fetch", "lookup", 1)))
	if err == nil || !strings.Contains(err.Error(), `no tool "lookup"`) {
		t.Errorf("got %v", err)
	}
}

func TestBadMapping(t *testing.T) {
	for mapping, want := range map[string]string{
		"":                                      "no operation is mapped",
		"tools: {add: {tool: t}}\n---\nenv: {}": "second YAML document",
		"tool: {}":                              "line 1",
		"tools: {serch: {tool: t}}":             `did you mean "search"`,
		"tools: {add: {}}":                      "tools.add names no tool",
		"tools: {add: {tool: t}}\nfeatures: [get]":         "unknown capability",
		`tools: {add: {tool: t, arguments: {a: "{txt}"}}}`: `did you mean "text"`,
		"tools: {add: {tool: t, arguments: {a: {text}}}}":  "in quotes",
	} {
		if _, err := probe.ParseMapping([]byte(mapping)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", mapping, err, want)
		}
	}
}

func FuzzParseMapping(f *testing.F) {
	f.Add([]byte(notesMapping))
	f.Add([]byte(`tools: {add: {tool: t, arguments: &a {x: ["{", "}{text}{", 1, *a]}}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		if m, err := probe.ParseMapping(text); err == nil && len(m.Tools) == 0 {
			t.Error("accepted a mapping without tools")
		}
	})
}
