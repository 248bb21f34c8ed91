package gates

import "github.com/wayaudit/wayaudit/checks"

// The checks that probe transcripts add to other gates.
var probePortabilityChecks, probeQualityChecks []checks.Check

type transcripts struct{}

// feedFromProbes adds what the probe transcripts show to the checks of a gate.
func (r *run) feedFromProbes(string) error { return nil }
