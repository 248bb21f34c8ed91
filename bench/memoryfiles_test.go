//go:build unix

package bench

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "modernc.org/sqlite" // the driver
)

// BenchmarkMemoryFiles sets Markdown and SQLite memory beside as many Way records.
func BenchmarkMemoryFiles(b *testing.B) {
	for name, memory := range map[string]struct {
		records int
		write   func(path string, records int) error
	}{"markdown": {100_000, writeNotes}, "sqlite": {1_000_000, writeTable}} {
		b.Run(name, func(b *testing.B) {
			path := cached(b, "memory-"+name, func(path string) error { return memory.write(path, memory.records) })
			audit := wayaudit(0, "audit", "--export", path, "--now", "2026-06-01T00:00:00Z")
			audit.dir = b.TempDir()
			compare(b, audit, auditCorpus(b, corpus{records: memory.records, shape: "clean"}))
		})
	}
}

// writeNotes writes a file with front matter for every ten records.
func writeNotes(dir string, records int) error {
	random, err := rand.New(rand.NewPCG(1, 2)), os.Mkdir(dir, 0o755)
	for i := 0; i < records/10 && err == nil; i++ {
		text := fmt.Sprintf("---\nname: note %d\ntype: project\n---\n\n", i)
		for j := range 10 {
			text += fmt.Sprintf("- Note %d.%d: %s\n", i, j, sentence(random))
		}
		err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("note-%d.md", i)), []byte(text), 0o600)
	}
	return err
}

func writeTable(path string, records int) (err error) {
	db, err := sql.Open("sqlite", path+"?_pragma=journal_mode(off)&_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	const perStatement = 1000
	random := rand.New(rand.NewPCG(1, 2))
	_, err = db.Exec("CREATE TABLE memories (id TEXT, user_id TEXT, content TEXT, metadata TEXT, created_at INTEGER)")
	for i := 0; i < records && err == nil; i += perStatement {
		var rows []string
		for n := i; n < i+perStatement; n++ {
			rows = append(rows, fmt.Sprintf(`('%s', 'user_%d', 'Note %d: %s', '{"source":"chat"}', %d)`, recordID(n), n%5000, n, sentence(random), 1_770_000_000+n))
		}
		_, err = db.Exec("INSERT INTO memories VALUES " + strings.Join(rows, ","))
	}
	return err
}

// BenchmarkLargeRecord audits one record of 60 MB, beside hashing its file. The peak is what matters.
func BenchmarkLargeRecord(b *testing.B) {
	path := cached(b, "large-record.jsonl", func(path string) error {
		var text strings.Builder
		for random := rand.New(rand.NewPCG(1, 2)); text.Len() < 60e6; {
			text.WriteString(sentence(random) + " ")
		}
		return os.WriteFile(path, []byte(`{"id":"a","user_id":"u","memory":"`+text.String()+"\"}\n"), 0o600)
	})
	audit := wayaudit(0, "audit", "--export", path)
	audit.dir = b.TempDir()
	compare(b, audit, command{args: []string{"openssl", "dgst", "-sha256", path}})
}
