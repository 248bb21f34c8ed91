//go:build unix

package bench

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// BenchmarkSince audits a million failing records against the report that knows them all.
// The peer is the same audit without --since.
func BenchmarkSince(b *testing.B) {
	export := cached(b, "million-failures.jsonl", writeMillionFailures)
	earlier := filepath.Join(b.TempDir(), "earlier.json")
	first := wayaudit(1, "audit", "--gate", "schema", "--export", export, "--output", "json="+earlier)
	_ = exec.Command(first.args[0], first.args[1:]...).Run() // red; the report shows that it ran
	info, err := os.Stat(earlier)
	if err != nil {
		b.Fatal(err)
	}
	compare(b,
		wayaudit(0, "audit", "--gate", "schema", "--export", export, "--since", earlier),
		wayaudit(1, "audit", "--gate", "schema", "--export", export))
	b.ReportMetric(float64(info.Size())/1e6, "report-MB")
}

func writeMillionFailures(path string) error {
	sound, err := os.ReadFile(testkit.Fixture("conforming/memories.jsonl"))
	if err != nil {
		return err
	}
	record, _, _ := bytes.Cut(bytes.Replace(sound, []byte(`"revision":1`), []byte(`"revision":"one"`), 1), []byte("\n"))
	head, tail, _ := bytes.Cut(record, []byte("mem_001"))
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	for i := range 1_000_000 {
		fmt.Fprintf(w, "%smem_%d%s\n", head, i, tail)
	}
	return errors.Join(w.Flush(), file.Close())
}
