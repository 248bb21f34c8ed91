package counters

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "success-without-work", "logs/service.jsonl", "compaction_88", "compaction_89")
}
