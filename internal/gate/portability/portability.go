// Package portability is the gate on what an export loses when it is imported again.
package portability

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/checks/portability"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate compares an export with its re-export, from files or from a probe.
var Gate = gate.Gate{
	Name:   "portability",
	Title:  "Export and import",
	Checks: append([]checks.Check{portability.Loss.Check}, gate.Describe(behavior.Portability)...),
	Reads:  []inputs.Kind{inputs.Probes},
	Start:  start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	work.Probes = func(probes behavior.Probes) {
		gate.Judge(a, probes, behavior.Portability...)
		gate.JudgeBesideFiles(a, probes, len(in.Config.Portability.Reexport) > 0, behavior.RoundTrip)
	}
	reexports, err := in.Configured("reexport", in.Config.Portability.Reexport...)
	if err != nil || len(reexports) == 0 || len(in.Exports) == 0 {
		return work, err
	}
	pass := a.Pass(portability.Loss.Check)
	for _, original := range in.Exports {
		if original.OnDisk != "" && original.OnDisk == reexports[0].OnDisk {
			pass.Lacks("portability.reexport names the export itself; import it into a fresh instance and export that")
			return work, nil
		}
	}
	trip := portability.RoundTrip{Original: new(portability.Listing), Copy: new(portability.Listing)}
	work.Exports = []export.Observer{trip.Original.Observer()}
	work.Finish = func(seen gate.Seen) error {
		summary, err := gate.ReadExports(a, reexports, trip.Copy.Observer())
		if err != nil {
			return err
		}
		gate.Judge(a, trip, portability.Loss)
		for _, s := range []*export.Summary{seen.Named, summary} {
			if s.CutOff != "" {
				pass.Limitf("one side of the round trip looks cut off: %s", s.CutOff)
			}
		}
		return nil
	}
	return work, nil
}
