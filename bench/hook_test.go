//go:build unix

package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkHook audits the index of a repository of 20,000 files. The target is
// at most 6 times `git status --porcelain`.
func BenchmarkHook(b *testing.B) {
	dir := cached(b, "repository-20000", makeRepository)
	ours := wayaudit(0, "audit", "--staged")
	ours.dir = dir
	compare(b, ours, command{args: []string{"git", "status", "--porcelain"}, dir: dir})
}

// BenchmarkSnapshot takes and verifies the snapshot of the same repository.
func BenchmarkSnapshot(b *testing.B) {
	dir := cached(b, "repository-20000", makeRepository)
	compare(b, wayaudit(0, "audit", dir, "--gate", "read-only"), command{args: []string{"git", "status", "--porcelain"}, dir: dir})
}

// makeRepository commits 20,000 Python files of 4 kB, a Makefile that reaches a
// check script, and a baseline.
func makeRepository(dir string) error {
	files := map[string]string{"Makefile": "audit:\n\tpython check_memory.py\n", "check_memory.py": "import pkg0.module0\n"}
	for i := range 20_000 {
		files[fmt.Sprintf("pkg%d/module%d.py", i/100, i)] = strings.Repeat(fmt.Sprintf("def value():\n    return %15d\n", i), 100)
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"git", "init", "-q"},
		wayaudit(0, "baseline", "record", "--reason", "first count").args,
		{"git", "add", "."},
		{"git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0", "commit", "-qm", "first"},
		{"git", "gc", "-q"},
	} {
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%q: %w\n%s", args, err, out)
		}
	}
	return nil
}
