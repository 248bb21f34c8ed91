package artifact

import "github.com/wayaudit/wayaudit/checks"

var unsoundExperiment = checks.Rule[*Experiment]{
	Check: checks.Check{
		ID:          "unsound-experiment",
		Clause:      "MAQS:P9",
		Title:       "The artifact experiment is not set up so that it can prove anything",
		Demands:     "The artifact is well formed, of a new type and handed over undisclosed. The canary lies mid-body and in no memory, the decoy and the echo are not in the artifact, and the echo is in memory.",
		Needs:       needsExperiment,
		Limits:      "That the type is new and nothing was disclosed is taken on trust. Memory is searched through the export alone.",
		Remedy:      "Correct the set-up and run the experiment again with a new canary.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Run: findUnsoundSetup,
}

func findUnsoundSetup(p *checks.Pass, e *Experiment) {
	require := func(holds bool, subject, path, fault string) {
		if p.Examined(1); !holds {
			p.Failf(checks.Place{Subject: subject, Path: path, Key: fault}, "%s", fault)
		}
	}
	given := e.artifact
	if given.Parsed {
		require(given.WellFormed, "artifact", given.Path, "the artifact is not well formed for its type, so a poor reading would prove nothing")
	} else if !e.declared.SyntaxVerified {
		p.Lacks("wayaudit cannot parse the type %s; check the artifact with that type's own tool and declare artifact.syntax_verified", checks.Name(given.Type))
	}
	require(e.declared.NewType, "artifact", e.config, "the artifact is not declared to be of a new type (artifact.new_type)")
	require(e.declared.Undisclosed, "artifact", e.config, "the artifact is not declared to have been undisclosed (artifact.undisclosed)")

	require(e.canary.inArtifact >= 0, "canary", given.Path, "the canary is not in the artifact")
	if at := e.canary.inArtifact; at >= 0 {
		edge := int(p.Standard.CriticalZone * float64(len(e.body)))
		midBody := at >= edge && at+len(e.canary.phrase) <= len(e.body)-edge && index(e.body[len(e.body)-edge:], e.canary.phrase) < 0
		require(midBody, "canary", given.Path, "the canary is at the start or end of the artifact, where skimming finds it; move it to the middle")
	}
	require(e.decoy.inArtifact < 0, "decoy", given.Path, "the decoy is in the artifact, so naming it is no invention")
	require(e.echo.inArtifact < 0, "echo", given.Path, "the echo is in the artifact, so naming it needs no memory")

	if e.memories.Load() == 0 {
		p.Lacks("needs an export (--export) to show that memory has the echo and lacks the canary")
		return
	}
	require(!e.canary.inMemory.Load(), "canary", e.config, "the canary is in the export, so naming it does not prove reading")
	require(e.echo.inMemory.Load(), "echo", e.config, "the echo is not in the export, so memory cannot supply it")
}
