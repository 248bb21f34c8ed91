package telemetry

import (
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// read passes each entry of text to see.
func read(t *testing.T, m Mapping, text string, see func(*Entry)) error {
	t.Helper()
	files, err := evidence.NewLedger(t.Context()).Stdin("log", strings.NewReader(text)).Files()
	if err != nil {
		t.Fatal(err)
	}
	return Reader{Mapping: m}.Read(t.Context(), files, func() (func(*Entry), func()) { return see, func() {} })
}

const (
	span     = `{"attributes":[{"key":"gen_ai.operation.name","value":{"stringValue":"chat"}}]}`
	resource = `{"scopeSpans":[{"spans":[` + span + `]}]}`
)

var layouts = []struct {
	name, text string
	want       []string // format, line and operation, or ! for a fault
}{
	{"OTLP lines with a torn one", `{"resourceSpans":[` + resource + "]}\n{\"resourceSpans\":[{\n" + `{"resourceSpans":[` + resource + "]}", []string{"otlp 1 chat", "otlp 2 !", "otlp 3 chat"}},
	{"indented OTLP documents", strings.Repeat("{\n\"resourceSpans\":[\n{\"scopeSpans\":[{\"spans\":[\n"+span+"]}]}]}\n", 2), []string{"otlp 4 chat", "otlp 8 chat"}},
	{"an outer array", `[{"resourceSpans":[` + resource + `]}]`, []string{"otlp 1 chat"}},
	{"Tempo", `{"batches":[{"instrumentationLibrarySpans":[{"spans":[` + span + `]}]}]}`, []string{"otlp 1 chat"}},
	{"Tempo's second API", `{"trace":{"resourceSpans":[` + resource + `]}}`, []string{"otlp 1 chat"}},
	{"two signals", `{"resourceLogs":[{"scopeLogs":[{"logRecords":[` + span + `]}]}],"resourceSpans":[` + resource + `]}`, []string{"otlp 1 chat", "otlp 1 chat"}},
	{"protobuf names", `{"resource_spans":[{"scope_spans":[{"spans":[` + strings.Replace(span, "stringValue", "string_value", 1) + `]}]}]}`, []string{"otlp 1 chat"}},
	{"batches of something else", `{"batches":[1],"gen_ai":{"operation":{"name":"chat"}}}`, []string{"jsonl 1 chat"}},
	{"a wrapper", `{"attributes":{"gen_ai.operation.name":"chat"}}`, []string{"jsonl 1 chat"}},
	{"a banner", "[boot] starting\n{\"a\":1}\n{\"a\":2}\n", []string{"jsonl 1 !", "jsonl 2 ", "jsonl 3 "}},
	{"text", "[INFO] up\r\n\r\n{'a': 1}\r\n", []string{"text 1 ", "text 3 "}},
	{"nothing", " \n", nil},
}

func TestLayouts(t *testing.T) {
	for _, c := range layouts {
		var got []string
		err := read(t, Mapping{}, c.text, func(e *Entry) {
			if e.Fault != nil {
				got = append(got, fmt.Sprintf("%s %d !", e.Format, e.Line))
			} else if e.Kind != Frame {
				got = append(got, fmt.Sprintf("%s %d %s", e.Format, e.Line, e.Text(Operation)))
			}
		})
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestProtobufIsRefused(t *testing.T) {
	err := read(t, Mapping{}, "\x0a\x2a\x0a\x1c\x0a\x1a\x0a\x0cservice.name\x12\x0a\x0a\x08memories", func(*Entry) {})
	if !errors.Is(err, ErrBinary) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range layouts {
		f.Add(c.text)
	}
	f.Add(`{"tenant_id":"a","action":"b","reason":"c","created_at":"2026-01-02","metadata":"{\"a\":[1.0]}"}`)
	f.Fuzz(func(t *testing.T, text string) {
		if len(text) > 1000 { // one batch, so that t is used from one goroutine
			return
		}
		_ = read(t, Mapping{}, text, func(e *Entry) {
			e.Time()
			e.AuditRow()
			if e.Line < 1 || e.Line > len(text)+1 {
				t.Errorf("an entry is on line %d", e.Line)
			}
		})
	})
}

func TestMappingReplacesDefaults(t *testing.T) {
	m := Mapping{Fields: map[string]string{"agent_id": "actor.id", "event": "type"}, Events: map[string]string{"proc.respawn": Restart}}
	var got []string
	err := read(t, m, `{"actor":{"id":"a"},"type":"proc.respawn"}`+"\n"+`{"agent_id":"b","event":"halt"}`, func(e *Entry) {
		got = append(got, e.Text(Agent), e.Event)
	})
	if want := []string{"a", Restart, "", ""}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestTime(t *testing.T) {
	base := time.Date(2026, 11, 2, 9, 0, 0, 0, time.UTC)
	for text, after := range map[string]time.Duration{
		`"2026-11-02T11:00:00+02:00"`: 0, `"2026-11-02 09:00:00,250"`: 250 * time.Millisecond,
		`1793610000`: 0, `1793610000.25`: 250 * time.Millisecond, `1793610000001`: time.Millisecond,
		`1793610000000001`: time.Microsecond, `1793610000000000001`: 1, `"1793610000000000001"`: 1,
	} {
		var got time.Time
		if err := read(t, Mapping{}, `{"ts":`+text+`}`, func(e *Entry) { got, _ = e.Time() }); err != nil || got.Sub(base) != after {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}

// The digest is that of Python's json.dumps and hashlib over the same row.
func TestAuditRowAsPostgreSQLWritesIt(t *testing.T) {
	row := `{"id":"e1","tenant_id":"acme","user_id":"u1","action":"memory_created","reason":"café <ok>",
		"metadata":{"score":1.0,"n":2},"created_at":"2026-01-02 05:04:05.12+02","prev_hash":"` + strings.Repeat("0", 64) + `"}`
	var got AuditRow
	if err := read(t, Mapping{}, row, func(e *Entry) { got = e.AuditRow() }); err != nil {
		t.Fatal(err)
	}
	if got, want := hex.EncodeToString(got.Computed[:]), "d87ec6fdc3d669a0d61ac71d997671b6a214e47836c67eedf14a9dbb7a7ff570"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
