package gates_test

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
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

// truth is a sample's truth.json: what each of its stores was measured to hold.
type truth map[string]struct {
	Recoverable []struct {
		ID, File, Kind string
		Evidence       []struct{ Where []string }
	}
}

// TestResidueMatchesGroundTruth demands exactly the recoverable residue of every
// real store, with the export and without it, and a pass where there is none.
func TestResidueMatchesGroundTruth(t *testing.T) {
	const pgvectorMapping = "mapping: {id: id, content: content, subject: user_id, vector: embedding}\n"
	for _, sample := range []struct {
		dir, config string
		exports     []string
	}{
		{dir: "mem0", exports: []string{"get_all.user_alder.after.json", "get_all.user_birch.after.json"}},
		{dir: "chroma/default", exports: []string{"get.after.json"}},
		{dir: "chroma/flushed", exports: []string{"get.after.json"}},
		{dir: "pgvector/dim128", exports: []string{"rows.after.jsonl"}, config: pgvectorMapping},
		{dir: "pgvector/dim1536", exports: []string{"rows.after.jsonl"}, config: pgvectorMapping},
		{dir: "langgraph", exports: []string{"postgres.search.after.json"}},
		{dir: "mcp-memory", exports: []string{"read_graph.after.json"}},
	} {
		dir := testkit.Sample(t, sample.dir)
		var stores truth
		text, err := os.ReadFile(filepath.Join(dir, "truth.json"))
		if err := cmp.Or(err, json.Unmarshal(text, &stores)); err != nil {
			t.Fatal(err)
		}
		config := filepath.Join(t.TempDir(), "wayaudit.yaml")
		if err := os.WriteFile(config, []byte("version: 1\n"+sample.config), 0o600); err != nil {
			t.Fatal(err)
		}
		var exports []string
		for _, name := range sample.exports {
			exports = append(exports, filepath.Join(dir, name))
		}
		for name, want := range stores {
			store := filepath.Join(dir, name)
			if strings.HasPrefix(sample.dir, "chroma") {
				store = filepath.Join(untar(t, store+".tar.gz"), "store")
			}
			for variant, exports := range map[string][]string{"with the export": exports, "without": nil} {
				t.Run(sample.dir+"/"+name+"/"+variant, func(t *testing.T) {
					audit, err := gates.Run(t.Context(), gates.Options{
						Config: config, Gates: []string{"erasure"}, Export: exports, Store: []string{store}, Deleted: []string{filepath.Join(dir, "deleted.json")},
					})
					if err != nil {
						t.Fatal(err)
					}
					result := func(c checks.Check) checks.Result {
						return audit.Results[slices.IndexFunc(audit.Results, func(r checks.Result) bool { return r.ID == c.ID })]
					}
					if got := result(erasure.Logical); exports != nil && got.Outcome != checks.Passed {
						t.Errorf("LOGICAL is %s: %s %v", got.Outcome, got.Reason, got.Findings)
					}
					for kind, got := range map[string]checks.Result{"text": result(erasure.PhysicalText), "vector": result(erasure.PhysicalVector)} {
						findings, outcome := got.Findings, checks.Passed
						if kind == "vector" && sample.dir == "mcp-memory" {
							outcome = checks.NotChecked
						} else if kind == "vector" && name == "store-dropped" && exports != nil {
							// The export's survivors went with the collection, so there is no positive control.
							outcome = checks.Inconclusive
						}
						for _, residue := range want.Recoverable {
							if residue.Kind != kind {
								continue
							}
							outcome = checks.Failed
							i := slices.IndexFunc(findings, func(f checks.Finding) bool {
								return f.Outcome == checks.Failed && f.Subject == residue.ID && f.Kind == kind && strings.HasSuffix(f.Path, "/"+residue.File)
							})
							if i < 0 {
								t.Errorf("missed the %s of %s in %s", kind, residue.ID, residue.File)
								continue
							}
							for _, evidence := range residue.Evidence {
								for _, where := range evidence.Where {
									if table, live := strings.CutPrefix(where, "live:"); live && !strings.Contains(findings[i].Message, "live table "+table) {
										t.Errorf("%q does not name the table %s", findings[i].Message, table)
									}
								}
							}
							findings = slices.Delete(findings, i, i+1)
						}
						if got.Outcome != outcome || len(findings) > 0 {
							t.Errorf("%s is %s (%s), want %s; false hits: %+v", got.ID, got.Outcome, got.Reason, outcome, findings)
						}
					}
				})
			}
		}
	}
}

func untar(t *testing.T, archive string) string {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.Open(archive)
	must(err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	must(err)
	for dir, members := t.TempDir(), tar.NewReader(unzipped); ; {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			return dir
		}
		if must(err); header.Typeflag == tar.TypeReg {
			data, err := io.ReadAll(members)
			name := filepath.Join(dir, header.Name)
			must(errors.Join(err, os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, data, 0o600)))
		}
	}
}
