package main

import (
	"os/exec"
	"strings"
	"testing"
)

// edition04 audits by 0.4, with the further files that it asks of Profile B.
var edition04 = both(
	with("--standard", "0.4"),
	func(e *example) { e.write("before.jsonl", e.read(memories)) },
	add(configFile, "before: before.jsonl", "derived: {index: store/rows.jsonl}", "mapping: {id: id, content: text, vector: vector}",
		"controls: [{script: tools/check_export.py, fault: A record has no id., test: test_history_is_purged}]"),
	recordsSetting("operators: op_1"),
	swap(configFile, "\nlogging:\n", "\nlogging:\n  critical_loggers: store\n"),
)

var derivedMutations = []mutation{
	fails("stale-vector", edition04, says("Prefers cups and ounces in recipes.")),
	flags("reused-vector", edition04, record("0.61,0.52,0.43,0.35,0.04,0.03,0.02,0.07", "0.58,-0.49,0.47,-0.39,0.06,0.02,-0.05,0.03")),
	fails("index-mismatch", edition04, drop(storeRows, `"mem_001"`)),
	flags("stale-summary", edition04, record("Sowed broad beans and garlic on Saturday.", "Sowed peas on Sunday.")),
	fails("derived-from-degraded", edition04, record(`"id":"mem_004"`, `"id":"mem_004","degraded":"timeout"`)),
	fails("unmarked-degraded-record", edition04, add(serviceLog, `{"timestamp":"2026-11-02T12:00:00Z","event":"extraction_degraded","record_id":"mem_001"}`)),
}

// The mutations that start from edition04 rest on this.
func TestExampleConformsToEdition04OnlyWithItsFurtherEvidence(t *testing.T) {
	t.Parallel()
	if a := newExample(t, "B", edition04, probedLater()).audit("--strict"); a.code != green || !strings.HasPrefix(a.report.Conformance, "Conforms") {
		t.Errorf("exit code %d: %v %s", a.code, a.report.RedBecause, a.stderr)
	}
	if a := newExample(t, "B").audit("--standard", "0.4"); a.code != red || strings.HasPrefix(a.report.Conformance, "Conforms") {
		t.Errorf("on the evidence for 0.3 the exit code is %d: %s", a.code, a.report.Conformance)
	}
}

// probedLater adds a transcript of the scenarios of 0.4, played against a server with these faults.
func probedLater(faults ...string) step {
	return func(e *example) {
		cmd := exec.CommandContext(e.t.Context(), "wayaudit", append([]string{
			"probe", "--scenario", "update,write-paths", "--transcript", e.path("later.jsonl"), "--", "memserver",
		}, faults...)...)
		cmd.Dir = e.t.TempDir()
		if out, err := cmd.CombinedOutput(); err != nil {
			e.t.Fatalf("by 0.3 the probe is not green: %v\n%s", err, out)
		}
		swap(configFile, "probes: probes.jsonl", "probes: [probes.jsonl, later.jsonl]")(e)
	}
}
