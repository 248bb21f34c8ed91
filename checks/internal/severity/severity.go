// Package severity holds the rule that all checks share: only a fact fails.
package severity

import "github.com/wayaudit/wayaudit/checks"

// FailIf returns Failed for what is a fact, and Flagged for what is in doubt.
func FailIf(fact bool) checks.Outcome {
	if fact {
		return checks.Failed
	}
	return checks.Flagged
}
