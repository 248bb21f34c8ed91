//go:build unix

package bench

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	_ "modernc.org/sqlite"
)

// BenchmarkErasure searches a mem0 store for 1,000 deleted memories, beside a
// plain hash of the same files. The store has 2,000 MB, or $WAYAUDIT_STORE_MB.
func BenchmarkErasure(b *testing.B) {
	if _, err := exec.LookPath("openssl"); err != nil {
		b.Skip("needs openssl")
	}
	megabytes, err := strconv.Atoi(cmp.Or(os.Getenv("WAYAUDIT_STORE_MB"), "2000"))
	if err != nil {
		b.Fatal(err)
	}
	// Rows of the first kind are mostly vector, and those of the second mostly text.
	for _, shape := range []storeShape{{"vectors", 1536, 14}, {"texts", 128, 200}} {
		b.Run(shape.name, func(b *testing.B) {
			dir := cached(b, fmt.Sprintf("mem0-%s-%d", shape.name, megabytes), func(dir string) error { return shape.write(dir, megabytes) })
			store := filepath.Join(dir, "store")
			compare(b, wayaudit(1, "audit", "--format", "json", "--store", store, "--deleted", filepath.Join(dir, "deleted.json")),
				command{args: []string{"openssl", "dgst", "-sha256", filepath.Join(store, "vector_store.db")}})
		})
	}
}

type storeShape struct {
	name             string
	dimension, words int
}

type storedMemory struct {
	ID     string    `json:"id"`
	Text   string    `json:"text"`
	Vector []float32 `json:"vector"`
}

// write fills a database with mem0's table, and deletes 1,000 rows from all over it.
func (s storeShape) write(dir string, megabytes int) error {
	name := filepath.Join(dir, "store", "vector_store.db")
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", name)
	if err != nil {
		return err
	}
	defer db.Close()
	db.SetMaxOpenConns(1)
	exec := func(query string, args ...any) {
		if err == nil {
			_, err = db.Exec(query, args...)
		}
	}
	exec("PRAGMA journal_mode=off; PRAGMA synchronous=off; PRAGMA secure_delete=off; CREATE TABLE vectors (id TEXT PRIMARY KEY, vector BLOB NOT NULL, payload TEXT NOT NULL); BEGIN")
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 5000)
	for i := range vocabulary {
		for range 2 + random.IntN(7) {
			vocabulary[i] += string(rune('a' + random.IntN(26)))
		}
	}
	// Words repeat as they do in a language, so that survivors have phrases in common with what was deleted.
	frequency := rand.NewZipf(random, 1.1, 2, uint64(len(vocabulary)-1))
	const toDelete = 1000
	var deleted []storedMemory
	for row, pages := 0, 0; err == nil && pages*4096 < megabytes*1e6; row++ {
		m, words, blob := storedMemory{ID: fmt.Sprintf("memory-%08d", row)}, []string{"The user said that"}, []byte{}
		for range s.words {
			words = append(words, vocabulary[frequency.Uint64()])
		}
		for range s.dimension {
			value := float32(random.NormFloat64() / math.Sqrt(float64(s.dimension)))
			m.Vector, blob = append(m.Vector, value), binary.LittleEndian.AppendUint32(blob, math.Float32bits(value))
		}
		m.Text = strings.Join(words, " ")
		exec("INSERT INTO vectors VALUES (?, ?, ?)", m.ID, blob, fmt.Sprintf(`{"user_id":"user-%d","data":%q}`, row%100, m.Text))
		if len(deleted) < toDelete {
			deleted = append(deleted, m)
		} else if i := random.IntN(row + 1); i < toDelete {
			deleted[i] = m
		}
		if row%256 == 0 && err == nil {
			err = db.QueryRow("PRAGMA page_count").Scan(&pages)
		}
	}
	for _, m := range deleted {
		exec("DELETE FROM vectors WHERE id = ?", m.ID)
	}
	exec("COMMIT")
	list, marshalErr := json.Marshal(map[string][]storedMemory{"deleted": deleted})
	return errors.Join(err, marshalErr, os.WriteFile(filepath.Join(dir, "deleted.json"), list, 0o644))
}
