//go:build unix

package bench

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// foreignShape is one way in which a system lays out its listing: the parts are
// written in turn, and each that has a verb is written once for every record.
type foreignShape struct {
	name, separator string
	parts           []string
}

// The verbs are the id, the text, the user, the time and the vector.
var foreignShapes = []foreignShape{
	{"mem0", ",\n", []string{`{"results": [`, `{"id": "%[1]s", "memory": "%[2]s", "user_id": "%[3]s", "createdAt": "%[4]s", "metadata": {"category": "notes"}}`, `]}`}},
	{"chroma", ",", []string{
		`{"ids":[`, `"%[1]s"`, `],"embeddings":[`, `%[5]s`, `],"documents":[`, `"%[2]s"`,
		`],"uris":null,"metadatas":[`, `{"user_id":"%[3]s","created_at":"%[4]s"}`, `]}`,
	}},
	{"csv", "\n", []string{"id,content,user_id,created_at,embedding\n", `%[1]s,%[2]s,%[3]s,%[4]s,"%[5]s"`}},
}

const foreignMapping = "mapping: {id: id, content: content, subject: user_id, created_at: created_at, vector: embedding}\n"

func (s foreignShape) write(path string, records int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	words := strings.Fields("the team report build cluster weekly prefers short plain review release garden train tea morning friday notes metric tables quiet")
	for _, part := range s.parts {
		if !strings.Contains(part, "%") {
			fmt.Fprint(w, part)
			continue
		}
		random := rand.New(rand.NewPCG(1, 2))
		for i := range records {
			if i > 0 {
				fmt.Fprint(w, s.separator)
			}
			text := fmt.Sprint("In week ", i)
			for range 16 {
				text += " " + words[random.IntN(len(words))]
			}
			fmt.Fprintf(w, part, fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), i), text, fmt.Sprint("user_", i%5000),
				"2026-03-01T10:00:00.000Z", "[0.12345678,-0.23456789,0.3456789,-0.4567891,0.5678912,-0.6789123,0.7891234,-0.8912345]")
		}
	}
	return errors.Join(w.Flush(), file.Close())
}

// BenchmarkForeignExport sets a million records of another system beside a
// million Way records.
func BenchmarkForeignExport(b *testing.B) {
	const records = 1_000_000
	config := filepath.Join(b.TempDir(), "mapping.yaml")
	if err := os.WriteFile(config, []byte(foreignMapping), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, shape := range foreignShapes {
		b.Run(shape.name, func(b *testing.B) {
			path := cached(b, "foreign-"+shape.name, func(path string) error { return shape.write(path, records) })
			compare(b, auditExport(b, 0, path, "--config", config), auditCorpus(b, corpus{records: records, shape: "clean"}))
		})
	}
}

// BenchmarkTenMillion sets as many of mem0's records as an audit takes by default beside a tenth as many. The peak is what matters.
func BenchmarkTenMillion(b *testing.B) {
	mem0 := foreignShapes[0]
	large := cached(b, "foreign-mem0-10M", func(path string) error { return mem0.write(path, 10_000_000) })
	small := cached(b, "foreign-mem0", func(path string) error { return mem0.write(path, 1_000_000) })
	compare(b, auditExport(b, 0, large), auditExport(b, 0, small))
}
