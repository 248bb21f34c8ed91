package export

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
)

// readPath returns a line of text for each record and each damaged item.
func readPath(t testing.TB, rd Reader, path string) ([]string, error) {
	t.Helper()
	ledger := evidence.NewLedger(t.Context())
	defer ledger.Close()
	source, err := ledger.Disk("export", "x", path)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	_, err = rd.Read(t.Context(), []evidence.Source{source}, func() Visitor {
		var lines []string
		return Visitor{
			Record:    func(r *Record) { lines = append(lines, brief(r)) },
			Malformed: func(m Malformed) { lines = append(lines, fmt.Sprintf("%d: %s", m.Line, m.Problem)) },
			Merge:     func() { all = append(all, lines...) },
		}
	})
	return all, err
}

func readString(t testing.TB, rd Reader, text string) ([]string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "x")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return readPath(t, rd, path)
}

// brief shows what a record has of the fields that the tests look at.
func brief(r *Record) string {
	text := fmt.Sprintf("%d: %s %s %q", r.Line, r.Format.Name, r.ID, r.Content)
	add := func(name string, value any, set bool) {
		if set {
			text += fmt.Sprintf(" %s=%v", name, value)
		}
	}
	add("subject", r.SubjectID, r.SubjectID != "")
	add("created", r.CreatedAt.UTC().Format(time.RFC3339), r.CreatedAt.Valid)
	add("until", r.ValidTo.UTC().Format(time.RFC3339), r.ValidTo.Valid)
	add("invalid", r.InvalidAt.UTC().Format(time.DateOnly), r.InvalidAt.Valid)
	add("ttl", r.TTLDays.Value, r.TTLDays.Set)
	add("confidence", r.Confidence.Value, r.Confidence.Set)
	add("source", r.Source.Type, r.Source.Type != "")
	add("state", r.State, r.State != "")
	add("readers", r.VisibleTo, len(r.VisibleTo) > 0)
	add("from", r.DerivedFrom, len(r.DerivedFrom) > 0)
	add("vector", r.Embedding.Vector(), r.Embedding.Dimension() > 0)
	return text
}

var tableReader = NewReader(config.Mapping{ID: "id", Content: "body", CreatedAt: "created_at", Confidence: "meta.score", Vector: "v"})

