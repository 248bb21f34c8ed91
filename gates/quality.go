package gates

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks/quality"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
)

var qualityGate = Gate{
	Name:   "quality",
	Title:  "Benchmark runs meet the thresholds",
	Needs:  "a benchmark run (--results)",
	Checks: slices.Concat(describe(quality.Scores), describe(quality.Comparability), probeQualityChecks),
	start:  startQuality,
}

func startQuality(r *run) (func() error, error) {
	panels := map[int]evidence.Source{}
	for i, entry := range r.config.Quality.Runs {
		sources, err := r.configured("panel", entry.Panel)
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			panels[i] = source
		}
	}
	return func() error {
		series := quality.Series{Quality: r.config.Quality, Panels: map[int]string{}, Config: r.configPath}
		for i := range series.Runs {
			if source, ok := panels[i]; ok {
				var err error
				if series.Panels[i], err = panelDigest(source); err != nil {
					return err
				}
			}
		}
		judge(r, quality.Comparability, series)
		if len(r.results) == 0 {
			return nil
		}
		runs, err := results.Read(r.results)
		if err == nil {
			judge(r, quality.Scores, runs)
		}
		return err
	}, nil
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
