package results

import (
	"cmp"
	"errors"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

var tasksByName = map[string]Task{
	"retrieval": Retrieval, "temporal": Temporal, "abstention": Abstention, "knowledge_update": KnowledgeUpdate,
}

// genericLayout is our own: schemas/result.schema.json.
var genericLayout = layout{
	name:       "generic",
	recognises: func(v jsontree.Value) bool { return v.Has("question_id", "task") },
	read: func(f *file, v jsontree.Value) error {
		q := Question{ID: v.Get("question_id").Scalar(), Tasks: tasksByName[v.Get("task").Str()]}
		gold, ranking, correct := v.Get("gold_ids"), v.Get("retrieved_ids"), v.Get("correct")
		q.label(correct)
		switch {
		case q.Tasks == 0:
			return errors.New("task must be retrieval, temporal, abstention or knowledge_update")
		case gold.IsSet() && gold.Kind() != jsontree.Array, ranking.IsSet() && ranking.Kind() != jsontree.Array:
			return errors.New("gold_ids and retrieved_ids must be arrays of ids")
		case q.Tasks == Retrieval && !gold.IsSet():
			return errors.New("a retrieval question needs gold_ids; write [] for one that has no evidence")
		case correct.IsSet() && !q.Judged:
			return errors.New("correct must be true or false")
		}
		q.Answered, q.Ranked = q.Tasks != Retrieval, ranking.IsSet()
		q.rank(scalars(gold), scalars(ranking))
		benchmark := cmp.Or(v.Get("benchmark").Str(), "generic")
		for _, known := range []string{LoCoMo, LongMemEval, MemoryAgentBench} {
			if strings.EqualFold(benchmark, known) {
				benchmark = known
			}
		}
		run := f.run(benchmark, "")
		run.Unit = "item"
		f.add(run, q, v)
		return nil
	},
}
