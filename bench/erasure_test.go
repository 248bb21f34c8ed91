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
// plain hash of the same files.
func BenchmarkErasure(b *testing.B) {
	if _, err := exec.LookPath("openssl"); err != nil {
		b.Skip("needs openssl")
	}
	for _, shape := range []storeShape{mostlyVectors, mostlyTexts, fewWords} {
		b.Run(shape.name, func(b *testing.B) {
			dir := shape.generate(b)
			store := filepath.Join(dir, "store")
			peer := command{args: []string{"openssl", "dgst", "-sha256", filepath.Join(store, "vector_store.db")}}
			audit := func(b *testing.B, exit int, flags ...string) {
				compare(b, wayaudit(exit, append([]string{"audit", "--format", "json", "--store", store}, flags...)...), peer)
			}
			b.Run("list", func(b *testing.B) { audit(b, 1, "--deleted", filepath.Join(dir, "deleted.json")) })
			if shape == fewWords {
				return
			}
			b.Run("subject", func(b *testing.B) { audit(b, 0, erasedPerson...) })
			b.Run("ticket", func(b *testing.B) { audit(b, 1, ticketFor(b, filepath.Join(dir, "deleted.json"))...) })
		})
	}
}

// BenchmarkCompressedStore searches an archive of a mem0 store, beside decompressing it alone.
func BenchmarkCompressedStore(b *testing.B) {
	for _, program := range []string{"gzip", "zstd"} {
		b.Run(program, func(b *testing.B) {
			if _, err := exec.LookPath(program); err != nil {
				b.Skip("needs " + program)
			}
			dir := mostlyTexts.generate(b)
			archive := cached(b, filepath.Base(dir)+".tar."+program, func(path string) error {
				return exec.Command("tar", "-c", "--use-compress-program", program+" -1", "-f", path, "-C", dir, "store").Run()
			})
			compare(b, wayaudit(1, "audit", "--format", "json", "--store", archive, "--deleted", filepath.Join(dir, "deleted.json")),
				command{args: []string{program, "-t", archive}})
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

// storeShape says how long a row's vector and text are, and how many different words the texts have.
type storeShape struct {
	name                         string
	dimension, words, vocabulary int
}

var (
	mostlyVectors = storeShape{"vectors", 1536, 14, 5000}
	mostlyTexts   = storeShape{"texts", 128, 200, 5000}
	fewWords      = storeShape{"few-words", 128, 70, 30}
)

// generate returns a folder with a store of 1,000 MB, or of $WAYAUDIT_STORE_MB, and the list of what was deleted from it.
func (s storeShape) generate(b *testing.B) string {
	megabytes, err := strconv.Atoi(cmp.Or(os.Getenv("WAYAUDIT_STORE_MB"), "1000"))
	if err != nil {
		b.Fatal(err)
	}
	return cached(b, fmt.Sprintf("mem0-%s-%d", s.name, megabytes), func(dir string) error { return s.write(dir, megabytes) })
}

// speaker returns a function that makes texts of so many words. They repeat as they do in a language, so that texts have phrases in common.
func speaker(random *rand.Rand, size int) func(words int) string {
	vocabulary := make([]string, size)
	for i := range vocabulary {
		for range 2 + random.IntN(7) {
			vocabulary[i] += string(rune('a' + random.IntN(26)))
		}
	}
	frequency := rand.NewZipf(random, 1.1, 2, uint64(size-1))
	return func(words int) string {
		text := []string{"The user said that"}
		for range words {
			text = append(text, vocabulary[frequency.Uint64()])
		}
		return strings.Join(text, " ")
	}
}

func randomVector(random *rand.Rand, dimension int) []float32 {
	vector := make([]float32, dimension)
	for i := range vector {
		vector[i] = float32(random.NormFloat64() / math.Sqrt(float64(dimension)))
	}
	return vector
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
	say := speaker(random, s.vocabulary)
	const toDelete = 1000
	var deleted []storedMemory
	for row, pages := 0, 0; err == nil && pages*4096 < megabytes*1e6; row++ {
		m := storedMemory{fmt.Sprintf("memory-%08d", row), say(s.words), randomVector(random, s.dimension)}
		blob, _ := binary.Append(nil, binary.LittleEndian, m.Vector) // a slice of numbers cannot fail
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
