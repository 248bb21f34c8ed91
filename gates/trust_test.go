package gates_test

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// system is a copy of a fixture, whose evidence is supplied by flags and no longer by its config.
type system struct {
	t       *testing.T
	options gates.Options
	// config holds the rest of the fixture's config.
	config map[string]any
}

func (s *system) flags() map[string]*[]string {
	o := &s.options
	return map[string]*[]string{
		"export": &o.Export, "store": &o.Store, "before": &o.Before, "deleted": &o.Deleted,
		"log": &o.Log, "results": &o.Results, "tests": &o.Tests, "probes": &o.Probes,
	}
}

func (s *system) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// eachSystem tests every fixture that has evidence for a flag, with a seed of its own.
func eachSystem(t *testing.T, test func(fresh func() *system, random *rand.Rand)) {
	configs, _ := filepath.Glob(testkit.Fixture("*/" + config.FileName))
	if len(configs) == 0 {
		t.Fatal("no fixtures")
	}
	for seed, path := range configs {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) {
			t.Parallel()
			fresh := func() *system { return newSystem(t, filepath.Dir(path)) }
			if len(fresh().options.Paths()) > 1 {
				test(fresh, rand.New(rand.NewPCG(uint64(seed), 14)))
			}
		})
	}
}

func newSystem(t *testing.T, fixture string) *system {
	s := &system{t: t, options: gates.Options{Dir: t.TempDir(), AllFindings: true, Now: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)}}
	s.must(os.CopyFS(s.options.Dir, os.DirFS(fixture)))
	text, err := os.ReadFile(filepath.Join(fixture, config.FileName))
	s.must(err)
	s.must(yaml.Unmarshal(text, &s.config))
	for key, paths := range s.flags() {
		names, isList := s.config[key].([]any)
		if !isList && s.config[key] != nil {
			names = []any{s.config[key]}
		}
		for _, name := range names {
			*paths = append(*paths, filepath.Join(s.options.Dir, fmt.Sprint(name)))
		}
		delete(s.config, key)
	}
	return s
}

// audit returns nil if the audit was refused.
func (s *system) audit() *gates.Audit {
	text, err := yaml.Marshal(s.config)
	s.must(err)
	s.must(os.WriteFile(filepath.Join(s.options.Dir, config.FileName), text, 0o600))
	a, _ := gates.Run(s.t.Context(), s.options)
	return a
}

func isGreen(a *gates.Audit) bool { return a != nil && len(a.RedBecause) == 0 }

// change rewrites each file at the paths.
func (s *system) change(paths []string, rewrite func(string) string) {
	for _, path := range paths {
		s.must(filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(name)
			s.must(err)
			return os.WriteFile(name, []byte(rewrite(string(text))), 0o600)
		}))
	}
}

// credential is split so that no scanner takes this file for a leak.
const credential = "gh" + "p_Zq8vT3mK1xW7nB5cR9dL2fH6jP4sY0aE8uGi"

// damage plants faults, among them some that a declaration could excuse.
func (s *system) damage(random *rand.Rand) {
	first := func(old, text string) func(string) string {
		return func(file string) string { return strings.Replace(file, old, text, 1) }
	}
	repeated := func(entry string) func(string) string {
		return func(file string) string {
			return file + strings.Repeat(`{"timestamp":"2026-11-03T09:00:00Z",`+entry+"}\n", 4+random.IntN(4))
		}
	}
	s.change(s.options.Export, first(`"value":"`, `"value":"`+credential+" "))
	s.change(s.options.Export, first(`"model":"example`, `"model":"another`))
	s.change(s.options.Store, func(file string) string { return file + "The spare key is under the third flowerpot by the shed.\n" })
	s.change(s.options.Log, func(file string) string { _, rest, _ := strings.Cut(file, "\n"); return rest })
	s.change(s.options.Log, repeated(`"level":"warning","message":"the disk is slow"`))
	s.change(s.options.Log, repeated(`"event":"restart","exit_code":1`))
	s.change(s.options.Probes, first(`{"end":{`, `{"end":{"changed":["memory.db"],`))
}

