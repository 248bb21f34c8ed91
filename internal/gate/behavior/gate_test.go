package behavior

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "probe-changed-tree", "probes.jsonl", `{"end":{`, `{"end":{"changed":["memory.db"],`)
}
