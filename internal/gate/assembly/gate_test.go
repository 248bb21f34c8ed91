package assembly

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "budget-overrun", "logs/contexts.jsonl", `"budget":1200`, `"budget":900`)
}
