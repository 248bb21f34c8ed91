package stores

import (
	"archive/tar"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// A scan takes an archive's members from their copies, so it is handed those only if nothing is missing from them.
func TestOnlyAWholeArchiveIsUnpacked(t *testing.T) {
	type member struct {
		name string
		size int
	}
	for name, c := range map[string]struct {
		members []member
		cut     int
		whole   bool
	}{
		"known and unknown files":   {members: []member{{"MEMORY.md", 2000}, {"a", 10}, {"a/b", 0}, {"a", 20}}, whole: true},
		"a note that comes twice":   {members: []member{{"MEMORY.md", 10}, {"./MEMORY.md", 20}}},
		"a large file of no system": {members: []member{{"MEMORY.md", 10}, {"dump", 17 << 20}}},
		"an archive that is cut":    {members: []member{{"MEMORY.md", 10}, {"dump", 9000}}, cut: 4000},
	} {
		var packed bytes.Buffer
		w := tar.NewWriter(&packed)
		for _, m := range c.members {
			_ = w.WriteHeader(&tar.Header{Name: m.name, Size: int64(m.size)})
			_, _ = w.Write(bytes.Repeat([]byte("z"), m.size))
		}
		_ = w.Close()
		file := filepath.Join(t.TempDir(), "store.tar")
		if err := os.WriteFile(file, packed.Bytes()[:packed.Len()-c.cut], 0o600); err != nil {
			t.Fatal(err)
		}
		ledger := evidence.NewLedger(t.Context())
		source, err := ledger.Disk("store", "store.tar", file)
		if err != nil {
			t.Fatal(err)
		}
		s, err := Inspect(t.Context(), []evidence.Source{source}, 0)
		if err != nil {
			t.Fatal(err)
		}
		u := s.Unpacked["store.tar"]
		if (u != nil) != c.whole {
			t.Errorf("%s: unpacked as %v", name, u)
		}
		for i := 0; u != nil && i < len(c.members); i++ {
			if data, err := fs.ReadFile(u.FS, u.Files[i]); err != nil || len(data) != c.members[i].size || u.Members[i].Name != c.members[i].name {
				t.Errorf("%s: the copy of %s has %d bytes: %v", name, u.Members[i].Name, len(data), err)
			}
		}
		s.Close()
		ledger.Close()
	}
}
