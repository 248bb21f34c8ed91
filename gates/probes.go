package gates

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// The checks that probe transcripts add to other gates.
var (
	probePortabilityChecks = describe(behavior.Portability)
	probeQualityChecks     = describe(behavior.Quality)
)

type transcripts = behavior.Probes

// feedFromProbes adds what the probe transcripts show to the checks of a gate, which has finished with the files.
func (r *run) feedFromProbes(gate string) (err error) {
	// own are judged from transcripts alone; shared, from files too, if the audit has any.
	var own, shared []behavior.Rule
	var files int
	switch gate {
	case "behavior":
		own = behavior.Rules
	case "erasure":
		own, shared, files = []behavior.Rule{behavior.Extraction}, behavior.Deletion, len(r.stores)+len(r.before)+len(r.deleted)
	case "portability":
		own, shared, files = behavior.Portability, []behavior.Rule{behavior.RoundTrip}, len(r.config.Portability.Reexport)
	case "quality":
		own = behavior.Quality
	}
	if len(own) == 0 || len(r.probes) == 0 {
		return nil
	}
	if r.transcripts == nil {
		if r.transcripts, err = transcript.Read(r.probes); err != nil {
			return err
		}
		// Whichever gate reads a transcript, one that was cut off turns the verdict red.
		behavior.Incomplete.Run(r.pass(behavior.Incomplete.Check), r.transcripts)
	}
	judge(r, own, r.transcripts)
	for _, rule := range shared {
		pass := r.pass(rule.Check)
		// A probe shows a throwaway instance, so for a profile it cannot stand in for the system's own files.
		if fromFiles := pass.Result(); fromFiles.Lacking {
			pass.ProfileLacks("%s", fromFiles.Reason)
		}
		fork := pass.Fork()
		rule.Run(fork, r.transcripts)
		// What a probe could not try is no gap in a check that files can answer.
		if result := fork.Result(); files == 0 || result.Examined > 0 {
			pass.Merge(fork)
		} else if result.Outcome != checks.NotApplicable {
			pass.Notef("probe: %s", result.Reason)
		}
	}
	return nil
}
