package quality

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
)

var incompleteRun = checks.Rule[[]*results.Run]{
	Check: checks.Check{
		ID:          "incomplete-run",
		Clause:      "Way:P8 §3.2",
		Title:       "A benchmark run skips or repeats questions, or scores none",
		Demands:     "A score stands for the whole benchmark, each question once, and a profile's benchmarks are all run.",
		Needs:       "a benchmark run (--results)",
		Limits:      "The number of questions is known for LoCoMo and LongMemEval only; elsewhere a run that stopped early looks whole.",
		Remedy:      "Run every question once, into a new file, and keep its ranked ids and the judge's label.",
		Criticality: checks.Recommended,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, runs []*results.Run) {
		for _, run := range runs {
			switch {
			case slices.ContainsFunc(run.Questions, isScored):
				findGaps(p, run)
			case slices.ContainsFunc(run.Questions, func(q results.Question) bool { return q.Ranked || q.Answered }):
				p.Flagf(place(run, run.Benchmark).As("unscored"), "the run gives no metric of §3.2: no question that counts has ranked ids or a judge's label")
			}
		}
		for _, benchmark := range p.Profile.Evals {
			if !slices.ContainsFunc(runs, func(run *results.Run) bool { return run.Benchmark == benchmark }) {
				p.Flagf(checks.Place{Subject: benchmark, Kind: "benchmark"}, "Profile %s names %s, and no run of it was supplied", p.Profile.Letter, benchmark)
				p.Lacks("needs a run of %s (--results)", benchmark)
			}
		}
	},
}

func isScored(q results.Question) bool {
	return q.Ranked && q.Gold > 0 && q.Tasks&results.Retrieval != 0 || q.Judged && q.Tasks&^results.Retrieval != 0
}

var tasks = []struct {
	task         results.Task
	name, metric string
}{
	{results.Retrieval, "retrieval", "R_at_5"}, {results.Temporal, "temporal", "temporal_accuracy"},
	{results.Abstention, "abstention", "abstention_rate"}, {results.KnowledgeUpdate, "knowledge-update", "knowledge_update"},
}

func findGaps(p *checks.Pass, run *results.Run) {
	p.Examined(len(run.Questions))
	for _, q := range run.Questions {
		if q.Repeat {
			at := place(run, q.ID).As("repeated")
			at.Line = q.Line
			p.Flagf(at, "the question was answered before in this run; only the first answer is scored")
		}
	}
	for _, t := range tasks {
		present, scored := 0, 0
		for q := range questions(run, t.task) {
			present++
			if t.task == results.Retrieval && q.Ranked || t.task != results.Retrieval && q.Judged {
				scored++
			}
		}
		if total := max(present, run.Total[t.task]); 0 < scored && scored < total {
			p.Flagf(place(run, t.name).As("skipped"), "the run has a result for %d of %d %s questions", scored, total, t.name)
		}
	}
}
