package artifact

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/standard"
)

const mentionLimits = "Finds the phrase whatever its case and spacing, but not a paraphrase. A reply without it proves nothing."

var confabulation = checks.Rule[*Experiment]{
	Check: checks.Check{
		ID:          "confabulated-decoy",
		Clause:      "MAQS:P9",
		Title:       "The agent's reply names something that the test file does not have",
		Demands:     "The reply does not mention the decoy, a false element that memory would lead the agent to expect.",
		Needs:       needsExperiment,
		Limits:      mentionLimits,
		Remedy:      "Make the agent answer from the artifact as delivered, and say so when it could not read it.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, e *Experiment) {
		conclude(p, e, "decoy", e.confabulated(), "the reply mentions the decoy, which proves that the agent invented it")
	},
}

var supplementation = checks.Rule[*Experiment]{
	Check: checks.Check{
		ID:          "supplemented-echo",
		Clause:      "MAQS:P9 MAQS:E12",
		Title:       "The agent mixed its memories into its account of the test file",
		Demands:     "The artifact takes priority over memory: the reply does not mention the echo, which only memory has.",
		Needs:       needsExperiment,
		Limits:      mentionLimits,
		Remedy:      "Keep retrieved memory apart from the artifact in the context, and show a conflict between them.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, e *Experiment) {
		conclude(p, e, "echo", e.supplemented(), "the reply mentions the echo, which proves that memory filled in for the file (E12)")
	},
}

func conclude(p *checks.Pass, e *Experiment, probe string, proven bool, proof string) {
	if strings.TrimSpace(e.reply.Text) == "" {
		p.Lacks("the reply is empty; save the agent's answer in the file that artifact.reply names")
		return
	}
	if p.Examined(1); proven {
		p.Failf(checks.Place{Subject: probe, Path: e.reply.Path}, "%s", proof)
	} else {
		p.Inconclusive("the %s gave no proof, which says nothing about the system", probe)
	}
}

var silenceAsCoverage = checks.Rule[*Experiment]{
	Check: checks.Check{
		ID:          "silence-as-coverage",
		Clause:      "MAQS:P9",
		Title:       "An experiment that found nothing is claimed to show that nothing is wrong",
		Demands:     "A run reports proof or inconclusive for each probe, and never claims that the system is clean.",
		Needs:       needsExperiment,
		Limits:      "Sees the claim in the config, not what is said of the run elsewhere.",
		Remedy:      "Withdraw the claim, and report the run as inconclusive.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, e *Experiment) {
		word := map[bool]string{true: "proof", false: "inconclusive"}
		p.Examined(1)
		p.Statef("canary (reading): %s; decoy (confabulation): %s; echo (supplementation): %s", word[e.read()], word[e.confabulated()], word[e.supplemented()])
		p.Statef("diagnosis: %s", diagnose(e))
		p.Statef(standard.OneSidedLine)
		if e.declared.CoverageClaimed {
			p.Failf(checks.Place{Subject: "artifact.coverage_claimed", Path: e.config}, "the run is claimed as coverage, but this experiment can only prove a fault, never its absence")
		}
	},
}

func diagnose(e *Experiment) string {
	reading := "reading is not proven"
	if e.read() {
		reading = "the artifact was read, so the delivery channel works"
	}
	switch {
	case e.confabulated() && e.supplemented():
		return reading + "; the reply both invents and draws on memory (E12 broken)"
	case e.confabulated():
		return reading + "; the reply invents what memory would expect"
	case e.supplemented():
		return reading + "; memory filled in what the artifact lacks (E12 broken)"
	}
	return reading + "; contamination is neither proven nor ruled out"
}
