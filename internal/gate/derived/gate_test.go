package derived

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gatetest"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// The two files are real output of Chroma, from before and after some deletions.
func TestARealStorePassesAndItsTwinFails(t *testing.T) {
	before, after := testkit.Sample(t, "chroma/default/get.before.json"), testkit.Sample(t, "chroma/default/get.after.json")
	judge := func(export string) checks.Result {
		evidence := map[inputs.Kind][]string{inputs.Export: {export}, inputs.Before: {before}}
		return gatetest.Result(t, Gate, inputs.Options{Standard: "0.4", Evidence: evidence}, "stale-vector")
	}
	if healthy := judge(after); healthy.Count > 0 || healthy.Lacking {
		t.Errorf("the healthy store is %s: %s %+v", healthy.Outcome, healthy.Reason, healthy.Findings)
	}
	text, err := os.ReadFile(after)
	if err != nil {
		t.Fatal(err)
	}
	head, documents, _ := strings.Cut(string(text), `"documents"`)
	twin := filepath.Join(t.TempDir(), "twin.json")
	if err := os.WriteFile(twin, []byte(head+`"documents"`+strings.Replace(documents, `"`, `"No longer: `, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	if damaged := judge(twin); damaged.Outcome != checks.Failed || damaged.Count != 1 {
		t.Errorf("the twin is %s: %s %+v", damaged.Outcome, damaged.Reason, damaged.Findings)
	}
}
