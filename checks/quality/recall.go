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
		Title:       "Search misses too many relevant memories",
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

// recall counts a run's retrieval questions.
type recall struct {
	// n counts those with evidence, and noGold the others.
	n, noGold, ranked int
	// some and all count those of whose evidence that much was found.
	some, all int
	// mean is the mean share that was found.
	mean float64
}

// gatesOnAll reports whether the benchmark's own definition of recall asks for all of the evidence.
func gatesOnAll(run *results.Run) bool { return run.Benchmark == results.LongMemEval }

func countRecall(run *results.Run) (r recall) {
	fractions := new(big.Rat) // exact, so that a run right on the gate passes
	for q := range questions(run, results.Retrieval) {
		if q.Gold == 0 {
			r.noGold++
			continue
		}
		r.n++
		fractions.Add(fractions, big.NewRat(int64(q.Found), int64(q.Gold)))
		r.some += min(q.Found, 1)
		r.all += q.Found / q.Gold
		if q.Ranked {
			r.ranked++
		}
	}
	r.mean, _ = fractions.Quo(fractions, big.NewRat(int64(max(1, r.n)), 1)).Float64()
	return r
}

func measureRecall(p *checks.Pass, run *results.Run) (measured bool) {
	r := countRecall(run)
	if r.ranked == 0 {
		return false
	}
	scope := fmt.Sprintf("in the top %d, by %s (%s; %d questions without evidence left out, %d without a ranking scored 0)",
		results.K, cmp.Or(run.Unit, "item"), describe(p, run), r.noGold, r.n-r.ranked)
	fraction := checks.Metric{Name: "R_at_5_fraction", Value: r.mean, N: r.n, Definition: "fraction: mean share of a question's evidence " + scope}
	whole := proportion("R_at_5_all", r.all, r.n, "all: share of questions with the whole of their evidence "+scope)

	own := fraction
	if gatesOnAll(run) {
		own = whole
	}
	own.Name = "R_at_5"
	gate(p, run, own)
	p.Measure(fraction)
	p.Measure(proportion("R_at_5_any", r.some, r.n, "any: share of questions with some of their evidence "+scope))
	p.Measure(whole)
	if run.GoldFromRanking {
		p.Limitf("%s does not list each question's evidence, so evidence that was never retrieved is unknown and its recall is an upper bound", checks.Name(run.Path))
	}
	return true
}
