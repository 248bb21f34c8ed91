package stores

import (
	"database/sql"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestHistoryOfPythonMem0(t *testing.T) {
	dir := t.TempDir()
	db, err := sql.Open("sqlite", filepath.Join(dir, "history.db"))
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.Exec(`CREATE TABLE history (id TEXT PRIMARY KEY, memory_id TEXT, old_memory TEXT, new_memory TEXT, event TEXT);
		INSERT INTO history VALUES ('1', 'gone', NULL, 'Owns a kayak', 'ADD'), ('2', 'kept', NULL, 'Plays the oboe', 'ADD'), ('3', 'gone', 'Owns a kayak', NULL, 'DELETE')`)
	source, sourceErr := evidence.NewLedger(t.Context()).In("store", os.DirFS(dir), dir, ".")
	if err := errors.Join(err, sourceErr, db.Close()); err != nil {
		t.Fatal(err)
	}
	s, err := Inspect(t.Context(), []evidence.Source{source}, 0)
	if err != nil || len(s.Remnants) != 1 || s.Remnants[0].ID != "gone" || s.Remnants[0].Text != "Owns a kayak" {
		t.Errorf("got %+v, %v; want the one deleted memory", s, err)
	}
}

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
		s, err := Inspect(t.Context(), []evidence.Source{source}, 0)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		s.Survivors(func(Survivor) {})
		s.Lagging(func(Survivor) {})
		s.Fragments(func(Survivor) {})
	})
}

// FuzzHNSW checks that each remnant lies within the index's file.
func FuzzHNSW(f *testing.F) {
	header, err := binary.Append(nil, binary.LittleEndian, hnswHeader{Version: 1, Capacity: 2, Count: 1, Size: 20, Label: 12, Numbers: 4})
	if err != nil {
		f.Fatal(err)
	}
	f.Add(header, []byte("\x00\x00\x01\x00vectors!label..."))
	f.Fuzz(func(t *testing.T, header, elements []byte) {
		s := &chromaReader{Stores: new(Stores)}
		_ = s.inspectHNSW(file{fstest.MapFS{"header.bin": {Data: header}, hnswData: {Data: elements}}, hnswData, hnswData})
		for _, r := range s.Remnants {
			if r.Offset < 0 || r.Offset >= int64(len(elements)) {
				t.Errorf("a remnant at %d, in a file of %d bytes", r.Offset, len(elements))
			}
		}
	})
}
