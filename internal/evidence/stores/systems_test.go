package stores

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func inspect(t testing.TB, files fstest.MapFS) *Stores {
	t.Helper()
	source, err := evidence.NewLedger(t.Context()).In("store", files, "", ".")
	if err != nil {
		t.Fatal(err)
	}
	s, err := Inspect(t.Context(), []evidence.Source{source}, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func archiveOf(t testing.TB, store string) *fstest.MapFile {
	t.Helper()
	data, err := os.ReadFile(testkit.Fixture("stores/" + store + "/store.tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	return &fstest.MapFile{Data: data}
}

// Each store had thirty memories of three users, and three were deleted.
func TestLiveRecordsAndOwners(t *testing.T) {
	for _, store := range []string{"mem0-qdrant", "mem0-faiss", "langgraph-sqlite", "valkey-aof", "mongodb", "leveldb", "parquet-snappy"} {
		s := inspect(t, fstest.MapFS{"store.tar.gz": archiveOf(t, store)})
		ids, owners := map[string]bool{}, map[string]bool{}
		note := func(live Survivor) {
			if live.Row.Table == nil && live.Text != "" {
				ids[live.ID+live.Row.Key], owners[live.Owner+strings.Join(live.Row.Scopes, "")] = true, true
			}
		}
		s.Survivors(note)
		s.Lagging(note)
		if got := slices.Sorted(maps.Keys(owners)); len(ids) != 27 || !slices.Equal(got, []string{"ilse", "marta", "oren"}) {
			t.Errorf("%s: %d live records, of %q", store, len(ids), got)
		}
	}
}

func TestNotesAreKnownInAnyLetterCase(t *testing.T) {
	for name, want := range map[string]bool{"MEMORY.MD": true, "a/Memory/today.Md": true, "memory/a.markdown": true, "memory/a.txt": false, "README.MD": false} {
		if isMemoryNote(name) != want {
			t.Errorf("%s: want %t", name, want)
		}
	}
}

func TestBackupBesideAStoreHasNoLiveRecords(t *testing.T) {
	s := inspect(t, fstest.MapFS{"old.tar.gz": archiveOf(t, "mem0-qdrant"), "memory.jsonl": {Data: []byte(`{"type":"entity","name":"a","observations":[]}`)}})
	if !s.Live.Empty() || len(s.Remnants) != 3 || s.Remnants[0].Path != "old.tar.gz" || s.Remnants[0].Member != "store/history.db" {
		t.Errorf("got the live ids %v and the remnants %+v", s.Live, s.Remnants)
	}
}

func TestKeyThatIsWrittenAgainIsNotDeleted(t *testing.T) {
	const set, remove = "*4\r\n$4\r\nHSET\r\n$1\r\nKEY\r\n$4\r\ntext\r\n$3\r\ntea\r\n", "*2\r\n$3\r\nDEL\r\n$1\r\nKEY\r\n"
	log := strings.ReplaceAll(set+remove+set, "KEY", "a") + strings.ReplaceAll(set+remove, "KEY", "b")
	if s := inspect(t, fstest.MapFS{"appendonly.aof": {Data: []byte(log)}}); len(s.Remnants) != 1 || s.Remnants[0].ID != "b" {
		t.Errorf("got %+v, want only b", s.Remnants)
	}
}

// realFiles returns the files of a real store, by their names within it.
func realFiles(t testing.TB, store string) fstest.MapFS {
	t.Helper()
	s := newStores(t.Context(), new(codec.Budget), new(evidence.Copies))
	defer s.Close()
	files := fstest.MapFS{}
	keep := reader{file: func(f file, _ []byte) (err error) {
		files[f.name] = new(fstest.MapFile)
		files[f.name].Data, err = fs.ReadFile(f.fsys, f.name)
		return err
	}}
	if err := s.inspectArchive(file{fstest.MapFS{"a": archiveOf(t, store)}, "a", "a"}, []reader{keep}); err != nil {
		t.Fatal(err)
	}
	return files
}

func TestPickleLeftByAnUpgrade(t *testing.T) {
	files := realFiles(t, "mem0-faiss")
	files[unpacked+"/store/faiss/mem0.json"] = &fstest.MapFile{Data: []byte(`{"docstore": {}, "index_to_id": {}}`)}
	texts := slices.DeleteFunc(inspect(t, files).Remnants, func(r Remnant) bool { return r.Medium != FAISSDocstore })
	if len(texts) != 27 {
		t.Errorf("the old pickle keeps %d memories, want 27", len(texts))
	}
}

// FuzzSystems puts its bytes in place of one file of a real store.
func FuzzSystems(f *testing.F) {
	var stores []fstest.MapFS
	for i, store := range []string{"mem0-faiss", "valkey-aof", "mongodb", "leveldb", "parquet-snappy", "pg-lz4"} {
		stores = append(stores, realFiles(f, store))
		for j, name := range slices.Sorted(maps.Keys(stores[i])) {
			f.Add(uint8(i), uint8(j), stores[i][name].Data)
		}
	}
	f.Fuzz(func(t *testing.T, store, file uint8, data []byte) {
		files := maps.Clone(stores[int(store)%len(stores)])
		files[slices.Sorted(maps.Keys(files))[int(file)%len(files)]] = &fstest.MapFile{Data: data}
		s := inspect(t, files)
		for _, read := range []func(func(Survivor)){s.Survivors, s.Lagging, s.Fragments} {
			read(func(live Survivor) {
				if files[live.Path] == nil {
					t.Errorf("a record lies in %q", live.Path)
				}
			})
		}
	})
}
