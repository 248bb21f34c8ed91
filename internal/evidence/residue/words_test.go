package residue

import (
	"database/sql"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// After VACUUM the text is in no row and no free page, and its words are still in the index.
func TestWordsLeftInAnIndex(t *testing.T) {
	const (
		gone    = "Quentin takes warfarin since his embolism in Zagreb, où André répète."
		alike   = "Quentin takes aspirin since his holiday in Lisbon, où André répète."
		remove  = "DELETE FROM notes WHERE rowid = 1"
		rebuild = "INSERT INTO notes(notes) VALUES ('rebuild')"
	)
	for _, c := range []struct{ setup, module, remove, mend string }{
		{"", "fts5(body)", remove, rebuild},
		{"", "fts5(body, detail=none)", remove, rebuild},
		{"", "fts5(body, detail = 'column', prefix='2 3')", remove, rebuild},
		{"", "fts5(body, tokenize='porter unicode61')", remove, rebuild},
		{"", "fts5(body, tokenize=ascii)", remove, rebuild},
		{"", "fts5(body, tokenize=trigram, detail=none)", remove, rebuild},
		{"PRAGMA encoding='UTF-16be';", "fts5(body, tokenize=trigram)", remove, rebuild},
		{"", "fts5(body, content='', contentless_delete=1)", remove, "INSERT INTO notes(notes) VALUES ('optimize')"},
		{"", "fts5(body, content='')", "SELECT 1", "INSERT INTO notes(notes) VALUES ('delete-all')"},
	} {
		dir, random := t.TempDir(), rand.New(rand.NewPCG(8, 8))
		db, err := sql.Open("sqlite", filepath.Join(dir, "a.db"))
		exec := func(query string, args ...any) {
			if err == nil {
				_, err = db.Exec(query, args...)
			}
			if err != nil {
				t.Fatal(c.module, err)
			}
		}
		proven := func() (items []int) {
			result, err := scanDir(t, newScanner([]Item{{Text: alike}, {Text: gone}}), dir)
			if err != nil || len(result.Limits) > 0 {
				t.Fatal(c.module, result, err)
			}
			for _, hit := range result.Hits {
				if !hit.Trace {
					items = append(items, hit.Item)
				}
			}
			return items
		}
		exec(c.setup + "PRAGMA synchronous=off; PRAGMA secure_delete=off; CREATE VIRTUAL TABLE notes USING " + c.module)
		exec("INSERT INTO notes(rowid, body) VALUES (1, ?), (2, ?)", gone, prose(random, 5))
		exec("INSERT INTO notes(rowid, body) VALUES (3, 'a later row')")
		exec(c.remove + "; VACUUM")
		if got := proven(); !slices.Equal(got, []int{1}) {
			t.Errorf("%s: found %v, want item 1", c.module, got)
		}
		exec(c.mend + "; VACUUM")
		if got := proven(); got != nil {
			t.Errorf("%s: found %v after the remedy", c.module, got)
		}
		db.Close()
	}
}

func TestIndexInFreePages(t *testing.T) {
	for _, module := range []string{"fts5(body, content='')", "fts5(body, content='', tokenize=trigram)"} {
		dir := t.TempDir()
		db, err := sql.Open("sqlite", filepath.Join(dir, "a.db"))
		if err == nil {
			_, err = db.Exec("PRAGMA secure_delete=off; CREATE VIRTUAL TABLE notes USING "+module+
				"; INSERT INTO notes(rowid, body) VALUES (1, ?), (2, ?); DELETE FROM notes_data WHERE id > 10", secret, prose(rand.New(rand.NewPCG(9, 9)), 9000))
		}
		if err != nil {
			t.Fatal(err)
		}
		db.Close()
		if result, err := scanDir(t, newScanner([]Item{{Text: secret}}), dir); err != nil || len(result.Hits) != 1 || result.Hits[0].Trace {
			t.Errorf("%s: got %+v, %v", module, result, err)
		}
	}
}

// The driver has no FTS4, so these files are another build's.
func TestWordsLeftInFTS4(t *testing.T) {
	for dir, want := range map[string]int{"deleted": 1, "rebuilt": 0} {
		s := newScanner([]Item{{Text: "Quentin takes warfarin since his embolism in Zagreb."}})
		result, err := scanDir(t, s, testkit.Fixture("stores/fts4/"+dir))
		if err != nil || len(result.Limits) > 0 || len(result.Hits) != want || want > 0 && (result.Hits[0].Trace || result.Hits[0].Encodings[0] != Words) {
			t.Errorf("%s: got %+v, %v", dir, result, err)
		}
	}
}
