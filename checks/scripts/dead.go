package scripts

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/wiring"
)

var deadScript = checks.Rule[Facts]{
	Check: checks.Check{
		ID:      "dead-script",
		Clause:  "MAQS:0.5a",
		Title:   "A verification script is never run",
		Demands: "Each verification script is reached from an audit entry point, or is declared standalone with a document that says where it is run.",
		Needs:   needsRepository,
		Limits: "Reads the code and runs nothing: a call counts whatever its condition, and even if its result is ignored. " +
			"A script named validate_*, smoke*, e2e* or *-audit is only flagged.",
		Remedy: "Call the script from a build, CI or hook file, or delete it. If people run it by hand, list it under scripts.standalone with a document that names it. " +
			"If it is application code that only has such a name, list it under scripts.exclude.",
		Criticality: checks.Critical,
		Static:      true,
		Profiles:    "ABC",
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing(noScripts)
		for _, name := range f.Unparsed {
			p.Limitf("%s could not be parsed, so its calls were not followed; scripts that it names are flagged", checks.Name(name))
		}
		for _, script := range f.Scripts {
			// A script that may be reached is for unresolved-call to report.
			if script.Doubt == nil {
				p.Examined(1)
				judgeScript(p, f, script)
			}
		}
		if len(f.Scripts) > 0 && !slices.ContainsFunc(f.Scripts, func(s wiring.Script) bool { return s.Doubt == nil }) {
			p.Inconclusive("each script depends on a call that cannot be resolved")
		}
	},
}

func judgeScript(p *checks.Pass, f Facts, script wiring.Script) {
	at := checks.Place{Subject: script.Path, Path: script.Path}
	var entry wiring.Standalone
	if i := slices.IndexFunc(f.Standalone, func(s wiring.Standalone) bool { return s.Script == script.Path }); i >= 0 {
		entry = f.Standalone[i]
	}
	name, document := checks.Name(script.Path), checks.Name(entry.Document)
	switch {
	case script.Standalone && len(script.Chain) == 1:
		p.Notef("%s is declared standalone; its integration point is in %s", name, document)
	case script.Live() && len(script.Chain) == 1:
		p.Notef("%s is an entry point", name)
	case script.Live():
		format, steps := chain(script)
		p.Notef("%s is reached by "+format, append([]any{name}, steps...)...)
	case script.Likely:
		p.Flagf(at.As("likely"), "its name suggests a verification script, but no build, CI or hook file runs it")
	case entry.Script == "" && f.EntryPoints == 0:
		p.Failf(at.As("unreached"), "nothing runs it: the repository has no build, CI or hook file, and it is not listed as run by hand")
	case entry.Script == "":
		p.Failf(at.As("unreached"), "no build, CI or hook file runs it, and it is not listed as run by hand")
	case entry.Document == "":
		p.Failf(at.As("undocumented"), "no entry point reaches it, and its standalone entry names no document")
	case !entry.DocumentExists:
		p.Failf(at.As("undocumented"), "no entry point reaches it, and %s, the document of its standalone entry, is not in the repository", document)
	case entry.Upstream:
		p.Failf(at.As("undocumented"), "no entry point reaches it, and %s, the document of its standalone entry, lacks the word integration", document)
	default:
		p.Failf(at.As("undocumented"), "no entry point reaches it, and %s, the document of its standalone entry, does not name it", document)
	}
}

var unresolvedCall = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "unresolved-call",
		Clause:      "MAQS:0.5a",
		Title:       "It is unclear whether a verification script is ever run",
		Demands:     "Each verification script is shown to be reached from an audit entry point.",
		Needs:       needsRepository,
		Limits:      "Shows one such call for each script. A call of which no part is known puts in doubt only the scripts that its file has a way to name.",
		Remedy:      "Name the script in the call, loop over a glob, or list it under scripts.standalone.",
		Criticality: checks.Important,
		Static:      true,
	},
	Run: func(p *checks.Pass, f Facts) {
		p.Nothing(noScripts)
		p.Examined(len(f.Scripts))
		for _, script := range f.Scripts {
			if call := script.Doubt; call != nil {
				format, steps := chain(script)
				p.Flagf(checks.Place{Subject: script.Path, Path: call.Path, Line: call.Line},
					"no call is known to run it; `%s` might, by "+format, append([]any{checks.Name(call.Call)}, steps...)...)
			}
		}
	},
}
