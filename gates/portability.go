package gates

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/portability"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var portabilityGate = Gate{
	Name:   "portability",
	Title:  "An export survives import",
	Checks: append([]checks.Check{portability.Loss.Check}, probePortabilityChecks...),
	start:  startPortability,
}

func startPortability(r *run) (func() error, error) {
	reexports, err := r.configured("reexport", r.config.Portability.Reexport...)
	if err != nil || len(reexports) == 0 || len(r.exports) == 0 {
		return nil, err
	}
	pass := r.pass(portability.Loss.Check)
	for _, original := range r.exports {
		if original.OnDisk != "" && original.OnDisk == reexports[0].OnDisk {
			pass.Lacks("portability.reexport names the export itself; import it into a fresh instance and export that")
			return nil, nil
		}
	}
	trip := portability.RoundTrip{Original: new(portability.Listing), Copy: new(portability.Listing)}
	r.observe(trip.Original.Observer())
	return func() error {
		summary, err := r.reader.Read(r.ctx, reexports, trip.Copy.Observer(), r.malformedObserver())
		if err != nil {
			return err
		}
		portability.Loss.Run(pass, trip)
		for _, s := range []*export.Summary{r.summary, summary} {
			if s.CutOff != "" {
				pass.Limitf("one side of the round trip looks cut off: %s", s.CutOff)
			}
		}
		return nil
	}, nil
}
