package hygiene

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "baseline-drift", "baselines/baseline.json", `"export.records": 7`, `"export.records": 70`)
	gatetest.Twins(t, Gate, "dead-script", "Makefile", "tools/check_export.py", "-c pass")
}
