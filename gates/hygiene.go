package gates

import (
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/checks/scripts"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
)

var hygieneGate = Gate{
	Name:   "hygiene",
	Title:  "No dead checks, no silent drift",
	Checks: append(describe(scripts.Rules), baselineChecks...),
	start:  startHygiene,
}

func startHygiene(r *run) (func() error, error) {
	if r.tree != nil {
		facts, err := r.traceScripts()
		if err != nil {
			return nil, err
		}
		judge(r, scripts.Rules, facts)
	}
	return startBaseline(r)
}

// repo returns the audited tree as the reader of its code sees it.
func (r *run) repo() (wiring.Repo, error) {
	files, err := r.tree.Files()
	return wiring.Repo{FS: r.tree.FS, Files: files}, err
}

func (r *run) traceScripts() (scripts.Facts, error) {
	facts, section := scripts.Facts{Config: r.configPath}, r.config.Scripts
	repo, err := r.repo()
	if err != nil {
		return facts, err
	}
	for _, script := range slices.Sorted(maps.Keys(section.Standalone)) {
		facts.Standalone = append(facts.Standalone, wiring.Standalone{Script: script, Document: section.Standalone[script], Path: r.configPath})
	}
	upstream, err := repo.UpstreamStandalone()
	if err != nil {
		return facts, err
	}
	facts.Standalone = append(facts.Standalone, upstream...)
	scope := wiring.Scope{Include: section.Include, Exclude: slices.Concat(r.config.Exclude, section.Exclude), EntryPoints: section.EntryPoints}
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
	facts.Graph, err = repo.Trace(r.ctx, scope)
	return facts, err
}
