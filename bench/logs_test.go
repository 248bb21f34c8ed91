//go:build unix

package bench

import (
	"bufio"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// BenchmarkLog audits 1 GB of JSON Lines with every gate that reads logs, beside
// jq copying it. The log is chained. No keys are given, so no signature is verified.
func BenchmarkLog(b *testing.B) {
	if _, err := exec.LookPath("jq"); err != nil {
		b.Skip("needs jq")
	}
	log := cached(b, "log-1GB.jsonl", func(path string) error { return writeLog(path, 1e9, nil) })
	compare(b, wayaudit(0, "audit", "--log", log, "--format", "json"), command{args: []string{"jq", "-c", ".", log}})
}

// writeLog writes operations, with one in twenty entries a warning and one in ten a broker's decision.
// Without a key its signatures are random bytes.
func writeLog(path string, size int, key ed25519.PrivateKey) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, source := bufio.NewWriter(file), rand.NewChaCha8([32]byte{})
	random, signature := rand.New(source), make([]byte, 64)
	var parser jsontree.Parser
	var form signing.Canonicalizer
	var prev signing.Digest
	for i, now := 0, time.Date(2026, 11, 1, 0, 0, 0, 0, time.UTC); size > 0; i++ {
		now = now.Add(time.Duration(random.IntN(2000)) * time.Millisecond)
		body := fmt.Sprintf(`"level":"warning","message":"shard %d answered late"`, i)
		if i%20 != 0 {
			body = fmt.Sprintf(`"level":"info","message":"GET https://memory.example/v1/search?limit=5&token=*** answered from the index",`+
				`"period_start_end":[%q,%[1]q],"reference_db_checked":"memories","input_leading_to_match":"query_%x",`+
				`"natural_persons_involved":["user_%d"],"agent_id":"agent_%d","policy_id_version":"write-policy@3",`+
				`"classification":"low","outcome":"matched","gen_ai.operation.name":"search_memory","gen_ai.conversation.id":"conv_%d",`+
				`"gen_ai.client.inference.operation.details":{"retrieval_count":%d,"latency_ms":%d}`,
				now.Format(time.RFC3339), random.Uint32(), random.IntN(5000), random.IntN(20), i/30, random.IntN(9), random.IntN(400))
		}
		if i%10 == 1 {
			body += fmt.Sprintf(`,"decision_id":"dec_%d","decision":"SAVE","mode":"APPEND"`, i)
		}
		_, _ = source.Read(signature) // it never fails
		line := fmt.Sprintf(`{"timestamp":%q,%s,"hash_chain_prev":%q,"ed25519_signature":"ed25519:%s:bench"}`+"\n",
			now.Format(time.RFC3339Nano), body, prev, base64.RawURLEncoding.EncodeToString(signature))
		doc, err := parser.Parse(line)
		if key != nil && err == nil {
			stand := doc.Get("ed25519_signature")
			signed, signErr := signing.Sign(key, "bench", doc, stand)
			line = strings.Replace(line, stand.Str(), signed, 1)
			doc, err = parser.Parse(line)
			err = errors.Join(signErr, err)
		}
		if err != nil {
			return errors.Join(err, file.Close())
		}
		prev, size = form.Digest(doc), size-len(line)
		_, _ = out.WriteString(line) // Flush reports the error
	}
	return errors.Join(out.Flush(), file.Close())
}
