//go:build unix

package bench

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// BenchmarkCanon sets `canon all` beside the program's own start-up, since the
// Python tool is not published as a package.
func BenchmarkCanon(b *testing.B) {
	compare(b, wayaudit(0, "canon", "all", testkit.Sample(b, "maqs-way")), wayaudit(0, "version"))
}
