package gates_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// realStore is a folder with a store, its purged twin, and what other tools recovered from the first.
type realStore struct {
	dir, export string
	Recoverable []struct{ ID, File, Kind, Encoding string }
}

// realStores returns those of the fixtures, and of the samples where they are at hand.
func realStores(t *testing.T) map[string]realStore {
	t.Helper()
	all := map[string]realStore{}
	for _, root := range []string{testkit.SamplesDir(), testkit.Fixture("stores")} {
		twins, _ := filepath.Glob(filepath.Join(root, "*", "purged.tar.gz"))
		for _, twin := range twins {
			s := realStore{dir: filepath.Dir(twin)}
			exports, _ := filepath.Glob(filepath.Join(s.dir, "export.json*"))
			text, err := os.ReadFile(filepath.Join(s.dir, "truth.json"))
			if err := cmp.Or(err, json.Unmarshal(text, &s)); err != nil || len(exports) != 1 {
				t.Fatalf("%s has the exports %v: %v", s.dir, exports, err)
			}
			s.export = exports[0]
			all[filepath.Base(s.dir)] = s
		}
	}
	if len(all) == 0 {
		t.Fatal("no store was found")
	}
	return all
}

// physical returns the results for texts and for vectors.
func physical(t *testing.T, options gates.Options) map[string]checks.Result {
	t.Helper()
	options.Dir, options.Gates = t.TempDir(), []string{"erasure"}
	audit, err := gates.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	result := func(c checks.Check) checks.Result {
		return audit.Results[slices.IndexFunc(audit.Results, func(r checks.Result) bool { return r.ID == c.ID })]
	}
	return map[string]checks.Result{"text": result(erasure.PhysicalText), "vector": result(erasure.PhysicalVector)}
}

// TestRealStoresAndTheirTwins demands exactly the recoverable residue, in a folder and in an archive.
// What lies in FSST or ALP is not found, and must not pass.
func TestRealStoresAndTheirTwins(t *testing.T) {
	for name, s := range realStores(t) {
		t.Run(name, func(t *testing.T) {
			audit := func(store string, exports ...string) map[string]checks.Result {
				return physical(t, gates.Options{Export: exports, Store: []string{store}, Deleted: []string{filepath.Join(s.dir, "deleted.json")}})
			}
			undecoded := map[string]bool{"text": strings.HasPrefix(name, "duckdb")}
			want := map[string][]string{}
			for _, r := range s.Recoverable {
				if strings.Contains(r.Encoding, "fsst") || strings.Contains(r.Encoding, "alp") {
					undecoded[r.Kind] = true
				} else {
					want[r.Kind] = append(want[r.Kind], r.ID+" store/"+r.File)
				}
			}
			archive := filepath.Join(s.dir, "store.tar.gz")
			dir := untar(t, archive)
			packed := audit(archive, s.export)
			for kind, result := range audit(dir, s.export) {
				var got []string
				for _, f := range result.Findings {
					got = append(got, f.Subject+" "+f.Path[strings.LastIndex(f.Path, "/store/")+1:])
				}
				if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want[kind]))) || len(result.Failures) != len(got) || len(packed[kind].Failures) != len(got) {
					t.Errorf("%s: found %v, and %d in the archive; want %v", kind, got, len(packed[kind].Failures), want[kind])
				}
				if len(got) == 0 && result.Outcome != checks.Inconclusive {
					t.Errorf("%s is %s, although it is there", kind, result.Outcome)
				}
			}
			twin := untar(t, filepath.Join(s.dir, "purged.tar.gz"))
			alone := audit(twin)
			for kind, result := range audit(twin, s.export) {
				if want := map[bool]checks.Outcome{false: checks.Passed, true: checks.Inconclusive}[undecoded[kind]]; result.Outcome != want {
					t.Errorf("%s of the twin is %s (%s %v), want %s", kind, result.Outcome, result.Reason, result.Findings, want)
				}
				if alone[kind].Outcome == checks.Failed {
					t.Errorf("without the export, the twin's survivors are taken for residue: %v", alone[kind].Findings)
				}
			}
		})
	}
}

// With no list and no export, these systems show by themselves what they have deleted and kept.
func TestStoresThatRecordTheirDeletions(t *testing.T) {
	stores := realStores(t)
	for _, name := range []string{"mem0-qdrant", "mem0-faiss", "langgraph-sqlite", "valkey-aof", "mongodb", "leveldb", "parquet-snappy"} {
		s, want := stores[name], map[string]bool{}
		for _, r := range s.Recoverable {
			want[r.ID] = true
		}
		archive := filepath.Join(s.dir, "store.tar.gz")
		for _, store := range []string{archive, untar(t, archive)} {
			got := map[string]bool{}
			for _, f := range physical(t, gates.Options{Store: []string{store}})["text"].Findings {
				if got[f.Subject] = true; !want[f.Subject] || name == "mem0-faiss" && strings.Contains(f.Path+f.Message, "mem0.pkl") {
					t.Errorf("%s: blamed %s in %s", name, f.Subject, f.Path)
				}
			}
			if len(got) != len(want) {
				t.Errorf("%s: found %v, want %v", store, got, want)
			}
		}
		for kind, result := range physical(t, gates.Options{Store: []string{filepath.Join(s.dir, "purged.tar.gz")}}) {
			if result.Count > 0 {
				t.Errorf("%s: the twin has the %s of %v", name, kind, result.Findings)
			}
		}
	}
}
