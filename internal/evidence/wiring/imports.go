package wiring

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// module is a Python or JavaScript file that live code imports, or a runner collects.
type module struct {
	*frame
	args []string
	load func() (loaded, error)
}

type loaded struct {
	code
	skim skim
}

// queueImport adds a module to those that wait, and has it read meanwhile.
func (t *tracer) queueImport(callee *frame, lang lex.Language, args []string) {
	m := module{callee, args, sync.OnceValues(func() (loaded, error) {
		text, err := t.Read(callee.Path)
		c := code{text, lang, true}
		return loaded{c, c.skim()}, err
	})}
	t.imports = append(t.imports, m)
	t.ahead <- m
}

// readAhead loads modules as they are queued, on a core that the following of calls leaves idle.
func (t *tracer) readAhead() (stop func()) {
	t.ahead = make(chan module, len(t.Files)) // a file is queued once at most
	ctx, cancel := context.WithCancel(t.ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for m := range t.ahead {
			if ctx.Err() == nil {
				_, _ = m.load() // which keeps its result
			}
		}
	})
	return func() {
		cancel()
		close(t.ahead)
		reader.Wait()
	}
}

// lexers holds the memory of tokens, none of which outlives the following of its file.
var lexers = sync.Pool{New: func() any { return new(lex.Lexer) }}

// readImports outlines the waiting modules on all cores, and follows them in order.
func (t *tracer) readImports() {
	waiting := t.imports
	t.imports = nil
	err := parallel.Ordered(t.ctx, func(emit func(module) error) error {
		for _, m := range waiting {
			if err := emit(m); err != nil {
				return err
			}
		}
		return nil
	}, func() func(module) func() error { return t.outlineModule })
	if !errors.Is(err, errDone) {
		t.err = cmp.Or(t.err, err)
	}
}

var errDone = errors.New("the trace is done")

// outlineModule does the part of a module's reading that needs no other. It returns the rest.
func (t *tracer) outlineModule(m module) (follow func() error) {
	file, err := m.load()
	lexer := lexers.Get().(*lex.Lexer)
	var o *outline
	if len(file.source) <= maxParsed {
		o = file.outline(lexer, file.skim)
	}
	return func() error {
		defer lexers.Put(lexer)
		m.visit(func(f frame) {
			if t.texts[m.Path], t.err = file.source, err; o == nil {
				f.giveUp(file.source)
			} else {
				f.at(1).running(o, m.args).followAll()
			}
		})
		if t.done() {
			return errDone
		}
		return nil
	}
}

// elsewhere puts in doubt the scripts that an import may name through a search path that we do not know.
func (f frame) elsewhere(name string, lang lex.Language) {
	for _, script := range f.scripts {
		if lex.LanguageOf(script) == lang && strings.HasSuffix("/"+stem(script), "/"+name) {
			f.unsure().importFile(script, lang)
		}
	}
}

// importFile reads a module.
func (f frame) importFile(name string, lang lex.Language) {
	if f.tracesTests() && !f.isScript(name) && (f.library || !inToolFolder(name)) {
		return // tests are started by tools, and not by the application
	}
	f.library, f.env = true, nil
	f.runFile(name, lang, nil)
}
