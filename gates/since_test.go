package gates

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
)

// auditIDs audits an export of records that have little but an id.
func auditIDs(t *testing.T, since []checks.Result, ids ...string) *Audit {
	t.Helper()
	var export strings.Builder
	for _, id := range ids {
		fmt.Fprintf(&export, `{"schema_version":"omps-0.1.0","id":%q,"content":{},"provenance":{}}`+"\n", id)
	}
	a, err := Run(t.Context(), Options{Export: []string{"-"}, Stdin: strings.NewReader(export.String()), Gates: []string{"schema"}, Since: since})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestSinceSpellsOutANewFindingPastTheCap(t *testing.T) {
	const findingsKept = 100
	var ids []string
	for i := range 3 * findingsKept {
		ids = append(ids, fmt.Sprint("mem_", i))
	}
	earlier := auditIDs(t, nil, ids...).Results
	if a := auditIDs(t, earlier, ids...); len(a.RedBecause) > 0 {
		t.Errorf("the same export is red: %v", a.RedBecause)
	}
	ids[len(ids)-1] = "mem_new"
	a := auditIDs(t, earlier, ids...)
	result := a.Results[slices.IndexFunc(a.Results, func(r checks.Result) bool { return r.ID == "record-schema" })]
	if first := result.Findings[0]; len(a.RedBecause) == 0 || first.Subject != "mem_new" || first.Standing != checks.New || len(result.Findings) != findingsKept {
		t.Errorf("red because %v; the first of %d findings is %+v", a.RedBecause, len(result.Findings), first)
	}
}

func TestLongNamesAreCut(t *testing.T) {
	if shown := Mask(strings.Repeat("я ", longestName)); len(shown) > longestName+len("…") || !strings.HasSuffix(shown, "я …") {
		t.Errorf("got %d bytes: %q", len(shown), shown)
	}
}
