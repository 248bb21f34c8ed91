package recovery

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "restore-mismatch", "restored/rows.jsonl", "metric", "imperial")
}
