package quality

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
)

var lowRecall = checks.Rule[[]*results.Run]{
	Check: checks.Check{
		ID:          "low-recall",
		Clause:      "Way:P8 §3.2",
		Title:       "Retrieval misses too much",
		Demands:     "R_at_5 reaches the gate. It is reported under all three definitions and gated on the benchmark's own: all of the evidence for LongMemEval, its fraction for any other.",
		Needs:       "a benchmark run with ranked ids (--results)",
		Limits:      "Recomputed from the ids that the run lists; it cannot tell whether the audited system produced them.",
		Remedy:      "Look at the questions whose evidence ranks below the fifth place, improve retrieval, and run again.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, runs []*results.Run) {
		measured := false
		for _, run := range runs {
			measured = measureRecall(p, run) || measured
		}
		if !measured {
			p.Lacks("no run has ranked ids for questions with evidence; a run without retrieval scores nothing")
		}
	},
}

func measureRecall(p *checks.Pass, run *results.Run) (measured bool) {
	var n, ranked, some, all, noGold int
	fractions := new(big.Rat) // exact, so that a run right on the gate passes
	for q := range questions(run, results.Retrieval) {
		if q.Gold == 0 {
			noGold++
			continue
		}
		n++
		fractions.Add(fractions, big.NewRat(int64(q.Found), int64(q.Gold)))
		some += min(q.Found, 1)
		all += q.Found / q.Gold
		if q.Ranked {
			ranked++
		}
	}
	if ranked == 0 {
		return false
	}
	scope := fmt.Sprintf("in the top %d, by %s (%s; %d questions without evidence left out, %d without a ranking scored 0)",
		results.K, cmp.Or(run.Unit, "item"), describe(p, run), noGold, n-ranked)
	mean, _ := fractions.Quo(fractions, big.NewRat(int64(n), 1)).Float64()
	fraction := checks.Metric{Name: "R_at_5_fraction", Value: mean, N: n, Definition: "fraction: mean share of a question's evidence " + scope}
	whole := proportion("R_at_5_all", all, n, "all: share of questions with the whole of their evidence "+scope)

	own := fraction
	if run.Benchmark == results.LongMemEval {
		own = whole
	}
	own.Name = "R_at_5"
	gate(p, run, own)
	p.Measure(fraction)
	p.Measure(proportion("R_at_5_any", some, n, "any: share of questions with some of their evidence "+scope))
	p.Measure(whole)
	if run.GoldFromRanking {
		p.Limitf("%s does not list each question's evidence, so evidence that was never retrieved is unknown and its recall is an upper bound", checks.Name(run.Path))
	}
	return true
}
