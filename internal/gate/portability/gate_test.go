package portability

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "roundtrip-loss", "reexport.jsonl", `"id":"mem_001"`, `"id":"mem_901"`)
}
