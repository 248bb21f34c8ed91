// Package quality checks P8: the metrics of §3.2, recomputed from per-question
// data, and the rules of §3.6 on which runs may be compared.
package quality

import (
	"fmt"
	"iter"
	"math"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
)

// Scores are the checks of benchmark runs.
var Scores = []checks.Rule[[]*results.Run]{lowRecall, lowTemporal, lowAbstention, lowKnowledgeUpdate, incompleteRun, {Check: TooFewQuestions, Run: findSmallSamples}}

// questions yields a run's questions of one task. Of a repeated one, the first answer counts.
func questions(run *results.Run, task results.Task) iter.Seq[results.Question] {
	return func(yield func(results.Question) bool) {
		for _, q := range run.Questions {
			if q.Tasks&task != 0 && !q.Repeat && !yield(q) {
				return
			}
		}
	}
}

// describe names a run in a metric's definition.
func describe(p *checks.Pass, run *results.Run) string {
	name := p.Shown(run.Benchmark) + ", " + p.Shown(run.Path)
	if run.Model != "" {
		name += ", " + p.Shown(run.Model)
	}
	return name
}

func place(run *results.Run, subject string) checks.Place {
	return checks.Place{Subject: subject, Path: run.Path, Key: run.Benchmark + "\x00" + run.Model}
}

func proportion(name string, hits, n int, definition string) checks.Metric {
	return checks.Metric{Name: name, Value: float64(hits) / float64(n), N: n, Definition: definition, Interval: wilson(hits, n)}
}

// wilson returns the 95% Wilson score interval.
func wilson(hits, n int) *[2]float64 { return wilsonOf(float64(hits)/float64(n), float64(n)) }

func wilsonOf(share, size float64) *[2]float64 {
	const z = 1.959964
	centre := share + z*z/(2*size)
	spread := z * math.Sqrt(share*(1-share)/size+z*z/(4*size*size))
	scale := 1 + z*z/size
	return &[2]float64{max(0, (centre-spread)/scale), min(1, (centre+spread)/scale)}
}

// gate records a metric, and fails it below the standard's gate. One that has
// only a target is flagged below that.
func gate(p *checks.Pass, run *results.Run, m checks.Metric) {
	p.Examined(m.N)
	threshold := p.Standard.Metrics[m.Name]
	measured := fmt.Sprintf("%s is %.4f on %d questions", m.Name, m.Value, m.N)
	if !p.Measure(m) {
		p.Failf(place(run, m.Name), "%s; the gate is %g", measured, *threshold.Gate)
	} else if threshold.Gate == nil && threshold.Target != nil && m.Value < *threshold.Target {
		p.Flagf(place(run, m.Name), "%s; the target is %g, and the standard sets no gate", measured, *threshold.Target)
	}
}
