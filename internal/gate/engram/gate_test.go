package engram

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gatetest"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestAStoreIsJudgedWhetherNamedOrFound(t *testing.T) {
	store, tree := testkit.Fixture("engram/global"), t.TempDir()
	if err := os.CopyFS(filepath.Join(tree, ".agents", ".engram"), os.DirFS(store)); err != nil {
		t.Fatal(err)
	}
	named := gatetest.Result(t, Gate, inputs.Options{Evidence: map[inputs.Kind][]string{inputs.Export: {store}}}, "engram-memory-contract")
	found := gatetest.Result(t, Gate, inputs.Options{Dir: tree}, "engram-memory-contract")
	if named.Outcome != checks.Passed || found.Examined != named.Examined {
		t.Errorf("named: %s, %d examined; found: %d examined", named.Outcome, named.Examined, found.Examined)
	}
}
