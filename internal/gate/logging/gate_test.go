package logging

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "bad-log-signature", "logs/audit.jsonl", `"outcome":"matched"`, `"outcome":"missed"`)
}
