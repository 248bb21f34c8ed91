package records

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "trust-escalation", "memories.jsonl", `"confidence":0.8,"confidence_after":0.7`, `"confidence":0.6,"confidence_after":0.7`)
}
