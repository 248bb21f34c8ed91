//go:build unix

package bench

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

// benchKey signs the log of BenchmarkSignedLog.
var benchKey = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

// BenchmarkSignedLog audits a signed log, beside all cores verifying as many
// signatures and doing nothing else. The share is the second time over the first.
func BenchmarkSignedLog(b *testing.B) {
	log := cached(b, "log-signed.jsonl", func(path string) error { return writeLog(path, 1e8, benchKey) })
	text, err := os.ReadFile(log)
	config := filepath.Join(b.TempDir(), "keys.yaml")
	if err := errors.Join(err, os.WriteFile(config, fmt.Appendf(nil, "keys: {bench: %q}\n", fmt.Sprintf("%x", benchKey.Public())), 0o600)); err != nil {
		b.Fatal(err)
	}
	entries := bytes.Count(text, []byte("\n"))
	message := text[:len(text)/entries]
	signature, public, cores := ed25519.Sign(benchKey, message), ed25519.PublicKey(benchKey[ed25519.SeedSize:]), runtime.GOMAXPROCS(0)
	var shares []float64
	for b.Loop() {
		ours, start := wayaudit(0, "audit", "--log", log, "--config", config).run(b), time.Now()
		var all sync.WaitGroup
		for range cores {
			all.Go(func() {
				for range entries / cores {
					ed25519.Verify(public, message, signature)
				}
			})
		}
		all.Wait()
		shares = append(shares, time.Since(start).Seconds()/ours.wall.Seconds())
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(shares), "share")
}
