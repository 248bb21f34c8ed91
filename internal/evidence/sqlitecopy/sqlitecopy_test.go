package sqlitecopy

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestOpenSeesRowsInTheLog(t *testing.T) {
	dir := t.TempDir()
	live, err := sql.Open("sqlite", filepath.Join(dir, "a.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer live.Close()
	if _, err := live.Exec("PRAGMA journal_mode=wal; CREATE TABLE t(x); INSERT INTO t VALUES (1), (2), (3)"); err != nil {
		t.Fatal(err)
	}
	db, err := Open(t.Context(), os.DirFS(dir), "a.db")
	if err != nil {
		t.Fatal(err)
	}
	var rows int
	if err := db.QueryRow("SELECT count(*) FROM t").Scan(&rows); err != nil || rows != 3 {
		t.Errorf("got %d rows, %v; want 3", rows, err)
	}
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(db.Path); err == nil {
		t.Error("the copy outlived Close")
	}
}

func TestOpenRefusesOtherFiles(t *testing.T) {
	fsys := fstest.MapFS{"a.db": {Data: []byte("these bytes are not a database")}}
	if _, err := Open(t.Context(), fsys, "a.db"); err == nil {
		t.Error("opened a text file")
	}
}
