package results

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// agentBenchLayout is a results file of MemoryAgentBench. Only its conflict
// resolution task measures something that §3.2 asks for.
var agentBenchLayout = layout{
	name:       "memoryagentbench",
	recognises: func(v jsontree.Value) bool { return v.Has("dataset_config", "data") },
	read: func(f *file, v jsontree.Value) error {
		run := f.run(MemoryAgentBench, v.Get("dataset_config", "sub_dataset").Str())
		var task Task
		if v.Get("dataset_config", "dataset").Str() == "Conflict_Resolution" {
			task = KnowledgeUpdate
		}
		asked := 0
		for row := range v.Get("data").Elements() {
			id := cmp.Or(row.Get("query_id").Scalar(), row.Get("qa_pair_id").Scalar(), strconv.Itoa(len(run.Questions)))
			if n, err := strconv.Atoi(id); err == nil {
				asked = max(asked, n+1)
			}
			answer := row.Get("answer")
			correct := occurs(answer, normalise(row.Get("output").Scalar())) || occurs(answer, normalise(row.Get("parsed_output").Scalar()))
			f.add(run, Question{ID: id, Tasks: task, Answered: true, Judged: answer.IsSet(), Correct: correct}, row)
		}
		// The harness drops a query that returned nothing, which leaves a gap in the numbers.
		run.Total = map[Task]int{KnowledgeUpdate: asked}
		return nil
	},
}

// occurs reports whether an accepted answer, at any depth of lists, is within the reply.
func occurs(answer jsontree.Value, reply string) bool {
	if answer.Kind() == jsontree.Array {
		return slices.ContainsFunc(slices.Collect(answer.Elements()), func(a jsontree.Value) bool { return occurs(a, reply) })
	}
	text := normalise(answer.Scalar())
	return text != "" && strings.Contains(reply, text)
}

// normalise is the benchmark's: lower case, without ASCII punctuation and articles.
func normalise(text string) string {
	words := strings.Fields(strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsPunct(r) || unicode.IsSymbol(r)) {
			return -1
		}
		return unicode.ToLower(r)
	}, text))
	return strings.Join(slices.DeleteFunc(words, func(w string) bool { return w == "a" || w == "an" || w == "the" }), " ")
}
