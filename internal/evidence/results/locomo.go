package results

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// locomoTasks goes by category number, since harnesses disagree on the names.
var locomoTasks = map[string]Task{"1": Retrieval, "4": Retrieval, "2": Temporal}

var locomoTotal = map[Task]int{Retrieval: 282 + 841, Temporal: 321}

// locomoTwins is how many single-hop questions the dataset itself asks twice, all in one conversation.
const locomoTwins = 11

// locomoNested is the official harness: conversations whose questions gain keys for each model.
var locomoNested = layout{
	name:       "locomo",
	recognises: func(v jsontree.Value) bool { return v.Has("qa") && v.Get("qa").First().Has("question", "category") },
	read: func(f *file, v jsontree.Value) error {
		var models []string
		for qa := range v.Get("qa").Elements() {
			for key := range qa.Members() {
				model, found := strings.CutSuffix(strings.TrimSuffix(key, "_context"), "_prediction")
				if found && !slices.Contains(models, model) && len(models) <= maxRuns {
					models = append(models, model)
				}
			}
		}
		if len(models) == 0 {
			models = []string{""}
		}
		for _, model := range models {
			run, position := f.run(LoCoMo, model), 0
			for qa := range v.Get("qa").Elements() {
				q := locomoQuestion(run, qa, cmp.Or(qa.Get(model+"_prediction_context"), qa.Get("retrieved_ids")))
				q.ID = fmt.Sprintf("%s#%d", v.Get("sample_id").Scalar(), position)
				q.Answered = q.Answered || qa.Has(model+"_prediction")
				f.add(run, q, qa)
				position++
			}
		}
		return nil
	},
}

// locomoFlat has a row for each question.
var locomoFlat = layout{
	name:       "locomo-flat",
	recognises: isLocomoRow,
	read: func(f *file, v jsontree.Value) error {
		addLocomoRow(f, v.Get("sample_id").Scalar(), v)
		return nil
	},
}

// locomoKeyed has a list of rows for each conversation.
var locomoKeyed = layout{
	name: "locomo-keyed",
	recognises: func(v jsontree.Value) bool {
		for _, rows := range v.Members() {
			return isLocomoRow(rows.First())
		}
		return false
	},
	read: func(f *file, v jsontree.Value) error {
		for conversation, rows := range v.Members() {
			for row := range rows.Elements() {
				addLocomoRow(f, conversation, row)
			}
		}
		return nil
	},
}

func isLocomoRow(v jsontree.Value) bool {
	category := v.Get("category").Scalar()
	return v.Has("question") && len(category) == 1 && "1" <= category && category <= "5"
}

// addLocomoRow adds a row that has no id. Its text tells whether it is a repeat.
func addLocomoRow(f *file, conversation string, row jsontree.Value) {
	run, category := f.run(LoCoMo, ""), row.Get("category").Scalar()
	q := locomoQuestion(run, row, row.Get("retrieved_ids"))
	q.ID = fmt.Sprintf("%s#%d", conversation, f.occurrence(run, "rows of "+conversation)-1)
	asked := f.occurrence(run, fmt.Sprintf("text %s %s %x", conversation, category, xxh3.HashString(row.Get("question").Str())))
	if q.Repeat = asked > 1; asked == 2 && category == "4" && (conversation == "conv-48" || !strings.HasPrefix(conversation, "conv-")) {
		q.Repeat = f.occurrence(run, "twins") > locomoTwins
	}
	f.add(run, q, row)
}

func locomoQuestion(run *Run, qa, context jsontree.Value) Question {
	run.Total = locomoTotal
	q := Question{Tasks: locomoTasks[qa.Get("category").Scalar()], Ranked: context.Kind() == jsontree.Array}
	q.Answered = qa.Has("prediction") || qa.Has("response") || qa.Has("golden_answer")
	q.label(cmp.Or(qa.Get("grade"), qa.Get("llm_score"), qa.Get("label"), qa.Get("correct")))

	var ranking []string
	sessions := false
	for _, id := range scalars(context) {
		if match := sessionID().FindStringSubmatch(id); match != nil {
			ranking, sessions = append(ranking, match[1]), true
		} else if turns := locomoIDs(id, false); len(turns) > 0 {
			ranking = append(ranking, turns...)
		} else {
			ranking = append(ranking, id)
		}
	}
	if sessions {
		run.Unit = "session"
	} else if len(ranking) > 0 {
		run.Unit = "turn"
	}
	q.rank(locomoIDs(strings.Join(scalars(qa.Get("evidence")), " "), sessions), ranking)
	return q
}

var (
	sessionID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?i:s|session[_ -]?|d)0*(\d+)$`) })
	// turnID also reads the dataset's misspellings: D:11:26, D30:05, and several ids in one string.
	turnID = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`D:?0*(\d+):0*(\d+)`) })
)

// locomoIDs lists the turns that a text names, or their sessions.
func locomoIDs(text string, sessions bool) []string {
	var ids []string
	for _, match := range turnID().FindAllStringSubmatch(text, -1) {
		if sessions {
			ids = append(ids, match[1])
		} else {
			ids = append(ids, match[1]+":"+match[2])
		}
	}
	return ids
}
