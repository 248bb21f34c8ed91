package guards

import (
	"testing"

	"github.com/wayaudit/wayaudit/internal/gatetest"
)

func TestEvidenceReachesTheChecks(t *testing.T) {
	gatetest.Twins(t, Gate, "incomplete-fix", "junit.xml", `time="0.012"/>`, "><skipped/></testcase>")
}
