package results

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// longMemEvalTotal counts abstention questions in their own type too, as the benchmark does.
var longMemEvalTotal = map[Task]int{Retrieval: 500 - 30, Abstention: 30, KnowledgeUpdate: 78}

// longMemEvalLayout is the dataset, a retrieval log, or hypotheses with or without a judge's labels.
var longMemEvalLayout = layout{
	name: "longmemeval",
	recognises: func(v jsontree.Value) bool {
		return v.Has("question_id") && (v.Has("question_type") || v.Has("hypothesis") || v.Has("retrieval_results") || v.Has("autoeval_label"))
	},
	read: func(f *file, v jsontree.Value) error {
		run := f.run(LongMemEval, "")
		run.Total = longMemEvalTotal
		q := Question{ID: v.Get("question_id").Scalar(), Tasks: Retrieval, Answered: v.Has("hypothesis")}
		if strings.HasSuffix(q.ID, "_abs") {
			q.Tasks = Abstention
		}
		if kind := v.Get("question_type").Str(); kind != "" {
			f.types[strings.Clone(q.ID)] = strings.Clone(kind)
		}
		q.label(cmp.Or(v.Get("autoeval_label", "label"), v.Get("autoeval_label")))
		rankSessions(run, &q, v)
		f.add(run, q, v)
		return nil
	},
}

// applyTypes marks the knowledge-update questions. Judged files do not have
// the types, so they may come from the dataset or a log supplied beside them.
func applyTypes(run *Run, types map[string]string) {
	for i, q := range run.Questions {
		if types[q.ID] == "knowledge-update" {
			run.Questions[i].Tasks |= KnowledgeUpdate
		}
	}
}

// rankSessions scores by session, also where the run ranks turns.
func rankSessions(run *Run, q *Question, v jsontree.Value) {
	items := v.Get("retrieval_results", "ranked_items")
	gold, known := goldSessions(v)
	sessions := append(scalars(v.Get("haystack_session_ids")), gold...)
	ranksTurns := v.Get("retrieval_results", "metrics", "turn").Len() > 0
	var ranking []string
	for item := range items.Elements() {
		id := cmp.Or(item.Get("corpus_id").Str(), item.Str())
		// A turn is its session's id and a position. The benchmark renames a
		// turn that is no evidence, and then it does not stand for its session.
		if cut := strings.LastIndexByte(id, '_'); cut > 0 && !slices.Contains(sessions, id) &&
			(ranksTurns || slices.Contains(sessions, strings.Replace(id[:cut], "noans", "answer", 1))) {
			id = id[:cut]
		}
		ranking = append(ranking, id)
		if !known && isGold(id) {
			gold = append(gold, id)
		}
	}
	q.rank(gold, ranking)
	if q.Ranked = items.Kind() == jsontree.Array; q.Ranked {
		run.Unit = "session"
	}
	if !known {
		// Every question has evidence, so a ranking without any has missed it.
		q.Gold, run.GoldFromRanking = max(q.Gold, 1), run.GoldFromRanking || q.Ranked
	}
}

func isGold(id string) bool { return strings.Contains(id, "answer") }

// goldSessions follows the official scorer where the haystack is there: only a
// session with evidence in a user's turn counts.
func goldSessions(v jsontree.Value) (gold []string, known bool) {
	ids, haystack := scalars(v.Get("haystack_session_ids")), v.Get("haystack_sessions")
	if haystack.Len() == 0 || haystack.Len() != len(ids) {
		declared := v.Get("answer_session_ids")
		return scalars(declared), declared.IsSet()
	}
	i := 0
	for session := range haystack.Elements() {
		for turn := range session.Elements() {
			if isGold(ids[i]) && turn.Get("role").Str() == "user" && turn.Get("has_answer").IsTrue() {
				gold = append(gold, ids[i])
			}
		}
		i++
	}
	return gold, true
}