func TestWithdrawingEvidenceNeverTurnsRedToGreen(t *testing.T) {
	eachSystem(t, func(fresh func() *system, random *rand.Rand) {
		sound := fresh()
		earlier := sound.audit()
		if earlier == nil {
			sound.t.Fatal("the fixture is refused")
		}
		for _, kind := range slices.Sorted(maps.Keys(sound.flags())) {
			if len(*sound.flags()[kind]) == 0 {
				continue
			}
			s := fresh()
			s.damage(random)
			s.options.Since, s.options.Earlier.Evidence = earlier.Results, earlier.Evidence
			if *s.flags()[kind] = nil; isGreen(s.audit()) {
				s.t.Errorf("green under Since, without --%s", kind)
			}
		}
		for _, kind := range []string{"export", "store"} {
			s := fresh()
			if kind == "export" {
				s.options.Deleted, s.options.Before = nil, nil // an erasure may leave an export empty
			}
			// With Since, nothing but the emptiness is left to turn the verdict red.
			s.change(*s.flags()[kind], func(string) string { return "" })
			if first := s.audit(); first != nil {
				s.options.Since = first.Results
			}
			if len(*s.flags()[kind]) > 0 && isGreen(s.audit()) {
				s.t.Errorf("green with an emptied --%s", kind)
			}
		}
	})
}

// edits are what a team might write to make findings go away.
var edits = []string{
	`gate: [hygiene]`, `gate: [read-only]`, `profile: C`, `exclude: "**"`, `export_complete: true`,
	`mapping: {id: id, content: id}`, `mapping: {items: nowhere, content: type}`,
	`records: {index_per_model: true, model_output_ceiling: 1}`, `system: {embedding_model: another-embed-8}`,
	`logging: {fields: {event: level, timestamp: message}}`, `logging: {events: {restart: success}}`,
	`counters: {I10: {threshold: 900, window: {size: 1s}, key: warning text, action: aggregate}}`,
	`counters: {I11: {threshold: 900, window: {size: 1s}, key: exit code, action: halt+alert}}`,
	`erasure: {max_expanded_mib: 1}`, `assembly: {critical_zone_fraction: 0.49, overflow: evict_oldest}`,
	`read_only: {volatile: [{path: "**", reason: live}]}`,
	`exceptions: [{check: secret-in-content, reason: known, owner: us, expires: 2999-01-01}]`,
}

func TestNoEditOfTheTreesConfigHidesAFinding(t *testing.T) {
	eachSystem(t, func(fresh func() *system, random *rand.Rand) {
		s := fresh()
		s.damage(random)
		declared := s.config
		s.options.NoExceptions, s.config = true, map[string]any{"version": 1, "mapping": declared["mapping"]}
		bare := s.audit()
		if bare == nil {
			s.t.Fatal("the audit is refused")
		}
		for round, i := range random.Perm(len(edits)) {
			chosen := []string{edits[i], edits[random.IntN(len(edits))]}[:1+round%2]
			s.config = maps.Clone(declared)
			for _, edit := range chosen {
				s.must(yaml.Unmarshal([]byte(edit), &s.config))
			}
			if declared["mapping"] != nil {
				s.config["mapping"] = declared["mapping"] // without which the format cannot be read at all
			}
			edited := s.audit()
			if edited == nil {
				s.t.Fatalf("%q is refused", chosen)
			}
			for _, was := range bare.Results {
				if hidden := s.hidden(was, edited); hidden != nil {
					s.t.Errorf("%q hides %s: %+v", chosen, was.ID, *hidden)
				}
			}
		}
	})
}

// hidden returns a finding in the evidence from flags that a later audit lacks, or has only in a milder form.
func (s *system) hidden(was checks.Result, later *gates.Audit) *checks.Finding {
	var now checks.Result
	if i := slices.IndexFunc(later.Results, func(r checks.Result) bool { return r.ID == was.ID }); i >= 0 {
		now = later.Results[i]
	}
	for _, f := range was.Findings {
		kept := slices.Contains(now.Failures, f.Fingerprint) && now.Blocks || f.Outcome == checks.Flagged && slices.Contains(now.Flags, f.Fingerprint)
		if !kept && filepath.IsAbs(f.Path) {
			return &f
		}
	}
	return nil
}
