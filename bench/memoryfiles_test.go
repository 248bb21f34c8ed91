//go:build unix

package bench

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // the driver
)

// BenchmarkMemoryFiles sets Markdown and SQLite memory beside Way records with the same kind of text.
// A Way record is mostly fields and these are mostly text, so it gives the ratio both for each byte and for each record.
func BenchmarkMemoryFiles(b *testing.B) {
	peer := corpus{records: 200_000, shape: "clean"}
	for _, memory := range []struct {
		name    string
		records int
		write   func(path string, records int) error
	}{
		{"markdown", 100_000, writeNotes},
		{"sqlite", 1_000_000, func(path string, records int) error { return writeTable(path, records, 0) }},
		{"sqlite-vectors", 1_000_000, func(path string, records int) error { return writeTable(path, records, 384) }},
	} {
		b.Run(memory.name, func(b *testing.B) {
			path := cached(b, "files-"+memory.name, func(path string) error { return memory.write(path, memory.records) })
			ratio := compare(b, auditExport(b, 0, path), auditCorpus(b, peer))
			b.ReportMetric(ratio*sizeOf(b, peer.path(b))/sizeOf(b, path), "ratio/byte")
			b.ReportMetric(ratio*float64(peer.records)/float64(memory.records), "ratio/record")
		})
	}
}

// sizeOf returns the bytes of a file, or of all the files in a folder.
func sizeOf(b *testing.B, path string) (size float64) {
	b.Helper()
	err := filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += float64(info.Size())
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	return size
}

// writeNotes writes a file with front matter for every ten records.
func writeNotes(dir string, records int) error {
	random, err := rand.New(rand.NewPCG(1, 2)), os.Mkdir(dir, 0o755)
	for i := 0; i < records/10 && err == nil; i++ {
		text := fmt.Sprintf("---\nname: note %d\ntype: project\n---\n\n", i)
		for range 10 {
			text += "- " + sentence(random) + "\n"
		}
		err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("note-%d.md", i)), []byte(text), 0o600)
	}
	return err
}

// writeTable gives each row a vector of float32, unless the dimension is zero.
func writeTable(path string, records, dimension int) (err error) {
	db, err := sql.Open("sqlite", path+"?_pragma=journal_mode(off)&_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	const perStatement = 1000
	random := rand.New(rand.NewPCG(1, 2))
	_, err = db.Exec("CREATE TABLE memories (id TEXT, user_id TEXT, content TEXT, metadata TEXT, created_at INTEGER, embedding BLOB)")
	for i := 0; i < records && err == nil; i += perStatement {
		var rows []string
		for n := i; n < i+perStatement; n++ {
			var vector []byte
			for range dimension {
				vector = binary.LittleEndian.AppendUint32(vector, math.Float32bits(random.Float32()-0.5))
			}
			rows = append(rows, fmt.Sprintf(`('%s', 'user_%d', '%s', '{"source":"chat"}', %d, nullif(x'%x', x''))`, recordID(n), n%5000, sentence(random), 1_770_000_000+n, vector))
		}
		_, err = db.Exec("INSERT INTO memories VALUES " + strings.Join(rows, ","))
	}
	return err
}
