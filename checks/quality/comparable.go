package quality

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/config"
)

// Series is the declared order of runs and control panels.
type Series struct {
	config.Quality
	// Panels holds, for each entry of Runs that is a control panel, a digest of all its outputs.
	Panels map[int]string
	// Config is the file that declares the series.
	Config string
}

// Comparability are the checks of §3.6.
var Comparability = []checks.Rule[Series]{unrecordedStand, overclaimedComparison}

const needsSeries = "the runs with their stands and control panels (quality.runs in the config)"

var unrecordedStand = checks.Rule[Series]{
	Check: checks.Check{
		ID:          "unrecorded-stand",
		Clause:      "Way:P8 §3.6",
		Title:       "A benchmark run does not record its setup",
		Demands:     "Each run records its setup (the standard's stand checklist). It should also have a fixed seed, a separate history for each question, and the output of a fixed test question on a fresh store (the regime canary).",
		Needs:       needsSeries,
		Limits:      "Takes the declarations on trust.",
		Remedy:      "Record the missing values when the run starts.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Run: func(p *checks.Pass, s Series) {
		for _, run := range s.Runs {
			if run.Panel != "" {
				continue
			}
			p.Examined(1)
			at := checks.Place{Subject: run.Name, Path: s.Config}
			if blank := blankKeys(run.Stand); len(blank) > 0 {
				p.Failf(at.As("checklist"), "the stand checklist lacks %s", strings.Join(blank, ", "))
			}
			if run.Seed == nil {
				p.Flagf(at.As("seed"), "the run has no fixed seed, so its bytes cannot be reproduced")
			}
			if !run.Isolated {
				p.Flagf(at.As("isolation"), "the run's questions share a history, so one can answer another")
			}
			if run.Canary == "" || !run.CanaryFreshStore {
				p.Flagf(at.As("canary"), "the run has no regime canary taken on a fresh store")
			}
		}
	},
}

func blankKeys(s config.Stand) []string {
	var blank []string
	for _, field := range [][2]string{
		{"os", s.OS}, {"gpu", s.GPU}, {"driver", s.Driver}, {"inference_build", s.InferenceBuild},
		{"inference_flags", s.InferenceFlags}, {"model_md5", s.ModelMD5},
		{"runner_hashes", strings.Join(s.RunnerHashes, "")}, {"config_sha256", s.ConfigSHA256},
	} {
		if strings.TrimSpace(field[1]) == "" {
			blank = append(blank, field[0])
		}
	}
	return blank
}

var overclaimedComparison = checks.Rule[Series]{
	Check: checks.Check{
		ID:          "overclaimed-comparison",
		Clause:      "Way:P8 §3.6",
		Title:       "Two benchmark runs are compared more closely than their setups allow",
		Demands:     "Runs are compared question by question only if they share a setup (stand) and a period in which it behaved the same (window). They are compared byte by byte only if they also share a seed and isolate each question. Otherwise only their totals are compared.",
		Needs:       needsSeries,
		Limits:      "Sees only the comparisons that the config declares. A matching canary allows nothing.",
		Remedy:      "Claim no more than the finding allows, or repeat both runs on one stand between matching control panels.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Run: findOverclaims,
}

func findOverclaims(p *checks.Pass, s Series) {
	if len(s.Runs) == 0 {
		return
	}
	p.Nothing("the config declares no comparison of runs")
	windows := s.windows()
	if len(s.Comparisons) == 0 {
		previous := -1
		for i, run := range s.Runs {
			if run.Panel != "" {
				continue
			}
			if previous >= 0 {
				s.allowed(p, previous, i, windows)
			}
			previous = i
		}
	}
	for _, c := range s.Comparisons {
		p.Examined(1)
		allowed, why := s.allowed(p, s.Index(c.Runs[0]), s.Index(c.Runs[1]), windows)
		if slices.Index(config.Claims, c.Claim) > slices.Index(config.Claims, allowed) {
			at := checks.Place{Subject: c.Runs[0] + " vs " + c.Runs[1], Path: s.Config, Kind: c.Claim}
			p.Failf(at, "the comparison claims %s, but %s, which allows only %s", c.Claim, why, allowed)
		}
	}
}

// windows numbers each run's window from 1. A run that does not lie between
// two matching panels is in none, and has 0.
func (s Series) windows() []int {
	windows, window, opened := make([]int, len(s.Runs)), 1, -1
	for i := range s.Runs {
		digest, isPanel := s.Panels[i]
		if !isPanel {
			continue
		}
		if opened >= 0 && digest == s.Panels[opened] {
			for j := opened + 1; j < i; j++ {
				windows[j] = window
			}
		} else {
			window++
		}
		opened = i
	}
	return windows
}

// allowed states, and returns, the closest comparison that two runs admit.
func (s Series) allowed(p *checks.Pass, i, j int, windows []int) (claim, why string) {
	a, b := s.Runs[i], s.Runs[j]
	hardware := func(s config.Stand) []string {
		return []string{s.GPU, s.Driver, s.InferenceBuild, s.InferenceFlags, s.ModelMD5}
	}
	switch claim = config.Aggregate; {
	case slices.Contains(hardware(a.Stand), "") || slices.Contains(hardware(b.Stand), ""):
		why = "a stand is not fully recorded"
	case !slices.Equal(hardware(a.Stand), hardware(b.Stand)):
		why = "the stands differ"
	case windows[i] == 0 || windows[j] == 0:
		why = "a run does not lie between matching control panels"
	case windows[i] != windows[j]:
		why = "the runs are in different windows"
	case a.Seed == nil || b.Seed == nil || *a.Seed != *b.Seed:
		claim, why = config.PerQuestion, "the runs do not share a fixed seed"
	case !a.Isolated || !b.Isolated:
		claim, why = config.PerQuestion, "a run does not isolate its questions"
	default:
		claim, why = config.Bytes, "the runs share stand, window and seed, and isolate their questions"
	}
	p.Statef("%s vs %s: closest comparison allowed is %s (%s)", checks.Name(a.Name), checks.Name(b.Name), claim, why)
	return claim, why
}
