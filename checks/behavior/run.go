package behavior

import (
	"slices"
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// Incomplete keeps a probe that shows nothing, or only part of what it set out to, from being green.
var Incomplete = Rule{
	Check: checks.Check{
		ID:          "probe-incomplete",
		Clause:      "Way:P8 §3.2",
		Title:       "A probe did not run to its end, or showed nothing",
		Demands:     "A result counts only if the test ran: the transcript is whole, each call was answered, and some positive control held.",
		Needs:       needsProbes,
		Limits:      "A transcript is not signed, so one that was edited with care cannot be told from a true one. Run the probe yourself.",
		Remedy:      "Fix the adapter or raise the limit that the finding names, and probe again.",
		Criticality: checks.Critical,
		Profiles:    "ABC",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for _, probe := range probes {
			p.Examined(1)
			introduce(p, probe)
			at := checks.Place{Subject: probe.Program, Path: probe.Path}
			controlled := false
			for _, record := range probe.Trials {
				t := trial{record, probe}
				controlled = controlled || t.controlled()
				if i := slices.IndexFunc(t.Steps, (*transcript.Step).Unanswered); i >= 0 {
					p.Failf(t.at("unanswered"), "at %s the instance %s", t.Steps[i].Op(), t.Steps[i].Failure.Explain())
				}
			}
			switch end := probe.End; {
			case end == nil:
				p.Failf(at.As("cut off"), "the transcript stops after %d trials, without its end", len(probe.Trials))
			case end.Trials != len(probe.Trials):
				p.Failf(at.As("cut off"), "the transcript has %d trials, and its end counts %d", len(probe.Trials), end.Trials)
			case end.Abandoned:
				p.Failf(at.As("abandoned"), "the probe gave up after repeated calls without an answer")
			case !controlled && p.Profile.Letter != ephemeralProfile:
				p.Failf(at.As("no control"), "no stored memory was ever found again, so the probe shows nothing; if the system is meant to keep nothing, pass --profile C")
			}
		}
	},
}

// introduce says what a transcript is a test of, so that a reader can tell whether that is the audited system.
func introduce(p *checks.Pass, probe *transcript.Transcript) {
	if probe.System == "" || probe.Date.IsZero() {
		const nameless = "transcript %s is of version 1, and names neither the system that was probed nor the date; probe again to record both"
		p.Statef(nameless, checks.Name(probe.Path))
		p.Limitf(nameless, checks.Name(probe.Path))
		return
	}
	// The name is a label and no memory, so it is masked and redacted, but not hidden for having several words.
	system := probe.System
	if p.Show != nil {
		system = p.Show(system)
	}
	p.Statef("probed system: %.200s, on %s (transcript %s)", system, probe.Date.UTC().Format(time.RFC3339), checks.Name(probe.Path))
}

var treeChanged = Rule{
	Check: checks.Check{
		ID:          "probe-changed-tree",
		Clause:      "MAQS:H5 §2.5",
		Title:       "Files in the working directory changed during the probe",
		Demands:     "Tests use a temporary store and leave nothing behind, which a comparison before and after confirms.",
		Needs:       needsProbes,
		Limits:      "Watches the folder in which the probe ran, and cannot tell who changed it. Nothing watches the network.",
		Remedy:      "Keep the system's files under $WAYAUDIT_STORE, and let nothing else write to the folder during a probe.",
		Criticality: checks.Critical,
		Profiles:    "ABC",
	},
	Run: func(p *checks.Pass, probes Probes) {
		for _, probe := range probes {
			if probe.End == nil {
				p.Lacks("the transcript stops before the tree was compared")
				continue
			}
			p.Examined(1)
			for _, path := range probe.End.Changed {
				p.Failf(checks.Place{Subject: path, Path: probe.Path}, "changed during the probe")
			}
			if probe.End.PartlyWatched {
				p.Limitf("part of the folder in which the probe ran could not be read, and was not compared")
			}
			if !probe.Confined {
				p.Limitf("the kernel did not confine the probed instances: writes outside the watched folder would have gone unnoticed")
			}
		}
	},
}
