//go:build unix

package bench

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkManyDeleted audits 100,000 deleted items and as many survivors, each of another owner, beside the same
// audit of a tenth as many. The store has been purged, or in "kept" still has every item. "limit" has
// the most items that an audit takes, a million, and as much text.
func BenchmarkManyDeleted(b *testing.B) {
	for _, shape := range []deletionShape{
		{name: "one-text", oneText: true}, {name: "texts"}, {name: "vectors", dimension: 64}, {name: "kept", kept: true},
		{name: "limit", short: true},
	} {
		b.Run(shape.name, func(b *testing.B) {
			audit := func(items int) command {
				c := wayaudit(0, "audit", "--format", "json", "--gate", "erasure", "--export", "export.json", "--deleted", "deleted.json", "--store", "store")
				c.dir = cached(b, fmt.Sprintf("deleted-%s-%d", shape.name, items), func(dir string) error { return shape.write(dir, items) })
				if shape.kept {
					c.exit = 1
				}
				return c
			}
			items := 100_000
			if shape.short {
				items = 1_000_000
			}
			compare(b, audit(items), audit(items/10))
		})
	}
}

type deletionShape struct {
	name                 string
	oneText, kept, short bool
	dimension            int
}

// write makes an export, a list of deleted items with texts of about 100 bytes, or 33 if short, and a store of JSON Lines.
func (s deletionShape) write(dir string, items int) error {
	type entry struct {
		ID     string    `json:"id"`
		Owner  string    `json:"user_id"`
		Memory string    `json:"memory,omitempty"`
		Text   string    `json:"text,omitempty"`
		Vector []float32 `json:"vector,omitempty"`
	}
	random := rand.New(rand.NewPCG(1, 2))
	say := speaker(random, 5000)
	var survivors []entry
	var deleted, store bytes.Buffer
	var err error
	for i, text := 0, say(14); i < 2*items; i++ {
		if s.short {
			text = fmt.Sprintf("Order %07d is for shop %07d", i, random.IntN(1e7))
		} else if !s.oneText {
			text = say(14)
		}
		e := entry{ID: fmt.Sprintf("memory-%08d", i), Owner: fmt.Sprintf("user-%d", i), Text: text, Vector: randomVector(random, s.dimension)}
		if i%2 == 0 || s.kept {
			err = errors.Join(err, json.NewEncoder(&store).Encode(e))
		}
		if i%2 == 0 {
			survivors = append(survivors, entry{ID: e.ID, Owner: e.Owner, Memory: text})
		} else {
			err = errors.Join(err, json.NewEncoder(&deleted).Encode(e))
		}
	}
	export, marshalErr := json.Marshal(map[string][]entry{"results": survivors})
	return errors.Join(err, marshalErr, os.MkdirAll(filepath.Join(dir, "store"), 0o755), os.WriteFile(filepath.Join(dir, "export.json"), export, 0o644),
		os.WriteFile(filepath.Join(dir, "deleted.json"), deleted.Bytes(), 0o644), os.WriteFile(filepath.Join(dir, "store", "rows.jsonl"), store.Bytes(), 0o644))
}
