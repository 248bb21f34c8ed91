package schema

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "record-schema", "memories.jsonl", `"type":"episode"`, `"type":"rumour"`)
}
