package standard

import (
	"encoding/json"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/wayaudit/wayaudit"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestEmbedded(t *testing.T) {
	s := Embedded()
	recall, duplicates := s.Metrics["R_at_5"], s.Metrics["duplicate_rate"]
	for name, holds := range map[string]bool{
		"label":      s.Label() == "MAQS 1.9 + Way 0.3",
		"recall":     recall.Admits(0.7) && !recall.Admits(0.699) && *recall.Target == 0.85,
		"duplicates": duplicates.Admits(0.05) && !duplicates.Admits(0.051),
		"residue":    s.Metrics["deletion_residue"].Admits(0) && !s.Metrics["deletion_residue"].Admits(0.001),
		"in prose":   s.SemanticSimilarity == 0.3 && s.OperatorSLA == 72*time.Hour && s.Logging.MinimumMonths == 6 && s.PoisonBlockRate == 1 && s.DrillMonths == 3,
		"lifecycle":  len(s.Transitions) == 16 && slices.Contains(s.Transitions, Transition{"stale", "deleted", "user_delete_or_GDPR_Art17", "legal_hold"}),
		"counter":    s.Counters["I11"] == Counter{3, "sliding", 10 * time.Minute, "exit code", "halt+alert"},
		"profile":    len(s.Profiles["B"].Deletion) == 4 && len(s.Profiles["A"].Deletion) == 2,
	} {
		if !holds {
			t.Errorf("%s is wrong in %+v", name, s)
		}
	}
}

func TestUpstreamYieldsTheSameStandard(t *testing.T) {
	upstream, err := Load(testkit.Sample(t, "maqs-way/maqs-way-standard.json"))
	if err != nil {
		t.Fatal(err)
	}
	if parts := upstream.Modifications(); len(parts) > 0 {
		t.Errorf("they differ in %q", parts)
	}
	ours := *Embedded()
	ours.RecordSchema, ours.TombstoneSchema = upstream.RecordSchema, upstream.TombstoneSchema
	if !reflect.DeepEqual(&ours, upstream) {
		t.Errorf("ours:     %+v\nupstream: %+v", ours.Metrics, upstream.Metrics)
	}
}

// numbers lists every number and boolean of a document by its path.
func numbers(path string, v any, into map[string]any) map[string]any {
	switch v := v.(type) {
	case map[string]any:
		for key, member := range v {
			numbers(path+"."+key, member, into)
		}
	case []any:
		for i, element := range v {
			numbers(path+"."+strings.Repeat("i", i), element, into)
		}
	case float64, bool:
		into[path] = v
	}
	return into
}

func TestUpstreamHasTheSameNumbersUnderTheSameKeys(t *testing.T) {
	var found [2]map[string]any
	for i, fsys := range []fs.FS{wayaudit.Standard, os.DirFS(testkit.Sample(t, "maqs-way"))} {
		data, err := fs.ReadFile(fsys, "maqs-way-standard.json")
		var doc any
		if err != nil || json.Unmarshal(data, &doc) != nil {
			t.Fatal(err)
		}
		found[i] = numbers("", doc, map[string]any{})
	}
	if !reflect.DeepEqual(found[0], found[1]) {
		t.Errorf("ours:     %v\nupstream: %v", found[0], found[1])
	}
}

func TestAStandardWithAHoleIsRefused(t *testing.T) {
	data, _ := wayaudit.Standard.ReadFile("maqs-way-standard.json")
	holed := strings.Replace(string(data), `"min_threshold": 0.7,`, "", 1)
	_, err := LoadFS(fstest.MapFS{"s.json": {Data: []byte(holed)}}, "s.json")
	if err == nil || !strings.Contains(err.Error(), "metrics.R_at_5") {
		t.Errorf("got %v, want the missing key named", err)
	}
}

func FuzzLoad(f *testing.F) {
	data, err := wayaudit.Standard.ReadFile("maqs-way-standard.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(data)
	f.Fuzz(func(t *testing.T, data []byte) {
		if s, err := LoadFS(fstest.MapFS{"s.json": {Data: data}}, "s.json"); err == nil && len(s.Metrics) == 0 {
			t.Errorf("%s was accepted with no thresholds", s.Label())
		}
	})
}
