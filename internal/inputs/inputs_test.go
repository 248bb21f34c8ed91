package inputs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// open writes the files under a new working directory, and opens the inputs there.
func open(t *testing.T, files map[string]string, options Options) (*Set, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	ledger := evidence.NewLedger(t.Context())
	t.Cleanup(ledger.Close)
	in, err := Open(ledger, options)
	if err == nil {
		t.Cleanup(in.Close)
	}
	return in, err
}

func TestWhichPathsAConfigMayName(t *testing.T) {
	for _, test := range []struct{ name, config, export, want string }{
		{"the tree's config starts at its folder", "app/sub/c.yaml", "../m.jsonl", "m.jsonl"},
		{"the tree's config may not leave it", "app/sub/c.yaml", "../../out.jsonl", "not a relative path within"},
		{"nor name an absolute path", "app/sub/c.yaml", "/m.jsonl", "not a relative path within"},
		{"the auditor's config may", "own/c.yaml", "../out.jsonl", "out.jsonl"},
		{"and may reach into the tree", "own/c.yaml", "../app/m.jsonl", "m.jsonl"},
	} {
		t.Run(test.name, func(t *testing.T) {
			files := map[string]string{"app/m.jsonl": "", "out.jsonl": "", test.config: "export: " + test.export}
			in, err := open(t, files, Options{Dir: "app", Config: test.config})
			if err != nil && !strings.Contains(err.Error(), test.want) || err == nil && in.Exports[0].Path != test.want {
				t.Errorf("got %+v, %v; want %s", in, err, test.want)
			}
		})
	}
}

func TestAFlagReplacesTheKeyOfItsName(t *testing.T) {
	files := map[string]string{"app/wayaudit.yaml": "export: m.jsonl\nlog: a.log", "app/m.jsonl": "", "app/a.log": "", "given.jsonl": ""}
	in, err := open(t, files, Options{Dir: "app", Evidence: map[Kind][]string{Export: {"given.jsonl"}}})
	if err != nil || len(in.Exports) != 1 || in.Exports[0].Path != "given.jsonl" || len(in.Logs) != 1 {
		t.Errorf("got %+v, %v", in, err)
	}
}

func TestADocumentIsTheNamedOneOrTheFirstUsualOne(t *testing.T) {
	in, err := open(t, map[string]string{"app/second": "usual", "app/named": "named"}, Options{Dir: "app"})
	if err != nil {
		t.Fatal(err)
	}
	for named, want := range map[string]string{"": "usual", "named": "named"} {
		if _, text, err := in.Document("test", "text", named, "first", "named/below", "second"); err != nil || string(text) != want {
			t.Errorf("named %q: got %q, %v", named, text, err)
		}
	}
	if file, _, err := in.Document("test", "text", "", "first"); file != nil || err != nil {
		t.Errorf("with no such file: got %v, %v", file, err)
	}
}
