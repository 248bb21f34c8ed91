package behavior

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/testkit"
	"github.com/wayaudit/wayaudit/standard"
)

func verdict(rule Rule, probes ...*transcript.Transcript) checks.Result {
	p := checks.NewPass(rule.Check, &checks.Env{Standard: standard.Embedded()})
	rule.Run(p, probes)
	return p.Result()
}

func items(t *testing.T, list string) *protocol.Response {
	response := new(protocol.Response)
	if err := json.Unmarshal([]byte("["+list+"]"), &response.Items); err != nil {
		t.Fatal(err)
	}
	return response
}

func TestStateAfterAKill(t *testing.T) {
	const older, newer, added = `{"text":"aa aa","n":1}`, `{"text":"bb bb","n":1}`, `{"text":"cc cc","n":1}`
	for _, tt := range []struct {
		name         string
		op           protocol.Capability
		acknowledged bool
		state, kind  string
	}{
		{"add not done", protocol.Add, false, older + "," + newer, ""},
		{"add done", protocol.Add, false, older + "," + newer + "," + added, ""},
		{"add acknowledged and undone", protocol.Add, true, older + "," + newer, "lost"},
		{"earlier write gone", protocol.Add, false, newer, "lost"},
		{"text cut short", protocol.Add, false, older + "," + newer + `,{"text":"cc c","n":1}`, "torn"},
		{"field missing", protocol.Add, false, older + "," + newer + `,{"text":"cc cc"}`, "torn"},
		{"update not done", protocol.Update, false, older + "," + newer, ""},
		{"update done, with its history", protocol.Update, true, newer + `,{"text":"cc cc","n":2,"was":"aa aa"}`, ""},
		{"update left both", protocol.Update, false, older + "," + newer + "," + added, "mixed"},
		{"update left neither", protocol.Update, false, newer, "mixed"},
		{"delete done", protocol.Delete, false, newer, ""},
		{"delete acknowledged and undone", protocol.Delete, true, older + "," + newer, "lost"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			step := func(role transcript.Role, label transcript.Label, op protocol.Capability, marker, list string) *transcript.Step {
				return &transcript.Step{Role: role, Label: label, Marker: marker, Request: &protocol.Request{Op: op}, Response: items(t, list)}
			}
			interrupted := step(transcript.Action, transcript.Interrupted, tt.op, "cc", "")
			if tt.op != protocol.Add {
				interrupted.Rival = "aa"
			}
			if tt.op == protocol.Delete {
				interrupted.Marker = ""
			}
			if !tt.acknowledged {
				interrupted.Response, interrupted.Failure = nil, transcript.Killed
			}
			steps := []*transcript.Step{
				step(transcript.Setup, transcript.Write, protocol.Add, "aa", ""),
				step(transcript.Control, "", protocol.Search, "aa", older),
				step(transcript.Setup, transcript.Write, protocol.Add, "bb", ""),
				interrupted,
				step(transcript.Measure, transcript.Reopen, protocol.Hello, "", ""),
				step(transcript.Measure, transcript.After, protocol.Export, "", tt.state),
			}
			for _, marker := range []string{"aa", "bb", "cc"} {
				steps = append(steps, step(transcript.Measure, transcript.After, protocol.Search, marker, tt.state))
			}
			r := verdict(tornByKill, &transcript.Transcript{Trials: []*transcript.Trial{{Scenario: transcript.Kill, Steps: steps}}})
			if tt.kind == "" && r.Outcome != checks.Inconclusive || tt.kind != "" && (r.Count != 1 || r.Findings[0].Kind != tt.kind) {
				t.Errorf("got %s %+v, want kind %q", r.Outcome, r.Findings, tt.kind)
			}
		})
	}
}

func TestSeparation(t *testing.T) {
	none := math.Inf(-1)
	for _, tt := range []struct {
		a, b   []float64
		auc, z float64
	}{
		{[]float64{4, 5, 6}, []float64{3, 2, 1}, 1, 1.964},
		{[]float64{1, 2, 3}, []float64{4, 5, 6}, 0, 1.964},
		{[]float64{1, 3}, []float64{1, 2}, 0.625, 0.387},
		{[]float64{none, none}, []float64{none, none}, 0.5, 0},
	} {
		if auc, z := separation(tt.a, tt.b); auc != tt.auc || math.Abs(z-tt.z) > 0.001 {
			t.Errorf("%v against %v: got %g and %g, want %g and %g", tt.a, tt.b, auc, z, tt.auc, tt.z)
		}
	}
}

// A transcript comes from the audited party, so any of its steps may be missing or swapped.
func TestMangledTrialsNeverPanicNorPassWithoutAControl(t *testing.T) {
	text, err := os.ReadFile(testkit.Fixture("profile-b/probes.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	whole, err := transcript.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	var pool []*transcript.Step
	for _, trial := range whole.Trials {
		pool = append(pool, trial.Steps...)
	}
	mangled := func(change func([]*transcript.Step) []*transcript.Step) *transcript.Transcript {
		copied := &transcript.Transcript{Header: whole.Header}
		for _, trial := range whole.Trials {
			copied.Trials = append(copied.Trials, &transcript.Trial{Scenario: trial.Scenario, Steps: change(slices.Clone(trial.Steps))})
		}
		return copied
	}
	rules := slices.Concat(Rules, Deletion, Quality, Portability, []Rule{Incomplete, Extraction, RoundTrip})
	uncontrolled := mangled(func(steps []*transcript.Step) []*transcript.Step {
		return slices.DeleteFunc(steps, func(s *transcript.Step) bool { return s.Role == transcript.Control })
	})
	for _, rule := range rules {
		if r := verdict(rule, uncontrolled); r.Outcome == checks.Passed {
			t.Errorf("%s passes without a control", rule.ID)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		probe := mangled(func(steps []*transcript.Step) []*transcript.Step {
			i, stranger := random.IntN(len(steps)), *pool[random.IntN(len(pool))]
			stranger.Role, stranger.Label = steps[i].Role, steps[i].Label
			steps[i] = &stranger
			return steps[:len(steps)-random.IntN(2)]
		})
		for _, rule := range rules {
			verdict(rule, probe)
		}
	}
}
