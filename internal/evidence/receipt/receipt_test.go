package receipt

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// FuzzRead checks that every item is delivered, as a receipt or as damage.
func FuzzRead(f *testing.F) {
	for _, name := range []string{"receipts/deletions.jsonl", "receipts/tombstones.jsonl"} {
		data, err := os.ReadFile(testkit.Fixture(name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		ledger := evidence.NewLedger(t.Context())
		source, err := ledger.In("receipts", fstest.MapFS{"log": {Data: data}}, "", "log")
		if err != nil {
			t.Fatal(err)
		}
		delivered := 0
		err = Read(source.File("log"), func(*Receipt) { delivered++ }, func(*jsonstream.Fault) { delivered++ })
		if err == nil && delivered != *ledger.Entries()[0].Records {
			t.Errorf("delivered %d items of %d", delivered, *ledger.Entries()[0].Records)
		}
	})
}
