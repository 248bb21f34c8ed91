package baseline

import (
	"github.com/wayaudit/wayaudit/baselines"
	"github.com/wayaudit/wayaudit/checks"
)

var drift = checks.Rule[Facts]{Check: checks.Check{
	ID:          "baseline-drift",
	Clause:      clause,
	Title:       "A count differs from the baseline by more than the tolerance",
	Demands:     "Drift from the baseline past the declared tolerance is shown, and stays shown until it is explained. It does not block.",
	Needs:       needs,
	Limits:      "Dates a drift only for counters of files in git. A counter of the export or of a metric needs that evidence in the same run.",
	Remedy:      "Find out why the count moved. If that is as it should be, run `wayaudit baseline record --reason TEXT`.",
	Criticality: checks.Important,
}, Run: findDrift}

func findDrift(p *checks.Pass, f Facts) {
	for _, now := range f.Readings {
		was, recorded := f.Current.Counter(now.Name)
		if !recorded || now.Undefined {
			continue
		}
		if now.Lacks != "" {
			p.Lacks("counter %s was not compared: %s", checks.Name(now.Name), now.Lacks)
			p.Limitf("baseline counter %s was not compared: %s", checks.Name(now.Name), now.Lacks)
			continue
		}
		p.Examined(1)
		if tolerance := f.Current.ToleranceOr(p.Standard.BaselineTolerance); baselines.Exceeds(was.Value, now.Value, tolerance) {
			p.Flagf(f.at(now.Name), "recorded %.10g, now %.10g: a drift of %+.1f%% against a tolerance of ±%.4g%%; %s",
				was.Value, now.Value, 100*baselines.Drift(was.Value, now.Value), 100*tolerance, now.Since)
		}
	}
}
