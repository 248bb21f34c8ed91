package damage

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "junk-text", "memories.jsonl", "Likes train routes with at most one change.", "undefined")
}
