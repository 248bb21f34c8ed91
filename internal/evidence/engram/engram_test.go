package engram

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

var frontCases = []struct{ name, front, want string }{
	{"bare value that YAML forbids", "k: @name:1 # why", `"@name:1" []`},
	{"date stays a string", "k: 2026-01-02", `"2026-01-02" []`},
	{"quotes", `k: "a \"b\" # c"`, `"a \"b\" # c" []`},
	{"single quotes", `k: 'it''s'`, `"it's" []`},
	{"flow list", "k: [sha256:1, \"a, b\",\n  c\n]", `"" ["sha256:1" "a, b" "c"]`},
	{"block list", "k:\n- a\n  # why\n- 'b'\nnext: 1", `"" ["a" "b"]`},
	{"block scalar", "k: |\n  a: b\n  c", `"a: b\nc" []`},
	{"nested key is not a top-level one", "outer:\n  k: 1", `"" []`},
	{"CRLF", "k: a\r\nnext: b\r", `"a" []`},
	{"duplicate", "k: 1\nk: 2", "3: a key appears twice"},
	{"tab", "k:\n\t- a", "3: a line is indented with a tab"},
	{"alias", "k: *other", "2: a value is a YAML anchor or alias"},
	{"open list", "k: [a", "2: a list is not closed"},
}

func TestFrontMatter(t *testing.T) {
	for _, c := range frontCases {
		t.Run(c.name, func(t *testing.T) {
			m := ParseMemory("rules/a.md", "---\n"+c.front+"\n---\nbody")
			got := fmt.Sprintf("%q %q", m.Fields.Text("k"), m.Fields.Get("k").List)
			if m.Damage != nil {
				got = fmt.Sprintf("%d: %s", m.Damage.Line, m.Damage.Cause)
			}
			if got != c.want || m.Body != "body" {
				t.Errorf("got %s and body %q, want %s", got, m.Body, c.want)
			}
		})
	}
}

func readStore(t *testing.T, root string, files map[string]string) *Store {
	t.Helper()
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[root+"/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	source, err := evidence.NewLedger(t.Context()).In("export", fsys, "", root)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Read(source, ".")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestConvertedFilesKeepTheirEarlierDigest(t *testing.T) {
	const text = "---\nid: a\n---\n"
	s := readStore(t, "g", map[string]string{"rules/bom.md": "\ufeff" + text, "rules/crlf.md": strings.ReplaceAll(text, "\n", "\r\n")})
	bom, crlf, want := s.Memories[0], s.Memories[1], Sum([]byte(text))
	if bom.Digests.Decoded != want || bom.Digests.LF == want || bom.Damage == nil || bom.ID != "a" {
		t.Errorf("with a byte-order mark: %+v", bom)
	}
	if crlf.Digests.LF != want || crlf.Digests.Stored == want || crlf.Damage != nil {
		t.Errorf("with CRLF: %+v", crlf)
	}
}

func TestScopeOfARoot(t *testing.T) {
	const workspace, global = "---\nscope: workspace\n---\n", "---\nscope: global\n---\n"
	for _, c := range []struct {
		root, a, b string
		want       Scope
	}{
		{"p/.agents/.engram", global, global, Workspace},
		{"anywhere", global, workspace, Global},
		{"copy", workspace, workspace, Workspace},
		{"p/.engram", "", "", Workspace},
	} {
		if got := readStore(t, c.root, map[string]string{"rules/a.md": c.a, "rules/b.md": c.b}).Scope; got != c.want {
			t.Errorf("%s is %s, want %s", c.root, got, c.want)
		}
	}
}

func TestListingsMayHaveCommentsAndTrailingCommas(t *testing.T) {
	l := parseHashes([]byte("{ // why\n/* \"x\": \n*/ \"a//b\": \"1,}\",\n}"))
	if l.Damage != nil || len(l.Entries) != 1 || l.Entries[0].Name != "a//b" || l.Entries[0].Hash != "1,}" || l.Entries[0].Line != 3 {
		t.Errorf("got %+v", l)
	}
}

func TestOtherFoldersAreNotStores(t *testing.T) {
	fsys := fstest.MapFS{"rules/a.md": {}, "traces/tr_1.jsonl": {}, "other/memory.index.json": {}, ".engram/engram.config.json": {}, "sub/.agents/.engram/rules/a.md": {}}
	if roots := RootsAt(fsys); len(roots) > 0 {
		t.Errorf("found %q at the top", roots)
	}
	if roots := RootsAmong(fsys, slices.Collect(maps.Keys(fsys))); !slices.Equal(roots, []string{"sub/.agents/.engram"}) {
		t.Errorf("found %q", roots)
	}
}

func FuzzFiles(f *testing.F) {
	for _, c := range frontCases {
		f.Add("---\n" + c.front + "\n---\n\n## Raw Note\n\nx\n\n## Next\n")
	}
	f.Add(`{"traceId":"tr_a","retention":"99999999999999999999d","entries":[{"file":"a"},], /* c */}`)
	f.Fuzz(func(t *testing.T, text string) {
		if m := ParseMemory("archive/a.md", text); !strings.HasSuffix(text, m.Body) {
			t.Error("the body is not the end of the file")
		}
		parseTrace("traces/a.jsonl", []byte(text)).Expiry()
		parseWrapper("inbox/a.md", []byte(text))
		parseIndex([]byte(text))
		if len(strictJSON([]byte(text))) != len(text) {
			t.Error("blanking comments moved the offsets")
		}
	})
}
