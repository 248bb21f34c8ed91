package wiring

import (
	"context"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/wayaudit/wayaudit/internal/evidence/suite"
)

// Limits on what the audited party can make the tracer do.
const (
	// maxSteps bounds the work of one trace.
	maxSteps = 5_000_000
	// maxStatements bounds the shell statements followed in one reading of a unit.
	// Taking every branch of every function multiplies; past this, the file is searched for names.
	maxStatements = 20_000
	// maxParsed is the largest file that is parsed, in bytes. A larger one is searched for names.
	maxParsed = 1 << 20
	// maxDepth bounds nesting within one file.
	maxDepth = 100
	// maxVisits bounds how often one unit is read with other arguments.
	maxVisits = 500
	// maxText bounds an expanded text, in bytes. A longer one becomes a hole.
	maxText = 1 << 20
	// maxChoices bounds the values that one expression may have. The rest become a hole.
	maxChoices = 1024
)

// tracer walks the calls breadth first, so that each chain is short.
type tracer struct {
	Repo
	ctx     context.Context
	scripts []string
	// exists holds the files, for the many names that an import may stand for.
	exists map[string]bool

	// Doubtful calls wait until no sure one is left.
	sure, doubtful []func()
	imports        []module
	ahead          chan module
	seen           map[string]bool
	visits         map[unitName]int
	abandoned      map[unitName]bool
	// reached holds the first frame of each script.
	reached map[string]*frame
	// runs is set in a trace whose scripts are test files. It holds the runs that collect each.
	runs map[string][]suite.Selection

	texts     map[string]string
	matches   map[string][]string
	makefiles map[string]*makefile
	shellCode memo[string, *syntax.File]
	outlines  memo[code, *outline]
	documents memo[string, document]
	tables    memo[string, map[string]any]
	// pythonNames holds the last part of each module's name.
	pythonNames map[string]bool
	// pythonPath holds the folders that live code adds to the module path.
	pythonPath, projects []string
	modules              map[string]string // Go module path to folder
	unparsed             []string
	steps, statements    int
	err                  error
}

type unitName struct{ path, unit string }

func newTracer(ctx context.Context, r Repo, scripts []string) *tracer {
	exists := make(map[string]bool, len(r.Files))
	for _, name := range r.Files {
		exists[name] = true
	}
	return &tracer{
		Repo: r, ctx: ctx, scripts: scripts, exists: exists,
		seen: map[string]bool{}, visits: map[unitName]int{}, abandoned: map[unitName]bool{}, reached: map[string]*frame{},
		texts: map[string]string{}, matches: map[string][]string{}, makefiles: map[string]*makefile{},
	}
}

// done reports whether there is nothing more to learn.
func (t *tracer) done() bool { return t.err != nil || len(t.reached) == len(t.scripts) }

// drain follows the calls of a queue. Imported modules are many, and wait until it is empty.
func (t *tracer) drain(queue *[]func()) {
	for !t.done() && len(*queue)+len(t.imports) > 0 {
		if len(*queue) == 0 {
			t.readImports()
			continue
		}
		next := (*queue)[0]
		*queue = (*queue)[1:]
		next()
	}
}

func (t *tracer) isScript(name string) bool {
	_, found := slices.BinarySearch(t.scripts, name)
	return found
}

func (t *tracer) script(name string) Script {
	s := Script{Path: name}
	for f := t.reached[name]; f != nil && f.Path != ""; f = f.caller {
		s.Chain = append(s.Chain, f.shown())
		s.Standalone = f.standalone
	}
	if f := t.reached[name]; len(s.Chain) > 0 && f.doubt != nil {
		s.Doubt = new(f.doubt.shown())
	}
	slices.Reverse(s.Chain)
	return s
}

// text returns the text of a file, or nothing if the project has no such file.
func (t *tracer) text(name string) string {
	text, known := t.texts[name]
	if !known && t.err == nil && t.Has(name) {
		text, t.err = t.Read(name)
		t.texts[name] = text
	}
	return text
}
