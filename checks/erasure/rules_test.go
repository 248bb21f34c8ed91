package erasure

import (
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

func TestEveryMediumHasItsRemedy(t *testing.T) {
	live := []residue.Place{{Space: sqlitefile.Live, Object: "t"}}
	for _, layout := range stores.Layouts() {
		if layout.Medium != residue.SQLite && Fix(residue.Hit{Medium: layout.Medium, Where: live}) == Fix(residue.Hit{Medium: residue.SQLite, Where: live}) {
			t.Errorf("%s has no remedy of its own", layout.Medium)
		}
	}
	if got := Fix(residue.Hit{Medium: stores.Mem0History}); !strings.HasPrefix(got, "VACUUM") {
		t.Errorf("for a free page of mem0's history: %s", got)
	}
}

func TestRulesAnswerAllButModel(t *testing.T) {
	answered := map[string]bool{Model.ID: true}
	for _, r := range Rules {
		answered[r.ID] = true
	}
	for _, c := range All {
		if !answered[c.ID] {
			t.Errorf("%s has no rule", c.ID)
		}
	}
}
