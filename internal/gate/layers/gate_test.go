package layers

import (
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gatetest"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestQueriesAreFoundAmongTheLogs(t *testing.T) {
	options := inputs.Options{Evidence: map[inputs.Kind][]string{inputs.Log: {testkit.Fixture("contexts/queries.jsonl")}}}
	if got := gatetest.Result(t, Gate, options, "malformed-query"); got.Outcome != checks.Passed {
		t.Errorf("got %s: %s", got.Outcome, got.Reason)
	}
}
