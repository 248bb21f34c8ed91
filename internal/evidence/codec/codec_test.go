package codec

import (
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

func TestEscapesAreUndoneAndLocated(t *testing.T) {
	const data = `{"a": "\u041a\"\ud83c\udf35 end"}`
	var r Region
	visited := false
	jsonEscapes.Undo(survey.Of([]byte(data)), &r, func() {
		const want = `{"a": "К"🌵 end"}`
		if visited = true; string(r.Text) != want || data[r.Offset(len(want)-5):] != `end"}` {
			t.Errorf("got %s, whose last word is at %d", r.Text, r.Offset(len(want)-5))
		}
	})
	if !visited {
		t.Error("no region was visited")
	}
}

func TestDecimalLists(t *testing.T) {
	var got []float32
	decimals.Lists(survey.Of([]byte(`{"v": [0.5, -2,`+"\n"+`3e1,4.25]}`)), 1, new([]int), func(_ int, list []byte, offsets []int) {
		for _, at := range offsets {
			got = append(got, decimals.At(list[at:]))
		}
	})
	if want := []float32{0.5, -2, 30, 4.25}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSealedFormatsAreToldFromText(t *testing.T) {
	for head, want := range map[string]string{"ORC\x0a\x06\x00": "ORC", "Obj\x01\x04": "Avro", "ORCHARD notes": "", "PARENTS' evening": ""} {
		if got := Sealed([]byte(head)); got != want {
			t.Errorf("%q is %q, want %q", head, got, want)
		}
	}
}
