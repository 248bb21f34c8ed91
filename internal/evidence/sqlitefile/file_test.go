package sqlitefile

import (
	"bytes"
	"database/sql"
	"encoding/binary"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

const pageSize = 512

// build returns the file that SQLite makes of some statements.
func build(tb testing.TB, statements string) []byte {
	tb.Helper()
	name := filepath.Join(tb.TempDir(), "a.db")
	db, err := sql.Open("sqlite", name)
	if err != nil {
		tb.Fatal(err)
	}
	_, err = db.Exec("PRAGMA page_size=512; PRAGMA synchronous=off; " + statements)
	data, readErr := os.ReadFile(name)
	if err := errors.Join(err, readErr, db.Close()); err != nil {
		tb.Fatal(err)
	}
	return data
}

const (
	withOverflow = `CREATE TABLE t(id TEXT PRIMARY KEY, body);
		INSERT INTO t VALUES ('a', zeroblob(1200)), ('b', 7), ('c', zeroblob(400)), ('d', zeroblob(900)); DELETE FROM t WHERE id = 'd'`
	withPostings = `CREATE VIRTUAL TABLE n USING fts5(x, tokenize='trigram'); INSERT INTO n(n, rank) VALUES ('pgsz', 64);
		INSERT INTO n VALUES ('the deleted row, the deleted row'), ('another'); DELETE FROM n WHERE rowid = 1`
)

func open(data []byte) (*DB, error) { return Open(bytes.NewReader(data), int64(len(data))) }

func TestCellsThatOverlapAreDamage(t *testing.T) {
	data := build(t, "CREATE TABLE t(body); INSERT INTO t VALUES (zeroblob(300))")
	page := data[pageSize:]
	binary.BigEndian.PutUint16(page[3:], 50)
	copy(page[8:], bytes.Repeat(page[8:10], 50))
	db, err := open(data)
	if err == nil {
		err = db.Rows("t", []string{"body"}, func(int64, []Value) {})
	}
	if !errors.Is(err, errDamaged) {
		t.Errorf("got %v, want damage", err)
	}
}

func TestIndexesThatSharePagesAreDamage(t *testing.T) {
	db, err := open(build(t, withPostings))
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	if err := db.Rebuild(db.Indexes()[0], func(text string) { texts = append(texts, text) }); err != nil || !slices.Contains(texts, "the deleted row, the deleted row") {
		t.Fatalf("got %q, %v", texts, err)
	}
	for i := 0; i < 100 && err == nil; i++ {
		err = db.Rebuild(db.Indexes()[0], func(string) {})
	}
	if !errors.Is(err, errDamaged) {
		t.Errorf("got %v, want damage", err)
	}
}

// FuzzDatabase checks that no table gives more bytes than the file has.
func FuzzDatabase(f *testing.F) {
	f.Add(build(f, withOverflow))
	f.Add(build(f, withPostings))
	fts4, err := os.ReadFile(testkit.Fixture("stores/fts4/deleted/notes.db"))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(fts4)
	for _, module := range []string{"fts5(x, detail=none)", "fts5(x, content='')"} {
		f.Add(build(f, "PRAGMA page_size=512; CREATE VIRTUAL TABLE w USING "+module+"; INSERT INTO w VALUES ('some words'), ('some more')"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		db, err := open(data)
		if err != nil {
			return
		}
		for _, index := range db.Indexes() {
			_ = db.Terms(index, func([]byte, int64, bool) {})
			_ = db.Rebuild(index, func(string) {})
			_ = db.Rebuild(index.Freed(), func(string) {})
		}
		for _, o := range db.objects {
			size := 0
			_ = db.Rows(o.name, columnNames(o.sql), func(_ int64, values []Value) {
				for _, v := range values {
					size += len(v.Bytes)
				}
			})
			// A page that two parents share is read twice, but no more pages are read than there are.
			if size > len(data) {
				t.Errorf("%q gave %d bytes from a file of %d", o.name, size, len(data))
			}
			_ = db.Keys(o.name, "id", func(string) {})
		}
		var offsets []int64
		for at := 0; at < len(data); at += 97 {
			offsets = append(offsets, int64(at))
		}
		db.Locate(offsets)
	})
}

// FuzzLeaves reads two leaves of a full-text index, since a posting can run on from one to the next.
func FuzzLeaves(f *testing.F) {
	db, err := open(build(f, withPostings))
	if err != nil {
		f.Fatal(err)
	}
	var last []byte
	if err := db.Rows("n_data", []string{"block"}, func(_ int64, v []Value) {
		leaf := slices.Clone(v[0].Bytes)
		f.Add(last, leaf)
		last = leaf
	}); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		r := leafReader{visit: func(p *posting) {
			p.positions(func(_ int64, at int) {
				if at < 0 || at >= maxRebuilt {
					t.Errorf("position %d", at)
				}
			})
		}}
		r.leaf(first)
		r.leaf(second)
	})
}

func TestLocateReadsOnlyTheLeavesThatItMust(t *testing.T) {
	data := build(t, `CREATE TABLE t(body); WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i < 3000)
		INSERT INTO t SELECT printf('%.200c row %d.', 'x', i) FROM n; INSERT INTO t VALUES (printf('%.2000c spilled', 'x'))`)
	for text, few := range map[string]bool{"row 2900.": true, "spilled": false} {
		db, err := open(data)
		if err != nil {
			t.Fatal(err)
		}
		offset := int64(bytes.Index(data, []byte(text)))
		if got := db.Locate([]int64{offset})[offset]; got != (Location{Live, "t"}) || few && db.visited > db.pages/10 {
			t.Errorf("%q lies in %v, after %d of %d pages", text, got, db.visited, db.pages)
		}
	}
}

func TestPagerGivesEachPageInAnyOrder(t *testing.T) {
	const size, pages = 512, 5000
	file, random := make([]byte, size*pages), rand.New(rand.NewPCG(1, 2))
	_, _ = rand.NewChaCha8([32]byte{}).Read(file)
	// The file has lost its last page since it was opened.
	p, buf := pager{r: bytes.NewReader(file[:len(file)-size]), size: size, pages: pages}, make([]byte, size)
	for n := 0; n < pages; n += random.IntN(3) {
		asked := n
		if random.IntN(50) == 0 {
			asked = random.IntN(pages)
		}
		if err := p.read(asked, buf); (err != nil) != (asked == pages-1) || err == nil && !bytes.Equal(buf, file[asked*size:][:size]) {
			t.Fatalf("page %d is wrong, or gave the error %v", asked, err)
		}
	}
}
