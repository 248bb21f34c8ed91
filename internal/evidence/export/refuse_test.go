package export

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/config"
)

var refusals = []struct{ name, text, want string }{
	{"mem0 add", `{"results":[{"id":"a","memory":"private","event":"ADD"}]}`, "result of mem0's add"},
	{"mem0 history", `[{"id":"h","memory_id":"a","old_memory":"private"}]`, "mem0's history"},
	{"OAMP capabilities", `{"oamp_version":"1.3.0","capabilities":{}}`, "capabilities document"},
	{"OAMP 2", `{"oamp_version":"2.0.0","type":"knowledge_store","entries":[]}`, "other than 1.0 to 1.3"},
	{"Chroma query", `{"ids":[["a"]],"documents":[["private"]]}`, "Chroma query"},
	{"OMPS bundle", `{"schema_version":"omps-0.1.0","items":[{"schema_version":"omps-0.1.0"}]}`, "no bundle format"},
	{"broken from the start", "{\n'results': []}", "line 2: invalid JSON"},
	{"prose", "\nSome private words.\n", "line 2: neither JSON nor CSV"},
	{"keyed by content", `{"my private door code is 4471":1,"n":2}`, `keys seen are "n", 1 not shown`},
	{"keyed by a short statement", `{"Ann is private":1,"她每天早上都要注射胰岛素":1,"n":2}`, `keys seen are "n", 2 not shown`},
	{"CSV without a header", "1,some private words and more\n", "neither JSON nor CSV"},
	{"short memory for a header", "alice,private door code\nbob,likes tea\n", "may be a memory and no header"},
	{"workbook", "PK\x03\x04\x00", "save the sheet as CSV"},
	{"UTF-16 without a mark", "{\x00}\x00", "UTF-16"},
	{"CSV without a mapped column", "id,body\n1,private\n", `column "created_at", which the header lacks`},
	{"gzip cut short", "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03", "ends early"},
}

func TestRefusalsNameTheCauseAndQuoteNothing(t *testing.T) {
	for _, c := range refusals {
		t.Run(c.name, func(t *testing.T) {
			_, err := readString(t, tableReader, c.text)
			if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "private") {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestStarterMappingReadsItsFile(t *testing.T) {
	for _, text := range []string{
		`{"uuid":"a","note":"the text","created":1767225600000}`,
		`{"status":"ok","data":{"rows":[{"pk":1,"doc":{"text":"the text"},"vector":"[1]"}]}}`,
		`[{"@key":"a","Was Said":"the text"}]`,
		"A title\nMemory ID;Page Content;User ID\n1;the text;u\n",
	} {
		_, err := readString(t, Reader{}, text)
		if err == nil {
			t.Fatalf("%s was read without a mapping", text)
		}
		_, starter, _ := strings.Cut(err.Error(), "\n\n")
		c, err := config.Parse("starter", []byte(starter))
		if err != nil {
			t.Fatal(err)
		}
		lines, err := readString(t, NewReader(c.Mapping), text)
		if err != nil || len(lines) != 1 || !strings.Contains(lines[0], `"the text"`) {
			t.Errorf("%s\ngave %q, error %v", starter, lines, err)
		}
	}
}

func TestExpansionBombIsRefused(t *testing.T) {
	member := func(text string) string {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := w.Write([]byte(text)); err != nil || w.Close() != nil {
			t.Fatal("cannot compress", err)
		}
		return packed.String()
	}
	bomb := member(`{"id":"a","memory":"x"}`) + strings.Repeat(member(strings.Repeat(" ", 1<<20)), 4096)
	if _, err := readString(t, Reader{}, bomb); err == nil || !strings.Contains(err.Error(), "expands past the limit") {
		t.Errorf("got %v", err)
	}
}
