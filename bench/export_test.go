//go:build unix

package bench

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// auditExport is the whole audit of an export: every gate, the snapshot and the report.
func auditExport(b *testing.B, exit int, path string, flags ...string) command {
	b.Helper()
	audit := wayaudit(exit, append([]string{"audit", "--export", path, "--now", "2026-06-01T00:00:00Z"}, flags...)...)
	audit.dir = b.TempDir()
	return audit
}

func auditCorpus(b *testing.B, c corpus) command {
	b.Helper()
	return auditExport(b, c.exit(), c.path(b))
}

// validators installs the peers from npm, outside the tree, and returns their node_modules.
func validators(b *testing.B) string {
	b.Helper()
	if _, err := exec.LookPath("npm"); err != nil {
		b.Skip("needs npm, to install the peers")
	}
	return filepath.Join(cached(b, "validators", func(dir string) error {
		return exec.Command("npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "ajv@8", "@sourcemeta/jsonschema@16").Run()
	}), "node_modules")
}

// BenchmarkExport sets the whole audit beside validators that check the schema alone.
func BenchmarkExport(b *testing.B) {
	modules, schema := validators(b), filepath.Join(testkit.Root(), "schemas", "memory-item.schema.json")
	for _, shape := range []string{"clean", "faulty", "escalating"} {
		c, invalid := corpus{records: 200_000, shape: shape}, 0
		if shape == "faulty" {
			invalid = 1
		}
		b.Run("ajv/"+shape, func(b *testing.B) {
			script := filepath.Join(testkit.Root(), "bench", "testdata", "ajv.js")
			compare(b, auditCorpus(b, c), command{args: []string{"node", script, modules, schema, c.path(b)}, exit: invalid})
		})
	}
	// It stops at the first invalid line, so only the clean export is a fair race.
	b.Run("sourcemeta/clean", func(b *testing.B) {
		c := corpus{records: 200_000, shape: "clean"}
		compare(b, auditCorpus(b, c), command{args: []string{filepath.Join(modules, ".bin", "jsonschema"), "validate", schema, c.path(b)}})
	})
}

// BenchmarkExportScale sets a million records beside a tenth as many, so the
// ratio is the cost of ten times the input, and the peak is that of the million.
func BenchmarkExportScale(b *testing.B) {
	for _, c := range []corpus{
		{shape: "clean"}, {shape: "clean", array: true}, {shape: "faulty"}, {shape: "alike"}, {shape: "one-subject"}, {shape: "chain"},
	} {
		name := c.shape
		if c.array {
			name = "array"
		}
		b.Run(name, func(b *testing.B) {
			large, small := c, c
			large.records, small.records = 1_000_000, 100_000
			compare(b, auditCorpus(b, large), auditCorpus(b, small))
		})
	}
}

// BenchmarkLargeRecord audits one record of 60 MB, beside hashing its file. The peak is what matters.
// Its text has line breaks, so that it has to be unescaped.
func BenchmarkLargeRecord(b *testing.B) {
	path := cached(b, "record-60MB.jsonl", func(path string) error {
		var text strings.Builder
		for random := rand.New(rand.NewPCG(1, 2)); text.Len() < 60e6; {
			text.WriteString(sentence(random) + `\n`)
		}
		return os.WriteFile(path, []byte(`{"id":"a","memory":"`+text.String()+`","user_id":"u"}`+"\n"), 0o600)
	})
	compare(b, auditExport(b, 0, path), command{args: []string{"openssl", "dgst", "-sha256", path}})
}
