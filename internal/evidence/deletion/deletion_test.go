package deletion

import (
	"fmt"
	"math/rand/v2"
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

func TestLongListIsReadInOrderUpToItsFirstFault(t *testing.T) {
	const sound = 20_000
	var list strings.Builder
	for i := range 2 * sound {
		if fmt.Fprintf(&list, `{"id": "%d", "text": "some words to fill the batches"}`+"\n", i); i >= sound-1 {
			list.WriteString("{}\n")
		}
	}
	n := 0
	err := readList(t.Context(), evidence.NewLedger(t.Context()).Stdin("deleted", strings.NewReader(list.String())).File(""), func(item Item) error {
		if n++; item.ID != strconv.Itoa(n-1) || item.Line != n {
			t.Errorf("item %d is %s, of line %d", n, item.ID, item.Line)
		}
		return nil
	})
	if want := fmt.Sprintf("line %d: an entry has no id", sound+1); n != sound || err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("read %d items and got %v, want %s", n, err, want)
	}
}

func TestIndexesFindWhatASearchWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	items, table := make([]Item, 500), new(itemTable)
	for i := range items {
		items[i].Text, items[i].Subject = strconv.Itoa(random.IntN(200)), strconv.Itoa(random.IntN(3))
		table.add(idKey(items[i].Text), i)
	}
	index := newItemIndex(items, textOf)
	for n := range 220 {
		var all, first []int
		for i, item := range items {
			if item.Text == strconv.Itoa(n) {
				if all = append(all, i); item.Subject == "1" {
					first = append(first, i)
				}
			}
		}
		key := strconv.Itoa(n)
		if !slices.Equal(table.get(idKey(key)), all) || !slices.Equal(slices.Sorted(slices.Values(index.all(key))), all) || !slices.Equal(index.of(key, "1"), first) {
			t.Errorf("text %d: got %v, %v and %v; want %v and %v", n, table.get(idKey(key)), index.all(key), index.of(key, "1"), all, first)
		}
	}
}

func TestNearestSurvivorsInManyBatches(t *testing.T) {
	const dimension, count = 1024, 3 * batchBytes / (4 * 1024)
	vector := func(seed int) []float32 {
		random, values := rand.New(rand.NewPCG(uint64(seed), 1)), make([]float32, dimension)
		for i := range values {
			values[i] = random.Float32() - 0.5
		}
		return values
	}
	lines := []int{0, count / 2, count - 1}
	items := make([]Item, len(lines))
	for i, line := range lines {
		items[i].Vector = vector(line)
	}
	n := newNearest(items, true)
	for line := range count {
		n.add(vector(line), Neighbour{Line: line})
	}
	got := n.result()
	for i, line := range lines {
		if nearest := got.Nearest[i]; nearest.Line != line || nearest.Cosine < 0.999 || got.Sampled != samples {
			t.Errorf("the copy in line %d: got %+v, with %d samples", line, nearest, got.Sampled)
		}
	}
}

func FuzzReadList(f *testing.F) {
	for _, seed := range []string{`{"deleted": [{"id": 1, "text": "a", "vector": [1e3]}]}`, `[{"id": "a", "namespace": ["b"]}]`, `{"id": "a"}`, `{"deleted": [{}]}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_ = readList(t.Context(), evidence.NewLedger(t.Context()).Stdin("deleted", strings.NewReader(text)).File(""), func(item Item) error {
			if item.ID == "" {
				t.Error("an item without an id was accepted")
			}
			return nil
		})
	})
}
