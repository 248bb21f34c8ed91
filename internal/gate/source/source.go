// Package source is the gate on what the system's own code does with memories.
package source

import (
	"slices"

	rules "github.com/wayaudit/wayaudit/checks/source"
	"github.com/wayaudit/wayaudit/internal/evidence/source"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Gate reads all the code, which is too much for a hook.
var Gate = gate.Gate{
	Name:      "source",
	Title:     "How the source code deletes, searches and logs",
	Checks:    gate.Describe(rules.Rules),
	Uncapped:  true,
	SkipsHook: true,
	Start:     start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	if in.Tree == nil {
		return work, nil
	}
	repo, err := in.Repo()
	if err != nil {
		return work, err
	}
	names := slices.DeleteFunc(slices.Clone(repo.Files), func(name string) bool { return tree.MatchesAny(in.Config.Exclude, name) })
	facts, err := source.Scan(a.Context(), names, repo.Read)
	if err == nil {
		gate.Judge(a, facts, rules.Rules...)
	}
	return work, err
}
