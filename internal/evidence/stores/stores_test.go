package stores

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// FuzzInspect offers the same bytes as each file that has a reader.
func FuzzInspect(f *testing.F) {
	for _, name := range []string{"mem0-torn/history.db", "mem0-torn/vector_store.db"} {
		data, err := os.ReadFile(testkit.Fixture(name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Add([]byte(`{"type":"entity","name":"a","observations":["cut \u04`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file := &fstest.MapFile{Data: data}
		fsys := fstest.MapFS{"a": file, "b.0123456789abcdef0123456789abcdef.tmp": file, "c/header.bin": file, "c/" + hnswData: {Data: make([]byte, 4096)}}
		source, err := evidence.NewLedger(t.Context()).In("store", fsys, "", ".")
		if err != nil {
			t.Fatal(err)
		}
		s, err := Inspect(t.Context(), []evidence.Source{source})
		if err != nil {
			t.Fatal(err)
		}
		s.Survivors(func(Survivor) {})
		s.RowTexts(func(Survivor) {})
	})
}
