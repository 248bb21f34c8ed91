package quality

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
)

// TooFewQuestions finds a score that meets its gate and may do so by chance.
// A statement of conformance names its findings.
var TooFewQuestions = checks.Check{
	ID:      "too-few-questions",
	Clause:  "Way:P8 §3.2",
	Title:   "A benchmark run has too few questions to tell a pass from a failure",
	Demands: "A score that meets its gate rests on enough questions that the whole of its 95% interval does.",
	Needs:   "a benchmark run (--results)",
	Limits: "The standard sets no sample size, so this is a flag. A run that has all of a known benchmark's questions of a kind is never too small. " +
		"The interval assumes that the questions are independent.",
	Remedy:      "Run the whole benchmark, or add questions until the interval clears the gate.",
	Criticality: checks.Important,
	Profiles:    "AB",
}

func findSmallSamples(p *checks.Pass, runs []*results.Run) {
	p.Nothing("no score meets a gate")
	for _, run := range runs {
		if r := countRecall(run); r.ranked > 0 {
			share := r.mean
			if gatesOnAll(run) {
				share = float64(r.all) / float64(r.n)
			}
			judgeSample(p, run, "R_at_5", share, r.n, r.n+r.noGold == run.Total[results.Retrieval])
		}
		for _, t := range tasks[1:] {
			if correct, judged, _ := countAnswers(run, t.task); judged > 0 {
				judgeSample(p, run, t.metric, float64(correct)/float64(judged), judged, judged == run.Total[t.task])
			}
		}
	}
}

// judgeSample treats a mean of fractions as a proportion, whose interval is the wider.
func judgeSample(p *checks.Pass, run *results.Run, metric string, share float64, n int, wholeBenchmark bool) {
	threshold := p.Standard.Metrics[metric]
	if threshold.Gate == nil || !threshold.Admits(share) {
		return
	}
	p.Examined(n)
	if low := wilsonOf(share, float64(n))[0]; !threshold.Admits(low) && !wholeBenchmark {
		p.Flagf(place(run, metric), "%s is %.4f on %d questions, and its 95%% interval starts at %.2f, under the gate of %g", metric, share, n, low, *threshold.Gate)
	}
}
