package report

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

const (
	contentMarker = "zqcontentzq"
	nameMarker    = "zqnamezq"
	secretMarker  = "R8kq2Zt7Lm4Xw9Bc3Vn6Hd1Js5Pf0Ya2Gu7E"
	// The prefix is split so that no scanner takes this file for a leak.
	secret = "gh" + "p_" + secretMarker
)

// contentField matches the places where evidence keeps what people and models said.
var contentField = regexp.MustCompile(`(content\.value|\.(content|text|memory|question|answer|expected|hypothesis|prompt|reply|response|query|body|message|msg))$`)

// TestNothingLeaks takes the examples of every kind of evidence, and plants a
// marker and a secret in all content. It then spoils each other field in turn
// with a secret and a name, so that the checks have findings to word. No output
// may hold the content or the secret, and no redacted output the name, an id or a path.
func TestNothingLeaks(t *testing.T) {
	configs, err := filepath.Glob(testkit.Fixture("*/wayaudit.yaml"))
	if err != nil || len(configs) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, config := range configs {
		t.Run(filepath.Base(filepath.Dir(config)), func(t *testing.T) {
			t.Parallel()
			e := plantedExample(t, filepath.Dir(config))
			if err := e.audit(t, "content", slices.Collect(maps.Keys(writers))); err != nil {
				t.Fatalf("with the content planted there is no report to search: %v", err)
			}
			for path, documents := range e.documents {
				if name := filepath.Base(filepath.Dir(config)); strings.HasPrefix(name, "profile-") {
					if e.gates = onlyInProfiles[name+" "+filepath.Base(path)]; e.gates == nil {
						continue
					}
				}
				for _, field := range slices.Sorted(maps.Keys(e.fields[path])) {
					e.write(t, path, documents, field)
					// The other formats are made from what the JSON holds. A spoilt field may be refused.
					_ = e.audit(t, filepath.Base(path)+" "+field, []string{"json"})
				}
				e.write(t, path, documents, "")
			}
		})
	}
}

// onlyInProfiles names the files of the profiles' examples whose kind no smaller
// example has, each with the gates that read it.
var onlyInProfiles = map[string][]string{
	"profile-b probes.jsonl":  {"behavior", "erasure", "portability", "quality"},
	"profile-b audit.jsonl":   {"logging", "counters"},
	"profile-b service.jsonl": {"logging", "counters"},
	"profile-b alerts.jsonl":  {"counters"},
	"profile-b work.jsonl":    {"counters"},
}

// example is a copy of a folder under fixtures/.
type example struct {
	dir string
	// gates restricts the audit, if it is set.
	gates []string
	// documents holds the values of each JSON file, and fields the places of their strings.
	documents map[string][]any
	fields    map[string]map[string]bool
	// ids are the example's own.
	ids []string
}

func plantedExample(t *testing.T, source string) *example {
	e := &example{dir: filepath.Join(t.TempDir(), nameMarker), documents: map[string][]any{}, fields: map[string]map[string]bool{}}
	if err := os.CopyFS(e.dir, os.DirFS(source)); err != nil {
		t.Fatal(err)
	}
	err := filepath.WalkDir(e.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		switch ext := filepath.Ext(path); {
		case err != nil:
			return err
		case ext == ".json" || ext == ".jsonl":
			e.load(path, data)
			e.write(t, path, e.documents[path], "")
		case ext == ".txt" || ext == ".md" || ext == ".log":
			return os.WriteFile(path, append(data, contentMarker+" "+secret+"\n"...), 0o666)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func (e *example) load(path string, data []byte) {
	e.fields[path] = map[string]bool{}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for {
		var document any
		if decoder.Decode(&document) != nil {
			return
		}
		e.documents[path] = append(e.documents[path], rewrite(document, "", func(field, value string) string {
			if contentField.MatchString(field) {
				return value + " " + contentMarker + " " + secret
			}
			e.fields[path][field] = true
			// An id without a digit could be a word of our own, and a bare number any count.
			if strings.HasSuffix(field, "id") && strings.ContainsAny(value, "0123456789") && strings.ContainsAny(value, "_-") {
				e.ids = append(e.ids, value)
			}
			return value
		}))
	}
}

// write saves a file's documents, with one field spoilt.
func (e *example) write(t *testing.T, path string, documents []any, spoilt string) {
	var out bytes.Buffer
	for _, document := range documents {
		if err := json.NewEncoder(&out).Encode(rewrite(document, "", func(field, value string) string {
			return value + when(field == spoilt, nameMarker+" "+secret)
		})); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(path, out.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}

// rewrite returns a copy of a JSON value with each string changed.
func rewrite(value any, field string, change func(field, value string) string) any {
	switch value := value.(type) {
	case string:
		return change(field, value)
	case []any:
		list := make([]any, len(value))
		for i, element := range value {
			list[i] = rewrite(element, field, change)
		}
		return list
	case map[string]any:
		object := map[string]any{}
		for key, member := range value {
			object[key] = rewrite(member, field+"."+key, change)
		}
		return object
	}
	return value
}

// audit searches the reports, or else the error, which it returns.
func (e *example) audit(t *testing.T, spoilt string, formats []string) (refusal error) {
	for _, redact := range []bool{false, true} {
		forbidden, outputs := []string{contentMarker, secretMarker}, map[string]string{}
		a, err := gates.Run(t.Context(), gates.Options{Dir: e.dir, Gates: e.gates, Redact: redact, Now: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)})
		if err != nil {
			// An error names its input, with or without --redact.
			outputs["the error"], refusal = err.Error(), err
		} else {
			for _, format := range formats {
				outputs[format] = render(t, format, New(a))
			}
			if redact {
				forbidden = slices.Concat(forbidden, []string{nameMarker}, e.ids)
			}
		}
		for format, output := range outputs {
			for _, marker := range forbidden {
				if i := strings.Index(output, marker); i >= 0 {
					t.Errorf("%s, redact %t: %s holds %s: %q", spoilt, redact, format, marker, output[max(0, i-100):min(len(output), i+80)])
					break
				}
			}
		}
	}
	return refusal
}
