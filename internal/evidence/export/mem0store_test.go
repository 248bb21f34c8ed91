package export

import (
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

func TestMem0StoreIsReadWithItsLogAndLeftAlone(t *testing.T) {
	live, copied := t.TempDir(), t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(live, "v.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(`PRAGMA journal_mode = WAL;
		CREATE TABLE vectors (id TEXT PRIMARY KEY, vector BLOB, payload TEXT);
		INSERT INTO vectors VALUES ('a', x'0000803f00000040', '{"data":"x","user_id":"u","textLemmatized":"x","note":"metadata"}')`); err != nil {
		t.Fatal(err)
	}
	// While the writer is open, its rows are only in the log.
	for _, name := range []string{"v.db", "v.db-wal"} {
		data, err := os.ReadFile(filepath.Join(live, name))
		if err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(copied, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{copied, filepath.Join(copied, "v.db")} {
		lines, err := readPath(t, Reader{}, path)
		if want := []string{`1: mem0-sqlite a "x" subject=u vector=[1 2]`}; err != nil || !slices.Equal(lines, want) {
			t.Errorf("got %q, error %v", lines, err)
		}
	}
	var asides []string
	source, err := evidence.NewLedger(t.Context()).In("export", os.DirFS(copied), copied, ".")
	if err == nil {
		_, err = Reader{}.Read(t.Context(), []evidence.Source{source}, func() Visitor {
			return Visitor{Aside: func(a *Aside) { asides = append(asides, a.Doc.Str()) }}
		})
	}
	if err != nil || !slices.Equal(asides, []string{"u", "metadata"}) {
		t.Errorf("beside the text: got %q, error %v", asides, err)
	}
	if entries, _ := os.ReadDir(copied); len(entries) != 2 {
		t.Errorf("the store's folder now holds %v", entries)
	}
}
