//go:build unix

package bench

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// auditCorpus is the whole audit of an export: every gate, the snapshot and the report.
func auditCorpus(b *testing.B, c corpus) command {
	b.Helper()
	audit := wayaudit(c.exit(), "audit", "--export", c.path(b), "--now", "2026-06-01T00:00:00Z")
	audit.dir = b.TempDir()
	return audit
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
