package gate

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
)

// JudgeBesideFiles adds what probes show to checks that have already judged the
// system's own files, if hasFiles says that the audit has any.
func JudgeBesideFiles(a Audit, probes behavior.Probes, hasFiles bool, rules ...behavior.Rule) {
	for _, rule := range rules {
		pass := a.Pass(rule.Check)
		// A probe shows a throwaway instance, so for a profile it cannot stand in for the system's own files.
		if fromFiles := pass.Result(); fromFiles.Lacking {
			pass.ProfileLacks("%s", fromFiles.Reason)
		}
		fork := pass.Fork()
		rule.Run(fork, probes)
		// What a probe could not try is no gap in a check that files can answer.
		if result := fork.Result(); !hasFiles || result.Examined > 0 {
			pass.Merge(fork)
		} else if result.Outcome != checks.NotApplicable {
			pass.Notef("probe: %s", result.Reason)
		}
	}
}
