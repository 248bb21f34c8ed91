package handlers

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "handler-not-in-source", "schemas/i_handlers.json", "reject_line", "retry_later")
}
