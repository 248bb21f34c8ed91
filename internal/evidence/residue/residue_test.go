package residue

import (
	"archive/tar"
	"bytes"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

const secret = "Запасной Ключ lies under the \"blue\" pot 🌵, see C:\\notes & ask\nКапитана in the Harbour office"

func newScanner(deleted []Item) *Scanner {
	pages := Layout{Medium: "pages", Holds: postgres.IsRelation, Blocks: []*codec.Block{&codec.Toast}}
	return NewScanner(deleted, []Layout{pages}, Thresholds{Share: 0.25, Bytes: 256, Components: 64, Faint: 0.1})
}

func scanDir(t testing.TB, s *Scanner, dir string) (*Result, error) {
	t.Helper()
	ledger := evidence.NewLedger(t.Context())
	defer ledger.Close()
	source, err := ledger.Disk("store", "store", dir)
	if err != nil {
		t.Fatal(err)
	}
	return s.Scan(t.Context(), source)
}

func scanBytes(t testing.TB, s *Scanner, data []byte) (*Result, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "file"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	return scanDir(t, s, dir)
}

// found lists the items of which more than a trace was found.
func found(t *testing.T, s *Scanner, data []byte) (items []int) {
	t.Helper()
	result, err := scanBytes(t, s, data)
	if err != nil {
		t.Fatal(err)
	}
	for _, hit := range result.Hits {
		if !hit.Trace {
			items = append(items, hit.Item)
		}
	}
	return items
}

func encode(order binary.ByteOrder, values any) []byte {
	data, _ := binary.Append(nil, order, values)
	return data
}

func quote(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

func asciiJSON(text, format string) (data []byte) {
	for _, unit := range utf16.Encode([]rune(string(quote(text)))) {
		if unit < 0x80 {
			data = append(data, byte(unit))
		} else {
			data = fmt.Appendf(data, format, unit)
		}
	}
	return data
}

func pack(data []byte, writer func(io.Writer) io.WriteCloser) []byte {
	var out bytes.Buffer
	w := writer(&out)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func gzipped(data []byte) []byte {
	return pack(data, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
}

func zstded(data []byte) []byte {
	return pack(data, func(w io.Writer) io.WriteCloser { z, _ := zstd.NewWriter(w); return z })
}

func tarred(data []byte) []byte {
	return pack(data, func(w io.Writer) io.WriteCloser {
		archive := tar.NewWriter(w)
		_ = archive.WriteHeader(&tar.Header{Name: "backup/member", Size: int64(len(data))})
		return archive
	})
}

func prose(random *rand.Rand, words int) string {
	vocabulary := strings.Fields("the pilot Меняет buoy чинит north Ladder rope фонарь checked 潮 twice at dawn")
	var b strings.Builder
	for range words {
		fmt.Fprintf(&b, "%s %d ", vocabulary[random.IntN(len(vocabulary))], random.IntN(50))
	}
	return b.String()
}

func TestTextInEverySpellingAtEveryOffset(t *testing.T) {
	for _, text := range []string{secret, "Likes \"Чай\" a lot", "twelve bytes", prose(rand.New(rand.NewPCG(5, 5)), 100), "exactly thirty-two bytes of text", "鍵は青い植木鉢の下にあります"} {
		for name, data := range map[string][]byte{
			"UTF-8": []byte(text), "lower-cased": []byte(strings.ToLower(text)), "JSON": quote(text), "JSON in JSON": quote(string(quote(text))),
			"ASCII JSON": asciiJSON(text, `\u%04x`), "upper-case hex": asciiJSON(text, `\u%04X`),
			"UTF-16LE": encode(le, utf16.Encode([]rune(text))), "UTF-16BE": encode(binary.BigEndian, utf16.Encode([]rune(text))),
		} {
			s := newScanner([]Item{{Text: "another deleted memory, which is nowhere"}, {Text: text}})
			for _, pad := range []int{0, 1, 2, 3, 9, 15, 17, 33, 47, blockSize - 7} {
				if got := found(t, s, append(make([]byte, pad), data...)); !slices.Equal(got, []int{1}) {
					t.Errorf("%q as %s at %d: found %v", text, name, pad, got)
				}
			}
		}
	}
}

func TestArchives(t *testing.T) {
	data := []byte(strings.Repeat(secret, 3))
	for name, packed := range map[string][]byte{
		"gzip": gzipped(data), "zstd": zstded(data), "tar.gz": gzipped(tarred(data)), "gzip in tar.zst": zstded(tarred(gzipped(data))),
	} {
		if got := found(t, newScanner([]Item{{Text: secret}}), packed); len(got) != 1 {
			t.Errorf("%s: found %v", name, got)
		}
	}
	nested := data
	for range codec.MaxNesting + 1 {
		nested = gzipped(nested)
	}
	for name, packed := range map[string][]byte{"large": gzipped(make([]byte, 2<<20)), "nested": nested} {
		s := newScanner([]Item{{Text: secret}})
		s.Expansion = 1 << 20
		if _, err := scanBytes(t, s, packed); !errors.Is(err, codec.ErrRefused) {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}
}

func TestLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, c := range []struct {
		name   string
		data   []byte
		limits int
	}{
		{"encrypted", noise, 1}, {"zip", []byte("PK\x03\x04"), 1}, {"cut gzip", gzipped([]byte(prose(random, 900)))[:200], 1},
		{"prose", []byte(prose(random, 900)), 0}, {"floats", encode(le, gaussian(random, 2048)), 0},
	} {
		if result, err := scanBytes(t, newScanner([]Item{{Text: secret}}), c.data); err != nil || len(result.Limits) != c.limits {
			t.Errorf("%s: got %+v, %v; want %d limits", c.name, result, err, c.limits)
		}
	}
}

func TestSharedWordingIsNoEvidence(t *testing.T) {
	const wording = "The customer asked us to keep the following on file: "
	deleted := []Item{{Text: wording + "a nut allergy"}, {Text: wording + "a new address"}, {Text: "tea"}, {Text: wording}}
	s := newScanner(deleted)
	s.Survivor(Item{Text: wording + "a night shift"})
	stored := slices.Concat([]byte(wording+"a night shift"), encode(le, utf16.Encode([]rune(wording+"a night shift"))), []byte("tea"))
	result, err := scanBytes(t, s, stored)
	if err != nil || len(result.Hits) > 0 || !slices.Equal(result.Text.Indistinct, []int{2, 3}) {
		t.Errorf("a survivor alone gave %+v, %v", result, err)
	}
	for _, s := range []*Scanner{s, newScanner(deleted[:2])} {
		if got := found(t, s, []byte(deleted[1].Text)); !slices.Equal(got, []int{1}) {
			t.Errorf("found %v, want only item 1", got)
		}
	}
}

// Survivors are masked a batch at a time, and the filters are rebuilt on the way.
func TestSurvivorsInManyBatches(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	wording, last, own := prose(random, 100), prose(random, 100), prose(random, 100)
	s := newScanner([]Item{{Text: wording + own}, {Text: last}})
	for size := 0; size < 4<<20; size += len(wording) {
		s.Survivor(Item{Text: wording})
	}
	s.Survivor(Item{Text: "Also: " + last})
	if got := found(t, s, []byte(wording+last)); got != nil {
		t.Errorf("found %v in what survivors say", got)
	}
	if got := found(t, s, []byte(own)); !slices.Equal(got, []int{0}) {
		t.Errorf("found %v, want item 0", got)
	}
}

func TestEveryPieceOfALongTextIsSeen(t *testing.T) {
	const piece = wide + 15
	text := []byte(prose(rand.New(rand.NewPCG(7, 7)), 100) + strings.Repeat("abcdefgijk", 20))
	x := newTextIndex([]Item{{Text: string(text)}})
	for from := 0; from+piece <= len(text); from++ {
		for pad := range wide / 2 {
			seen := false
			x.find(survey.Of(append(make([]byte, pad), text[from:from+piece]...)), 0, func(int32, int, int) { seen = true })
			if !seen {
				t.Fatalf("missed the piece from byte %d at offset %d", from, pad)
			}
		}
	}
}

func gaussian(random *rand.Rand, n int) (vector []float32) {
	for range n {
		vector = append(vector, float32(random.NormFloat64()))
	}
	return vector
}

func TestVectorsInEveryFormAndDimension(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	sparse := make([]float32, 256)
	for range 12 {
		sparse[random.IntN(len(sparse))] = float32(1 + random.IntN(3))
	}
	for _, vector := range [][]float32{gaussian(random, 4), gaussian(random, 16), gaussian(random, 100), gaussian(random, 384), gaussian(random, 3072), sparse} {
		var length float64
		for _, value := range vector {
			length = math.Hypot(length, float64(value))
		}
		var doubles, unitDoubles []float64
		var units []float32
		var rounded []byte
		for _, value := range vector {
			doubles, unitDoubles = append(doubles, float64(value)), append(unitDoubles, float64(value)/length)
			units, rounded = append(units, value*(1/float32(length))), fmt.Appendf(rounded, "%.6f,\n  ", value)
		}
		forms := map[string][]byte{
			"float32": encode(le, vector), "float64": encode(le, doubles), "unit float32": encode(le, units), "unit float64": encode(le, unitDoubles),
			"JSON": quote(vector), "unit JSON": quote(unitDoubles), "rounded JSON": rounded,
		}
		if n := len(vector); n >= 100 && n != len(sparse) {
			forms["a piece"] = encode(le, vector[n/2:n/2+n/4])
		}
		s := newScanner([]Item{{Vector: gaussian(random, len(vector))}, {Vector: vector}})
		for name, data := range forms {
			pad := random.IntN(700)
			if got := found(t, s, append(make([]byte, pad), data...)); !slices.Equal(got, []int{1}) {
				t.Errorf("%d dimensions as %s at %d: found %v", len(vector), name, pad, got)
			}
		}
		s.Survivor(Item{Vector: vector})
		if got := found(t, s, forms["float32"]); got != nil {
			t.Errorf("%d dimensions: a survivor's equal vector was found", len(vector))
		}
	}
}

func TestCompressedPieceWithoutItsStart(t *testing.T) {
	text := prose(rand.New(rand.NewPCG(3, 3)), 1000)
	stream := postgres.Compressions([]byte(text))[5]
	page := make([]byte, postgres.PageSize)
	copy(page[12:], encode(le, []uint16{24, 8192, 8192, 0x2004}))
	copy(page[1000:], stream[len(stream)/2:])
	if got := found(t, newScanner([]Item{{Text: text}}), page); len(got) != 1 {
		t.Errorf("found %v", got)
	}
}

// After VACUUM the texts are in no row and no free page, only in the postings.
func TestTrigramPostings(t *testing.T) {
	for _, setup := range []string{"PRAGMA page_size=512", "PRAGMA page_size=65536", "PRAGMA journal_mode=wal"} {
		dir, random := t.TempDir(), rand.New(rand.NewPCG(4, 4))
		db, err := sql.Open("sqlite", filepath.Join(dir, "a.db"))
		exec := func(query string, args ...any) {
			if err == nil {
				_, err = db.Exec(query, args...)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		exec(setup + "; CREATE VIRTUAL TABLE notes USING fts5(title, body, tokenize='trigram'); INSERT INTO notes(notes, rank) VALUES ('pgsz', 64), ('automerge', 0)")
		deleted := []Item{{Text: secret}, {Text: prose(random, 600)}, {Text: "never stored, and so never to be found"}}
		exec("INSERT INTO notes(rowid, title, body) VALUES (1, 'a', ?), (2, 'b', ?), (300, 'c', ?)", prose(random, 90), deleted[0].Text, deleted[1].Text)
		exec("DELETE FROM notes WHERE rowid > 1")
		exec("INSERT INTO notes(rowid, body) VALUES (2, 'the rowid is used again')")
		exec("VACUUM")
		rebuilt := func() (items []int) {
			result, err := scanDir(t, newScanner(deleted), dir)
			if err != nil {
				t.Fatal(err)
			}
			for _, hit := range result.Hits {
				if slices.Contains(hit.Encodings, Trigrams) && hit.Share == 1 {
					items = append(items, hit.Item)
				}
			}
			return items
		}
		if got := rebuilt(); !slices.Equal(got, []int{0, 1}) {
			t.Errorf("%s: rebuilt %v", setup, got)
		}
		exec("INSERT INTO notes(notes) VALUES ('rebuild'); VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
		if got := rebuilt(); got != nil {
			t.Errorf("%s: rebuilt %v after the remedy", setup, got)
		}
		db.Close()
	}
}

// FuzzScan reaches every decoder: archives, SQLite with FTS5, PostgreSQL pages, escapes and numbers.
func FuzzScan(f *testing.F) {
	name := filepath.Join(f.TempDir(), "a.db")
	db, err := sql.Open("sqlite", name)
	if err == nil {
		_, err = db.Exec("PRAGMA page_size=512; CREATE VIRTUAL TABLE n USING fts5(x, tokenize='trigram'); INSERT INTO n VALUES (?1); DELETE FROM n", secret)
	}
	database, readErr := os.ReadFile(name)
	if err := errors.Join(err, readErr, db.Close()); err != nil {
		f.Fatal(err)
	}
	page := make([]byte, postgres.PageSize)
	copy(page[12:], encode(le, []uint16{24, 8192, 8192, 0x2004, 0, 0, 3, 0, 24, 1, 0, 0, 0, 64, 0, 100, 0, 0x4102, 0x010f}))
	for _, seed := range [][]byte{database, page, gzipped(tarred(database)), asciiJSON(secret, `\u%04x`), []byte("[1, 2,3.0,4e0]")} {
		f.Add(seed)
	}
	s := newScanner([]Item{{Text: secret, Vector: []float32{1, 2, 3, 4}}})
	s.Expansion = 1 << 20
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := scanBytes(t, s, data); err != nil && !errors.Is(err, codec.ErrRefused) {
			t.Fatal(err)
		}
	})
}

func TestEveryWindowOfAShortTextIsSeen(t *testing.T) {
	text := prose(rand.New(rand.NewPCG(3, 4)), 30)
	x := newTextIndex([]Item{{Text: text}})
	for start := range len(text) - narrow + 1 {
		for offset := range narrow {
			var at []int
			data := append(bytes.Repeat([]byte{0xff}, 64+offset), text[start:start+narrow]...)
			if x.find(survey.Of(data), 0, func(_ int32, i, _ int) { at = append(at, i-64) }); !slices.Equal(at, []int{offset}) {
				t.Fatalf("the window at %d, put at %d, was seen at %v", start, offset, at)
			}
		}
	}
}
