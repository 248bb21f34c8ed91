package deletion

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

func TestRecordsComeBackFromTheSpool(t *testing.T) {
	var g Gatherer
	defer g.exported.Close()
	const records = 100
	for i := range records {
		r := record{Item: residue.Item{ID: strconv.Itoa(i), Text: strings.Repeat("x", 100<<10), Vector: []float32{-1, float32(i)}}, parents: []string{"p"}}
		_ = g.exported.Add(r.append(nil))
	}
	n := 0
	err := g.replay(func(r *record) {
		if r.ID != strconv.Itoa(n) || !slices.Equal(r.Vector, []float32{-1, float32(n)}) || !slices.Equal(r.parents, []string{"p"}) {
			t.Errorf("record %d came back as %s %v %v", n, r.ID, r.Vector, r.parents)
		}
		n++
	})
	if err != nil || n != records {
		t.Errorf("replayed %d records: %v", n, err)
	}
}

func FuzzReadList(f *testing.F) {
	for _, seed := range []string{`{"deleted": [{"id": 1, "text": "a", "vector": [1e3]}]}`, `[{"id": "a", "namespace": ["b"]}]`, `{"id": "a"}`, `{"deleted": [{}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_ = readList(evidence.NewLedger(t.Context()).Stdin("deleted", strings.NewReader(text)).File(""), func(item Item) error {
			if item.ID == "" {
				t.Error("an item without an id was accepted")
			}
			return nil
		})
	})
}
