package artifact

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "confabulated-decoy", "artifact/reply.txt", "parsnips", "onion sets")
}
