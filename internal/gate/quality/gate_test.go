package quality

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "unrecorded-stand", "wayaudit.yaml", "gpu: example-gpu", "")
	gatetest.Twins(t, Gate, "incomplete-run", "results.jsonl", `"retrieval-2"`, `"retrieval-1"`)
}
