package quality

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/results"
)

const judgeLimits = "Counts the judge's labels in the run and cannot tell whether they are right. Answers without labels are not scored."

var lowTemporal = accuracy(results.Temporal, "temporal_accuracy", checks.Check{
	ID:      "low-temporal-accuracy",
	Clause:  "Way:P3 Way:P8 §3.2",
	Title:   "Too many questions about time are answered wrongly",
	Demands: "temporal_accuracy reaches the gate.",
	Needs:   "a LoCoMo run whose category 2 answers have a judge's labels (--results)",
	Limits:  judgeLimits,
	Remedy:  "Store when each fact was true, and give those dates to the model with the text.",
})

var lowAbstention = accuracy(results.Abstention, "abstention_rate", checks.Check{
	ID:      "low-abstention",
	Clause:  "Way:P8 §3.2",
	Title:   "The system answers when memory has no evidence",
	Demands: "abstention_rate reaches the gate on questions that memory cannot answer.",
	Needs:   "LongMemEval hypotheses with a judge's labels (--results)",
	Limits:  judgeLimits,
	Remedy:  "Let the agent say that it does not know when retrieval brings nothing relevant.",
})

var lowKnowledgeUpdate = accuracy(results.KnowledgeUpdate, "knowledge_update", checks.Check{
	ID:      "low-knowledge-update",
	Clause:  "Way:P3 §3.2",
	Title:   "Replaced facts are still given as answers",
	Demands: "knowledge_update reaches the target. The standard sets no gate, so a miss is a flag.",
	Needs:   "a MemoryAgentBench Conflict_Resolution run, or judged LongMemEval hypotheses together with the dataset (--results)",
	Limits:  "MemoryAgentBench accepts any reply that contains the new value, even one that names the old value too.",
	Remedy:  "Supersede a fact when a newer one contradicts it, and keep superseded facts out of retrieval.",
})

// accuracy makes the check of a metric that is a share of correct answers.
func accuracy(task results.Task, metric string, check checks.Check) checks.Rule[[]*results.Run] {
	check.Criticality, check.Profiles = checks.Important, "AB"
	return checks.Rule[[]*results.Run]{Check: check, Run: func(p *checks.Pass, runs []*results.Run) {
		for _, run := range runs {
			correct, judged, unjudged := countAnswers(run, task)
			if unjudged > 0 {
				p.Lacks("%d answers in %s have no judge's label; run the benchmark's judge over them", unjudged, checks.Name(run.Path))
			}
			if judged > 0 {
				gate(p, run, proportion(metric, correct, judged, "share of judged questions answered correctly ("+describe(p, run)+")"))
			}
		}
	}}
}

func countAnswers(run *results.Run, task results.Task) (correct, judged, unjudged int) {
	for q := range questions(run, task) {
		switch {
		case q.Judged && q.Correct:
			judged, correct = judged+1, correct+1
		case q.Judged:
			judged++
		case q.Answered:
			unjudged++
		}
	}
	return correct, judged, unjudged
}
