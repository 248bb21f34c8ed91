package report

import (
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/gates"
)

// Total counts the findings of the checks of one criticality. Each finding is in exactly one.
type Total struct {
	Criticality checks.Criticality `json:"criticality"`
	Failures    int                `json:"failures"`
	Flags       int                `json:"flags"`
}

// totals is empty unless the edition asks for them.
func totals(a *gates.Audit) []Total {
	if !a.Standard.Rules.CountsByWeight {
		return nil
	}
	all := []Total{{Criticality: checks.Critical}, {Criticality: checks.Important}, {Criticality: checks.Recommended}}
	for _, result := range a.Results {
		weight := describe(result).Criticality
		i := slices.IndexFunc(all, func(t Total) bool { return t.Criticality == weight })
		if i < 0 { // a program's own check may have another
			i, all = len(all), append(all, Total{Criticality: weight})
		}
		all[i].Failures += len(result.Failures)
		all[i].Flags += len(result.Flags)
	}
	return all
}

// totalsLine is how every format but JSON shows the totals.
func (r *Report) totalsLine() string {
	var parts []string
	for _, t := range r.Results.Totals {
		parts = append(parts, fmt.Sprintf("%s %s and %s", t.Criticality, plural(t.Failures, "failure"), plural(t.Flags, "flag")))
	}
	return when(len(parts) > 0, "findings by criticality: "+join("; ", parts...))
}
