package sqlitecopy

import (
	"database/sql"
	"encoding/binary"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/testkit"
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

func TestOpenRefusesAJournalThatInflatesTheDatabase(t *testing.T) {
	data, err := os.ReadFile(testkit.Fixture("mem0-store/history.db"))
	if err != nil {
		t.Fatal(err)
	}
	journal := []byte("\xd9\xd5\x05\xf9\x20\xa1\x63\xd7")
	const records, nonce, pages, sectorSize, pageSize = 0, 0, 1000, 512, 4096
	for _, word := range []uint32{records, nonce, pages, sectorSize, pageSize} {
		journal = binary.BigEndian.AppendUint32(journal, word)
	}
	fsys := fstest.MapFS{"a.db": {Data: data}, "a.db-journal": {Data: append(journal, make([]byte, sectorSize)...)}}
	if _, err := Open(t.Context(), fsys, "a.db"); err == nil || !strings.Contains(err.Error(), "more pages") {
		t.Errorf("got %v", err)
	}
}
