//go:build unix

package bench

import (
	"os"
	"path/filepath"
	"testing"
)

// BenchmarkRepository sets the hook, and a whole audit, beside git reading every
// file of a real repository: the clone that $WAYAUDIT_REPOSITORY names.
func BenchmarkRepository(b *testing.B) {
	dir := os.Getenv("WAYAUDIT_REPOSITORY")
	if dir == "" {
		b.Skip("needs WAYAUDIT_REPOSITORY, the path of a clone")
	}
	// A baseline that is nowhere makes the verdict red, whatever the repository holds.
	audit := []string{"audit", "--baseline", filepath.Join(b.TempDir(), "none.json")}
	for name, flags := range map[string][]string{"hook": {"--staged"}, "audit": {"."}} {
		b.Run(name, func(b *testing.B) {
			ours := wayaudit(1, append(audit, flags...)...)
			ours.dir = dir
			compare(b, ours, command{args: []string{"git", "grep", "-c", "x"}, dir: dir})
		})
	}
}
