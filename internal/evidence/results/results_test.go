package results

import (
	"strings"
	"testing"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		`{"question_id":"q","task":"retrieval","gold_ids":["a"],"retrieved_ids":["a","a"]}`,
		`[{"sample_id":"c","qa":[{"question":"q","category":1,"evidence":["D1:2; D:3:04"],"m_prediction_context":["S1"]}]}]`,
		`{"u":[{"question":"q","category":2,"grade":true}]}`,
		`{"question_id":"q_abs","question_type":"t","haystack_session_ids":["answer_1"],"haystack_sessions":[[{"role":"user","has_answer":true}]],"retrieval_results":{"ranked_items":[{"corpus_id":"answer_1_1"}]}}`,
		`{"dataset_config":{"dataset":"Conflict_Resolution"},"data":[{"output":"x","answer":[["x"]],"query_id":3}]}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed := &file{seen: map[string]int{}, types: map[string]string{}}
		if _, err := parsed.read(strings.NewReader(text)); err != nil {
			return
		}
		for _, run := range parsed.runs {
			for _, q := range run.Questions {
				if q.Found > min(q.Gold, K) || q.Line < 1 {
					t.Errorf("impossible question %+v", q)
				}
			}
		}
	})
}
