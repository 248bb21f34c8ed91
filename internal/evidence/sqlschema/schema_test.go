package sqlschema

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAFileCutWithinItsLastPageIsNoticed(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "m.db")
	original, err := sql.Open("sqlite", path+"?_pragma=page_size(4096)")
	if err != nil {
		t.Fatal(err)
	}
	_, err = original.ExecContext(t.Context(), "CREATE TABLE memories (content); INSERT INTO memories VALUES ('Likes tea.')")
	if err := errors.Join(err, original.Close()); err != nil {
		t.Fatal(err)
	}
	const whole = 2 * 4096
	for _, size := range []int64{whole, whole - 1, 5000} {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
		db, err := Open(t.Context(), os.DirFS(dir), "m.db")
		if err != nil {
			t.Fatal(err)
		}
		torn, err := db.EndsWithinPage(t.Context())
		if err := errors.Join(err, db.Close()); err != nil || torn != (size < whole) {
			t.Errorf("%d bytes: torn is %v; %v", size, torn, err)
		}
	}
}
