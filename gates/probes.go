package gates

type transcripts struct{}

// feedFromProbes adds what the probe transcripts show to the checks of a gate.
func (r *run) feedFromProbes(string) error { return nil }
