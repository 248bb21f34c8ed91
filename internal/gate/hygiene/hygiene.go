// Package hygiene is the gate on dead verification scripts and on drift from the baseline.
package hygiene

import (
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/checks/baseline"
	"github.com/wayaudit/wayaudit/checks/scripts"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate finishes late, since a baseline counter may follow another gate's metric.
var Gate = gate.Gate{
	Name:   "hygiene",
	Title:  "Verification scripts and the baseline",
	Checks: append(gate.Describe(scripts.Rules), gate.Describe(baseline.Rules)...),
	Reads:  []inputs.Kind{inputs.Baseline},
	// The tests that never run are counted by folder, which takes all of them.
	Uncapped: true,
	Stage:    gate.AfterMetrics,
	Start:    start,
}

// run is the gate's view of one audit.
type run struct {
	gate.Audit
	in *inputs.Set
}

func start(a gate.Audit) (gate.Work, error) {
	r := &run{a, a.Inputs()}
	if r.in.Tree != nil {
		facts, err := r.traceScripts()
		if err != nil {
			return gate.Work{}, err
		}
		gate.Judge(r, facts, scripts.Rules...)
	}
	return r.startBaseline()
}

func (r *run) traceScripts() (scripts.Facts, error) {
	facts, section := scripts.Facts{Config: r.in.ConfigPath}, r.in.Config.Scripts
	repo, err := r.in.Repo()
	if err != nil {
		return facts, err
	}
	for _, script := range slices.Sorted(maps.Keys(section.Standalone)) {
		facts.Standalone = append(facts.Standalone, wiring.Standalone{Script: script, Document: section.Standalone[script], Path: r.in.ConfigPath})
	}
	upstream, err := repo.UpstreamStandalone()
	if err != nil {
		return facts, err
	}
	facts.Standalone = append(facts.Standalone, upstream...)
	scope := wiring.Scope{Include: section.Include, Exclude: slices.Concat(r.in.Config.Exclude, section.Exclude), EntryPoints: section.EntryPoints}
	if len(upstream) > 0 && len(scope.Include) == 0 {
		scope.Include = []string{wiring.UpstreamScripts}
	}
	for i := range facts.Standalone {
		entry := &facts.Standalone[i]
		if err := repo.Inspect(entry); err != nil {
			return facts, err
		}
		if entry.Documented() {
			scope.Standalone = append(scope.Standalone, entry.Script)
		}
	}
	// What can only be flagged is not worth a hook's time, nor an error where it cannot be followed.
	if !r.in.Options.Staged {
		facts.Tests = repo.Tests(r.Context(), scope)
		if facts.Graph, err = repo.Trace(r.Context(), scope); err == nil {
			return facts, nil
		}
	}
	scope.ChecksOnly = true
	facts.Graph, err = repo.Trace(r.Context(), scope)
	return facts, err
}
