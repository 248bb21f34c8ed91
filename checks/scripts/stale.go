package scripts

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
)

var staleEntry = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "stale-script-entry",
		Clause:      "MAQS:0.5a",
		Title:       "An entry of the standalone list, or a glob of the config, no longer applies",
		Demands:     "The declared-standalone list is closed: it holds the scripts that no entry point runs, and nothing else.",
		Needs:       needsRepository,
		Limits:      "Cannot tell whether anyone follows the document.",
		Remedy:      "Remove the entry, or correct its path.",
		Criticality: checks.Recommended,
		Static:      true,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing("no script is declared standalone")
		for _, glob := range f.Unmatched {
			p.Flagf(checks.Place{Subject: glob, Path: f.Config, Kind: "unmatched"}, "this glob of the scripts section selects no file")
		}
		for _, entry := range f.Standalone {
			p.Examined(1)
			at := checks.Place{Subject: entry.Script, Path: entry.Path, Line: entry.Line}
			switch i := slices.IndexFunc(f.Scripts, func(s wiring.Script) bool { return s.Path == entry.Script }); {
			case !entry.ScriptExists:
				p.Flagf(at.As("gone"), "declared standalone, but the repository has no such file")
			case i < 0:
				p.Flagf(at.As("not-a-script"), "declared standalone, but it is not among the verification scripts")
			case f.Scripts[i].Live() && !f.Scripts[i].Standalone:
				p.Flagf(at.As("reached"), "declared standalone, but %s reaches it", checks.Name(f.Scripts[i].Chain[0].Path))
			}
		}
	},
}
