// Package results reads benchmark runs as per-question facts. It never reads a
// score that a file states for itself.
package results

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// K is the depth at which retrieval is scored.
const K = 5

// The benchmarks, as the standard spells them.
const (
	LoCoMo           = "LoCoMo"
	LongMemEval      = "LongMemEval"
	MemoryAgentBench = "MemoryAgentBench"
)

// Task is a set of the abilities that §3.2 measures.
type Task uint8

// The tasks.
const (
	Retrieval Task = 1 << iota
	Temporal
	Abstention
	KnowledgeUpdate
)

// Run is one system's answers to one benchmark.
type Run struct {
	Path      string
	Benchmark string
	// Model tells apart the runs of a file that holds several.
	Model     string
	Questions []Question
	// Unit is what the ranked ids name, such as "session" or "turn".
	Unit string
	// Total is the number of questions that the whole benchmark has for a task, where that is known.
	Total map[Task]int
	// GoldFromRanking is set where relevant items are known only if they were retrieved.
	GoldFromRanking bool
}

// Question is one question of a run.
type Question struct {
	ID    string
	Line  int
	Tasks Task
	// Repeat marks a question that the run has already answered.
	Repeat bool

	// Gold counts the relevant items, and Found those of them in the top K.
	Gold, Found int
	// Ranked is set when the run gives a ranking, even an empty one.
	Ranked bool
	// Answered is set when the run gives an answer, Judged when it is known
	// whether that answer is right, and Correct when it is.
	Answered, Judged, Correct bool
}

// rank scores a ranking. An id that comes twice takes one place.
func (q *Question) rank(gold, ranking []string) {
	gold = slices.Compact(slices.Sorted(slices.Values(gold)))
	q.Gold = len(gold)
	var top []string
	for _, id := range ranking {
		if len(top) < K && !slices.Contains(top, id) {
			top = append(top, id)
			if slices.Contains(gold, id) {
				q.Found++
			}
		}
	}
}

// label takes a judge's verdict, written as a boolean or as 0 or 1.
func (q *Question) label(v jsontree.Value) {
	n, isNumber := v.Float()
	if v.Kind() == jsontree.Bool || isNumber && (n == 0 || n == 1) {
		q.Answered, q.Judged, q.Correct = true, true, v.IsTrue() || n == 1
	}
}

// layout is one way in which runs are written.
type layout struct {
	name       string
	recognises func(jsontree.Value) bool
	read       func(f *file, v jsontree.Value) error
}

var layouts = []layout{genericLayout, longMemEvalLayout, agentBenchLayout, locomoNested, locomoFlat, locomoKeyed}

// file gathers the runs of one file.
type file struct {
	path string
	runs []*Run
	seen map[string]int
	// types holds LongMemEval's question types by id, across all files.
	types map[string]string

	item            jsonstream.Item
	counted, breaks int // line breaks in the item up to offset counted
}

// line returns the line of a value within the current item.
func (f *file) line(v jsontree.Value) int {
	if v.Offset() < f.counted {
		f.counted, f.breaks = 0, 0
	}
	f.breaks += strings.Count(f.item.Raw[f.counted:v.Offset()], "\n")
	f.counted = v.Offset()
	return f.item.Line + f.breaks
}

func (f *file) run(benchmark, model string) *Run {
	for _, run := range f.runs {
		if run.Benchmark == benchmark && run.Model == model {
			return run
		}
	}
	f.runs = append(f.runs, &Run{Path: f.path, Benchmark: strings.Clone(benchmark), Model: strings.Clone(model)})
	return f.runs[len(f.runs)-1]
}

// occurrence counts how often a run has had this key, this time included.
func (f *file) occurrence(run *Run, key string) int {
	key = run.Benchmark + "\x00" + run.Model + "\x00" + key
	f.seen[key]++
	return f.seen[key]
}

func (f *file) add(run *Run, q Question, v jsontree.Value) {
	q.ID, q.Line = strings.Clone(q.ID), f.line(v)
	q.Repeat = f.occurrence(run, q.ID) > 1 || q.Repeat
	run.Questions = append(run.Questions, q)
}

// maxRuns bounds the runs in one file.
const maxRuns = 1000

// Read reads all the runs in the sources.
func Read(sources []evidence.Source) ([]*Run, error) {
	files, err := evidence.Files(sources)
	if err != nil {
		return nil, err
	}
	var runs []*Run
	types := map[string]string{}
	for _, source := range files {
		f := &file{path: source.Path, seen: map[string]int{}, types: types}
		if err := source.ReadText(f.read); err != nil {
			return nil, err
		}
		runs = append(runs, f.runs...)
	}
	for _, run := range runs {
		if run.Benchmark == LongMemEval {
			applyTypes(run, types)
		}
	}
	return runs, nil
}

func (f *file) read(text io.Reader) (evidence.Content, error) {
	splitter := jsonstream.New(text)
	samples := splitter.Samples()
	i := slices.IndexFunc(layouts, func(l layout) bool { return slices.ContainsFunc(samples, l.recognises) })
	if i < 0 {
		return evidence.Content{}, errors.New("not a LoCoMo, LongMemEval or MemoryAgentBench run with per-question data; " +
			"write one JSON object a line with question_id and task, as docs/guides/quality.md shows")
	}
	var parser jsontree.Parser
	err := splitter.Split(nil, func(item jsonstream.Item) error {
		v, fault := item.Parse(&parser)
		if fault != nil {
			return fmt.Errorf("%w; a score from part of a run would mislead, so repair the file or run again", fault)
		}
		f.item, f.counted, f.breaks = item, 0, 0
		if !layouts[i].recognises(v) {
			return fmt.Errorf("line %d: not in the layout %s like the rest of the file; keep one run to a file", item.Line, layouts[i].name)
		}
		if len(f.runs) > maxRuns {
			return fmt.Errorf("line %d: more than %d runs in one file", item.Line, maxRuns)
		}
		if err := layouts[i].read(f, v); err != nil {
			return fmt.Errorf("line %d: %w", item.Line, err)
		}
		return nil
	})
	questions := 0
	for _, run := range f.runs {
		questions += len(run.Questions)
	}
	return evidence.Content{Format: layouts[i].name, Records: &questions}, err
}

// scalars lists the strings and numbers of an array.
func scalars(v jsontree.Value) []string {
	var list []string
	for element := range v.Elements() {
		list = append(list, cmp.Or(element.Scalar(), element.Raw()))
	}
	return list
}
