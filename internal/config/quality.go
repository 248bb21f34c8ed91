package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Quality declares the conditions of benchmark runs, and how they are compared (§3.6).
type Quality struct {
	// Runs lists runs and control panels in the order in which they took place.
	Runs        []BenchmarkRun `yaml:"runs"`
	Comparisons []Comparison   `yaml:"comparisons"`
}

// BenchmarkRun is a named run or, if Panel is set, a control panel.
type BenchmarkRun struct {
	// Panel is the file or folder of a control panel's outputs.
	Panel string `yaml:"panel"`

	Name             string `yaml:"name"`
	Stand            Stand  `yaml:"stand"`
	Seed             *int64 `yaml:"seed"`
	Isolated         bool   `yaml:"per_question_isolation"`
	Canary           string `yaml:"canary"`
	CanaryFreshStore bool   `yaml:"canary_fresh_store"`
}

// Stand is the checklist of the machine and software that a run used.
type Stand struct {
	OS             string `yaml:"os"`
	GPU            string `yaml:"gpu"`
	Driver         string `yaml:"driver"`
	InferenceBuild string `yaml:"inference_build"`
	InferenceFlags string `yaml:"inference_flags"`
	ModelMD5       string `yaml:"model_md5"`
	RunnerHashes   List   `yaml:"runner_hashes"`
	ConfigSHA256   string `yaml:"config_sha256"`
}

// Comparison says how closely two runs are compared.
type Comparison struct {
	Runs  []string `yaml:"runs"`
	Claim string   `yaml:"claim"`
}

// The ways to compare two runs.
const (
	Aggregate   = "aggregate"
	PerQuestion = "per-question"
	Bytes       = "bytes"
)

// Claims lists the ways from the loosest to the closest.
var Claims = []string{Aggregate, PerQuestion, Bytes}

// Index returns the position of the named run, or -1.
func (q Quality) Index(name string) int {
	return slices.IndexFunc(q.Runs, func(r BenchmarkRun) bool { return r.Panel == "" && r.Name == name })
}

func (r *BenchmarkRun) validate() error {
	if (r.Panel == "") == (r.Name == "") {
		return errors.New("give either the name of a run or the path of a panel")
	}
	return nil
}

func (c *Comparison) validate() error {
	if len(c.Runs) != 2 || !slices.Contains(Claims, c.Claim) {
		return fmt.Errorf("give two runs and a claim, one of %s", strings.Join(Claims, ", "))
	}
	return nil
}

func (q *Quality) validate() error {
	for i, run := range q.Runs {
		if run.Panel == "" && q.Index(run.Name) != i {
			return fmt.Errorf("two runs are named %q", run.Name)
		}
	}
	for _, c := range q.Comparisons {
		for _, name := range c.Runs {
			if q.Index(name) < 0 {
				return fmt.Errorf("a comparison names the run %q, which is not under runs", name)
			}
		}
	}
	return nil
}
