package checks

import (
	"reflect"
	"strconv"
	"strings"
	"testing"
)

func TestOutcome(t *testing.T) {
	tests := []struct {
		name    string
		run     func(*Pass)
		want    Outcome
		lacking bool
	}{
		{"silence is no pass", func(*Pass) {}, NotChecked, true},
		{"something examined", func(p *Pass) { p.Examined(1) }, Passed, false},
		{"evidence missing in part", func(p *Pass) { p.Examined(1); p.Lacks("x") }, Passed, true},
		{"nothing of the kind", func(p *Pass) { p.Nothing("x") }, NotChecked, false},
		{"missing evidence outweighs nothing", func(p *Pass) { p.Nothing("x"); p.Lacks("y") }, NotChecked, true},
		{"no such thing", func(p *Pass) { p.NotApplicable("x") }, NotApplicable, false},
		{"one-sided silence is no pass", func(p *Pass) { p.Examined(1); p.Inconclusive("x") }, Inconclusive, false},
		{"a flag", func(p *Pass) { p.Examined(1); p.Flagf(Place{}, "x") }, Flagged, false},
		{"a failure outweighs all", func(p *Pass) { p.Flagf(Place{}, "x"); p.Failf(Place{}, "x"); p.Inconclusive("x") }, Failed, false},
	}
	for _, tt := range tests {
		p := NewPass(Check{Needs: "evidence"}, &Env{})
		tt.run(p)
		if r := p.Result(); r.Outcome != tt.want || r.Lacking != tt.lacking {
			t.Errorf("%s: got %s, lacking %t; want %s, %t", tt.name, r.Outcome, r.Lacking, tt.want, tt.lacking)
		}
	}
}

func TestResultIsTheSameForAnyBatchSize(t *testing.T) {
	run := func(size int) Result {
		p := NewPass(Check{ID: "c"}, &Env{Keep: 100})
		for start := 0; start < 1000; start += size {
			fork := p.Fork()
			for i := start; i < min(start+size, 1000); i++ {
				fork.Examined(1)
				fork.Failf(Place{Subject: strconv.Itoa(i), Line: i + 1, Kind: "kind " + strconv.Itoa(i/999)}, "fault")
			}
			p.Merge(fork)
		}
		return p.Result()
	}
	whole := run(1000)
	if whole.Count != 1000 || len(whole.Findings) != 100 || whole.Kinds[0].Count != 999 || whole.Kinds[1].First.Line != 1000 {
		t.Fatalf("got %d findings, %d kept, kinds %+v", whole.Count, len(whole.Findings), whole.Kinds)
	}
	for _, size := range []int{1, 7, 300} {
		if !reflect.DeepEqual(run(size), whole) {
			t.Errorf("batches of %d give another result", size)
		}
	}
}

func TestNamesAreFilteredAndFingerprintsAreNot(t *testing.T) {
	find := func(show func(string) string, at Place) Finding {
		p := NewPass(Check{ID: "c"}, &Env{Show: show})
		p.Failf(at, "%s links to %s", "ours", Name("theirs"))
		return p.Result().Findings[0]
	}
	plain, filtered := find(nil, Place{Subject: "id", Path: "a", Line: 1}), find(strings.ToUpper, Place{Subject: "id", Path: "b", Line: 2})
	if filtered.Subject != "ID" || filtered.Path != "B" || filtered.Message != "ours links to THEIRS" {
		t.Errorf("got %+v", filtered)
	}
	if plain.Fingerprint != filtered.Fingerprint || plain.Fingerprint == find(nil, Place{Subject: "i", Kind: "d"}).Fingerprint {
		t.Error("a fingerprint must depend on subject and kind, and on neither place nor filter")
	}
}

func TestTooManyFindingsStopTheAudit(t *testing.T) {
	var stopped error
	p := NewPass(Check{ID: "c"}, &Env{Keep: 1, Stop: func(err error) { stopped = err }})
	p.result.Failures = make(Fingerprints, maxFindings-1, maxFindings+1)
	fork := p.Fork()
	fork.Failf(Place{}, "one more")
	if p.Merge(fork); stopped != nil {
		t.Errorf("at the limit: %v", stopped)
	}
	if p.Merge(fork); stopped == nil {
		t.Error("past the limit the audit goes on")
	}
}
