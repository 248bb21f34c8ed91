package main

import (
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

var profiles = []string{"A", "B", "C"}

func TestProfileExamplesAreGreen(t *testing.T) {
	t.Parallel()
	for _, profile := range profiles {
		for where, move := range map[string]step{
			"in a plain folder":   both(),
			"in this repository":  func(e *example) { e.dir = exampleDir(profile) },
			"in a new repository": committed,
		} {
			t.Run(profile+"/"+where, func(t *testing.T) {
				t.Parallel()
				a := newExample(t, profile, move).audit("--strict")
				if a.code != green {
					t.Errorf("exit code %d: %v %s", a.code, a.report.RedBecause, a.stderr)
				}
			})
		}
	}
}

func TestFirstExampleNeedsNoFlag(t *testing.T) {
	t.Parallel()
	for _, clock := range [][]string{nil, {"--now", "2099-01-01T00:00:00Z"}} {
		e := newExample(t, "C")
		e.dir, e.flags = testkit.Fixture("conforming"), clock
		if a := e.audit("--strict"); a.code != green {
			t.Errorf("with %v the exit code is %d: %v %s", clock, a.code, a.report.RedBecause, a.stderr)
		}
	}
}

func TestThinEvidenceMeetsNoProfile(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name, example, profile string
		change                 step
	}{
		{"a repository alone", "C", "C", put(configFile, "remediations: []")},
		{"a probe alone", "C", "C", put(configFile, "remediations: []", "probes: probes.jsonl")},
		{"an export alone", "A", "A", put(configFile, "remediations: []", "export: memories.jsonl", "export_complete: true")},
		{"an export of no record", "A", "A", both(put(memories, "[]"), put("reexport.jsonl", "[]"))},
		{"a list of no deletion", "A", "A", put("deleted.json", `{"deleted": []}`)},
		{"the files of another store", "A", "A", put(storeRows, "{}")},
		{"one benchmark of two", "A", "A", swapAll(results, "LongMemEval", "InHouse")},
		{"part of a probe", "A", "A", swap(transcript, `"scenario":"poisoning"`, `"scenario":"ephemeral"`)},
		{"a log of no operation", "B", "B", put(auditLog, `{"timestamp":"2026-11-02T09:00:00Z","message":"started"}`)},
		{"a log of no counter", "B", "B", put(serviceLog, `{"timestamp":"2026-11-02T09:00:00Z","message":"started"}`)},
		{"a personal assistant", "A", "B", both()},
		{"a personal assistant", "A", "C", both()},
		{"an enterprise system", "B", "A", both()},
		{"an ephemeral system", "C", "A", both()},
	} {
		t.Run(tt.profile+"/"+tt.name, func(t *testing.T) {
			t.Parallel()
			if a := newExample(t, tt.example, tt.change).audit("--profile", tt.profile); a.code != red {
				t.Errorf("exit code %d, want %d: %s", a.code, red, a.stderr)
			}
		})
	}
}

func TestProfileClaimsItsOwnDeletionLevels(t *testing.T) {
	t.Parallel()
	e := newExample(t, "B", drop(deletionLog, "MODEL"), swap(configFile, "\nreceipts:\n", "\nreceipts:\n  levels: logical\n"))
	if r := e.auditGate("erasure").result("level-without-receipt"); r.Count != 1 || r.Findings[0].Kind != "MODEL" {
		t.Errorf("got %+v, want the level MODEL", r.Findings)
	}
}

// spare names the pieces that an example is green without, each with the gate
// that reads it. Every other piece is needed for a green verdict.
var spare = map[string]string{
	// Their absence is flagged, or leaves the stricter reading.
	"strike quality.runs.0":                        "quality",
	"strike quality.runs.1.seed":                   "quality",
	"strike quality.runs.1.per_question_isolation": "quality",
	"strike quality.runs.1.canary":                 "quality",
	"strike quality.runs.1.canary_fresh_store":     "quality",
	"strike quality.runs.2":                        "quality",
	"strike counters.I10.window.type":              "counters",
	"strike counters.I11.window.type":              "counters",
	"strike counters.I12.window.type":              "counters",
	"strike remediations.0.summary":                "guards",
	// I14 is a recommendation, so its catalogue can only give flags.
	"remove schemas/i_handlers.json": "handlers",
	// A script is what is audited, and no evidence about anything else.
	"remove tools/check_export.py": "hygiene",
	"empty tools/check_export.py":  "hygiene",
	"remove tools/check_store.sh":  "hygiene",
	"empty tools/check_store.sh":   "hygiene",
	// These withdraw nothing, or turn one declaration into another: that no fix was made.
	"strike version":        "",
	"empty memories.json":   "",
	"strike remediations.0": "",
}

// TestWithdrawingEvidenceHidesNoFault takes away each piece of each example in
// turn. Either the profile is then not met, whatever else the evidence holds,
// or every fault that the piece's gate can find still turns the verdict red.
func TestWithdrawingEvidenceHidesNoFault(t *testing.T) {
	t.Parallel()
	for _, profile := range profiles {
		for piece, withdraw := range withdrawals(t, profile) {
			t.Run(profile+"/"+piece, func(t *testing.T) {
				t.Parallel()
				gate, isSpare := spare[piece]
				if isGreen := newExample(t, profile, withdraw).audit().code == green; isGreen != isSpare {
					t.Fatalf("green without it: %t; listed as spare: %t", isGreen, isSpare)
				}
				for _, m := range mutations[gate] {
					// The mutations are written for the example of Profile B.
					if profile != "B" || m.outcome != checks.Failed {
						continue
					}
					if a := newExample(t, profile, m.change, withdraw).auditGate(gate); a.code != refused && !a.result(m.check).Blocks {
						t.Errorf("without it, %s no longer fails", m.check)
					}
				}
			})
		}
	}
}

// withdrawals returns each way to take one piece from an example: a file
// removed or emptied, or a key or a list's item struck from the config.
func withdrawals(t *testing.T, profile string) map[string]step {
	ways := map[string]step{}
	err := fs.WalkDir(os.DirFS(exampleDir(profile)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			ways["remove "+name], ways["empty "+name] = remove(name), empty(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	e := &example{t: t, dir: exampleDir(profile)}
	for key := range members(e.config(), "") {
		ways["strike "+key] = func(e *example) {
			root := e.config()
			members(root, "")[key]()
			text, err := yaml.Marshal(root)
			e.must(err)
			e.write(configFile, string(text))
		}
	}
	return ways
}

func (e *example) config() *yaml.Node {
	var document yaml.Node
	e.must(yaml.Unmarshal([]byte(e.read(configFile)), &document))
	return document.Content[0]
}

// members maps the dotted path of everything below a node to the function that deletes it.
func members(node *yaml.Node, prefix string) map[string]func() {
	found, width := map[string]func(){}, 1
	if node.Kind == yaml.MappingNode {
		width = 2
	}
	for i := 0; i < len(node.Content); i += width {
		name := strconv.Itoa(i)
		if node.Kind == yaml.MappingNode {
			name = node.Content[i].Value
		}
		found[prefix+name] = func() { node.Content = slices.Delete(node.Content, i, i+width) }
		maps.Copy(found, members(node.Content[i+width-1], prefix+name+"."))
	}
	return found
}
