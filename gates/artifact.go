package gates

import (
	artifactchecks "github.com/wayaudit/wayaudit/checks/artifact"
	"github.com/wayaudit/wayaudit/internal/evidence/artifact"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var artifactGate = Gate{
	Name:   "artifact",
	Title:  "The agent reads an artifact without help from memory",
	Checks: describe(artifactchecks.Rules),
	start:  startArtifact,
}

func startArtifact(r *run) (func() error, error) {
	declared := r.config.Artifact
	sources, err := r.configured("artifact", declared.File, declared.Reply)
	if err != nil || len(sources) < 2 {
		return nil, err
	}
	given, err := artifact.Read(sources[0], declared.Type)
	if err != nil {
		return nil, err
	}
	reply, err := artifact.Read(sources[1], "text")
	if err != nil {
		return nil, err
	}
	experiment := artifactchecks.NewExperiment(declared, r.configPath, given, reply)
	r.observe(func() export.Visitor { return export.Visitor{Record: experiment.Remember} })
	return func() error {
		judge(r, artifactchecks.Rules, experiment)
		return nil
	}, nil
}
