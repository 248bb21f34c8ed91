// Package quality is the gate on benchmark runs.
package quality

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/checks/quality"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate scores the runs, and asks whether the config's comparisons of them hold.
var Gate = gate.Gate{
	Name:   "quality",
	Title:  "Benchmark scores",
	Needs:  "a benchmark run (--results)",
	Checks: slices.Concat(gate.Describe(quality.Scores), gate.Describe(quality.Comparability), gate.Describe(behavior.Quality)),
	Reads:  []inputs.Kind{inputs.Results, inputs.Probes},
	Start:  start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	series := quality.Series{Quality: in.Config.Quality, Panels: map[int]string{}, Config: in.ConfigPath}
	for i, run := range series.Runs {
		panel, err := in.Configured("panel", run.Panel)
		if err == nil && len(panel) > 0 {
			series.Panels[i], err = panelDigest(panel[0])
		}
		if err != nil {
			return work, err
		}
	}
	gate.Judge(a, series, quality.Comparability...)
	work.Probes = func(probes behavior.Probes) { gate.Judge(a, probes, behavior.Quality...) }
	if len(in.Results) == 0 {
		return work, nil
	}
	runs, err := results.Read(in.Results)
	if err == nil {
		gate.Judge(a, runs, quality.Scores...)
	}
	return work, err
}

// panelDigest stands for all the outputs of a control panel, in the order of their names.
func panelDigest(panel evidence.Source) (string, error) {
	files, err := panel.Files()
	if err != nil {
		return "", err
	}
	digests := make([]string, len(files))
	for i, file := range files {
		if digests[i], err = file.Digest(); err != nil {
			return "", err
		}
	}
	ofNothing := fmt.Sprintf("%x", sha256.Sum256(nil))
	if !slices.ContainsFunc(digests, func(digest string) bool { return !strings.HasSuffix(digest, ofNothing) }) {
		return "", fmt.Errorf("control panel %s is empty, and would match any other empty one; put its outputs there", panel.Path)
	}
	return fmt.Sprint(digests), nil
}