var formatCases = []struct{ name, text, want string }{
	{"mem0 from Python", "{\"results\": [\n" + `{"id":"a","memory":"x","user_id":"u","created_at":"2026-01-02T00:00:00-08:00","expiration_date":"2026-03-01"}]}`,
		`2: mem0 a "x" subject=u created=2026-01-02T08:00:00Z until=2026-03-02T00:00:00Z`},
	{"mem0 as a bare array", `[{"id":"a","memory":"x","agent_id":"g"},` + "\n3]", `1: mem0 a "x" subject=g|2: not an item of the mem0 format`},
	{"mem0 pages in an array", `[{"results":[{"id":"a","memory":"x"}]},` + "\n{\"results\":[\n" + `{"id":"b","memory":"y"}]}]`, `1: mem0 a "x"|3: mem0 b "y"`},
	{"mem0 pages joined, the first empty", `{"results":[]}{"results":[{"id":"b","memory":"y"}]}`, `1: mem0 b "y"`},
	{"mem0 torn", `{"results":[{"id":"a","memory":"x"},` + "\n" + `{"id":"b","mem`, `1: mem0 a "x"|2: torn JSON`},
	{"Chroma in any order", "{\"embeddings\":[[1,2],null],\n\"ids\":[\"a\",\"b\"],\n\"documents\":[\"x\",\n\"y\"],\"metadatas\":[{\"created_at\":1767225600},null]}",
		`3: chroma a "x" created=2026-01-01T00:00:00Z vector=[1 2]|4: chroma b "y"`},
	{"Chroma with a short array", `{"ids":["a","b"],"documents":["x"]}`, `1: arrays of unequal length|1: chroma a "x"|1: chroma b ""`},
	{"Chroma results in an array", `[{"ids":["a"],"documents":["x"]},` + "\n" + `{"ids":["b"],"documents":["y"]}]`, `1: chroma a "x"|2: chroma b "y"`},
	{"MCP answer over JSON-RPC", `{"id":1,"result":{"structuredContent":{"entities":[{"name":"e","observations":[` + "\n" + `"x","x"]}],"relations":[]}}}`,
		`2: mcp-memory e#80b2cd11 "x"|2: mcp-memory e#80b2cd11-2 "x"`},
	{"MCP answer as text", `{"content":[{"type":"text","text":"{\"entities\":[{\"name\":\"e\",\"observations\":[\"x\"]}]}"}]}`, `1: mcp-memory e#80b2cd11 "x"`},
	{"LangGraph", `{"items":[{"namespace":["m","u"],"key":"k","value":{"content":{"content":"x"}}},{"namespace":["m"],"key":"k","value":{"n":1}}]}`,
		`1: langgraph m/u/k "x"|1: langgraph m/k "{\"n\":1}"`},
	{"OAMP entry without its type", `{"oamp_version":"1.1.0","type":"knowledge_store","agent_id":"g","entries":[{"id":"a","user_id":"u","content":"x","confidence":0.5}]}`,
		`1: oamp a "x" subject=u confidence=0.5`},
	{"AMSP in a wrapper of any name", `{"mine":[{"memory_id":"a","memory_type":"semantic","content":"x","status":"deleted","source":{"kind":"inference"},"retention":{"ttl":"P1WT12H"},"permissions":{"read":["user:u"]}}]}`,
		`1: amsp a "x" ttl=7.5 source=model_output state=deleted readers=[user:u]`},
	{"MemoryOps", `[{"id":"a","tenant_id":"t","user_id":"u","memory_type":"semantic","content":"x","status":"pending","reinforcement_count":0,"source":{"kind":"chat"},"metadata":{"lineage":{"parent_memory_ids":["p"]}},"embedding":"[1]"}]`,
		`1: memoryops a "x" subject=u source=conversation state=unapproved from=[p] vector=[1]`},
	{"MemoryOps as CSV, with a deleted row's second copy", "ID,Tenant ID,memory_type,reinforcement_count,content,normalized_content,status\na,t,semantic,0,,x,deleted\n", `2: memoryops a "x" state=deleted`},
	{"Graphiti's episode beside empty lists", `{"episode":{"uuid":"e","content":"x","group_id":"g"},"nodes":[],"edges":[]}`, `1: graphiti e "x"`},
	{"Graphiti's items outside the lists that are opened", `{"edges":[{"uuid":"f","fact":"x"}],"mixed":[1,2,3,4,5,{"uuid":"g","fact":"y"}],"groups":[{"nodes":[{"uuid":"n","name":"N","labels":[]}]}]}`,
		`1: graphiti f "x"|1: graphiti g "y"|1: graphiti n ""`},
	{"Graphiti", `{"message":"ok","nodes":[{"uuid":"n","name":"N","summary":"s"}],"edges":[{"uuid":"f","fact":"x","invalid_at":"2026-01-01T00:00:00.123456789Z[UTC]","expired_at":"2026-02-01T00:00:00Z"}]}`,
		`1: graphiti n "s"|1: graphiti f "x" invalid=2026-01-01`},
	{"Zep episode", `[{"uuid_":"e","content":"x","role_type":"user"}]`, `1: graphiti e "x"`},
	{"Letta", `{"agents":[{"id":"g","block_ids":["block-0"]}],` + "\n" + `"blocks":[{"id":"block-0","label":"human","value":"x"}]}`, `2: letta human "x" readers=[g]`},
	{"Letta encoded twice", `"{\"agents\":[],\n\"blocks\":[{\"label\":\"human\",\"value\":\"x\"}]}"`, `1: letta human "x"`},
	{"Letta legacy", `{"agent_type":"m","core_memory":[{"label":"human","value":"x","created_at":"2025-04-01T03:47:27"}]}`, `1: letta-legacy human "x" created=2025-04-01T03:47:27Z`},
	{"Engram bundle", `{"version":"0.0.28","memories":[` + "\n" + `{"entry":{"id":"a","file":"rules/a.md","scope":"global"},"content":"---\nid: a\n---\nx"}]}`, `2: engram-bundle global:a "x"`},

	{"mapped JSON Lines", `{"id":1,"body":"x","meta":{"score":0.5},"v":"[1,2]"}`, `1: mapped 1 "x" confidence=0.5 vector=[1 2]`},
	{"mapped value of the wrong type", `{"id":1,"body":"x","meta":{"score":"high"}}`, `1: unreadable value|1: mapped 1 "x"`},
	{"COPY text", `{"id":1,"body":"a\\nb"}` + "\n" + `{"id":2,"body":"\\"q\\""}` + "\n", `1: mapped 1 "a\nb"|2: mapped 2 "\"q\""`},
	{"JSON that only looks like COPY text", `{"id":1,"body":"C:\\new\\"}` + "\n", `1: mapped 1 "C:\\new\\"`},
	{"CSV from a spreadsheet", "\ufeffMemories;;;;\r\n\r\nID;Body;Created At;Meta.Score;V\r\n1;\"a\r\nb\";2026-01-01 00:00:00+00;0,5;[1]\r\n;;;;\r\n2;y;;;\r\n3;z\r\n",
		`4: mapped 1 "a\nb" created=2026-01-01T00:00:00Z confidence=0.5 vector=[1]|7: mapped 2 "y"|8: invalid CSV`},
	{"CSV with old line ends and a newline in a cell", "id,body,created_at,meta.score,v\r1,\"a\nb\",,,\r", `2: mapped 1 "a\nb"`},
	{"CSV with a JSON column and old line ends", "id,body,created_at,meta,v\r1,x,,\"{\"\"score\"\": 1}\",\r", `2: mapped 1 "x" confidence=1`},
	{"CSV that is not UTF-8", "id,body,created_at,meta,v\n1,caf\xe9,,,\n", `2: invalid UTF-8`},
}

func TestFormats(t *testing.T) {
	for _, c := range formatCases {
		t.Run(c.name, func(t *testing.T) {
			lines, err := readString(t, tableReader, c.text)
			if got := strings.Join(lines, "|"); err != nil || got != c.want {
				t.Errorf("error %v\n got %s\nwant %s", err, got, c.want)
			}
		})
	}
}

func TestChromaArraysLongerThanMemoryHolds(t *testing.T) {
	const n = 3000
	var ids, documents []string
	for i := range n {
		ids = append(ids, fmt.Sprintf(`"%01000d"`, i))
		documents = append(documents, fmt.Sprintf(`"%02000d"`, i))
	}
	lines, err := readString(t, Reader{}, `{"ids":[`+strings.Join(ids, ",")+`],"documents":[`+strings.Join(documents, ",\n")+"]}")
	if err != nil || len(lines) != n {
		t.Fatalf("%d records, error %v", len(lines), err)
	}
	for i, line := range lines {
		if line != fmt.Sprintf(`%d: chroma %01000d "%02000d"`, i+1, i, i) {
			t.Fatalf("row %d is not its own id, document and line", i)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range formatCases {
		f.Add(c.text)
	}
	for _, c := range refusals {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines, _ := readString(t, tableReader, text)
		for _, line := range lines {
			if line[0] < '1' {
				t.Errorf("an item has no line: %s", line)
			}
		}
	})
}
