package erasure

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "physical-text-residue", "store/rows.jsonl", "metric", "The spare key is under the third flowerpot by the shed.")
	gatetest.Twins(t, Gate, "bad-receipt-signature", "logs/deletions.jsonl", `"nodes":1`, `"nodes":2`)
}
