//go:build unix

package bench

import (
	"bytes"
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

// BenchmarkErasure searches a mem0 store for 1,000 deleted memories, for a person, and for both by ticket, beside a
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
			peer := command{args: []string{"openssl", "dgst", "-sha256", filepath.Join(store, "vector_store.db")}}
			audit := func(name string, exit int, flags ...string) {
				b.Run(name, func(b *testing.B) {
					compare(b, wayaudit(exit, append([]string{"audit", "--format", "json", "--store", store}, flags...)...), peer)
				})
			}
			audit("list", 1, "--deleted", filepath.Join(dir, "deleted.json"))
			audit("subject", 0, erasedPerson...)
			audit("ticket", 1, ticketFor(b, filepath.Join(dir, "deleted.json"))...)
		})
	}
}

var erasedPerson = []string{"--subject", "cust-anna", "--identifier", "anna.lindqvist@example.org", "--identifier", "+44 20 7946 0321"}

// ticketFor makes a ticket as if the listed memories had all been one person's, and returns the flags that search by it.
func ticketFor(b *testing.B, list string) []string {
	var listed struct{ Deleted []storedMemory }
	text, err := os.ReadFile(list)
	var export bytes.Buffer
	err = cmp.Or(err, json.Unmarshal(text, &listed))
	for _, m := range listed.Deleted {
		err = cmp.Or(err, json.NewEncoder(&export).Encode(map[string]any{"id": m.ID, "text": m.Text, "vector": m.Vector, "owner": "cust-anna"}))
	}
	dir := b.TempDir()
	config, secret, ticket := filepath.Join(dir, "config.yaml"), filepath.Join(dir, "secret"), filepath.Join(dir, "ticket.json")
	err = errors.Join(err, os.WriteFile(config, []byte("mapping: {id: id, content: text, vector: vector, subject: owner}"), 0o600),
		os.WriteFile(secret, []byte("a key for the benchmark"), 0o600))
	args := wayaudit(0, append([]string{"ticket", "--export", "-", "--config", config, "--secret", secret}, erasedPerson...)...).args
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Stdin = &export
	text, runErr := cmd.Output()
	if err := errors.Join(err, runErr, os.WriteFile(ticket, text, 0o600)); err != nil {
		b.Fatal(err)
	}
	return []string{"--ticket", ticket, "--secret", secret}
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
