// Package artifact is the gate on the standard's experiment on reading an artifact (P9).
package artifact

import (
	artifactchecks "github.com/wayaudit/wayaudit/checks/artifact"
	"github.com/wayaudit/wayaudit/internal/evidence/artifact"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// Gate holds the agent's reply against the artifact and against its memories.
var Gate = gate.Gate{
	Name:   "artifact",
	Title:  "The agent's reading of a test file",
	Checks: gate.Describe(artifactchecks.Rules),
	Start:  start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	declared := in.Config.Artifact
	sources, err := in.Configured("artifact", declared.File, declared.Reply)
	if err != nil || len(sources) < 2 {
		return work, err
	}
	given, err := artifact.Read(sources[0], declared.Type)
	if err != nil {
		return work, err
	}
	reply, err := artifact.Read(sources[1], "text")
	if err != nil {
		return work, err
	}
	experiment := artifactchecks.NewExperiment(declared, in.ConfigPath, given, reply)
	work.Exports = []export.Observer{func() export.Visitor { return export.Visitor{Record: experiment.Remember} }}
	work.Finish = func(gate.Seen) error {
		gate.Judge(a, experiment, artifactchecks.Rules...)
		return nil
	}
	return work, nil
}
