package readonly

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/gatetest"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

func TestAWriteIsFoundUnlessItsPathIsVolatile(t *testing.T) {
	for volatile, want := range map[string]checks.Outcome{"other.log": checks.Failed, "live.log": checks.Passed} {
		dir := t.TempDir()
		write := func(name string) error { return os.WriteFile(filepath.Join(dir, name), []byte("text"), 0o600) }
		if err := write("README.md"); err != nil {
			t.Fatal(err)
		}
		writing := Gate
		writing.Start = func(a gate.Audit) (gate.Work, error) {
			work, err := Gate.Start(a)
			return work, errors.Join(err, write("live.log"))
		}
		if got := gatetest.Result(t, writing, inputs.Options{Dir: dir, Volatile: []string{volatile}}, "tree-changed"); got.Outcome != want {
			t.Errorf("with %s volatile: got %s, want %s", volatile, got.Outcome, want)
		}
	}
}
