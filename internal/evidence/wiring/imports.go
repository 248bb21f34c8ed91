package wiring

import (
	"cmp"
	"errors"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

// module is a Python or JavaScript file that live code imports, or a runner collects.
type module struct {
	*frame
	lang lex.Language
	args []string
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
	text, err := t.Read(m.Path)
	lexer := lexers.Get().(*lex.Lexer)
	var p *program
	if len(text) <= maxParsed {
		p = m.at(1).outline(lexer.Tokenize(text, m.lang), text, m.lang, m.args)
	}
	return func() error {
		defer lexers.Put(lexer)
		m.visit(func(f frame) {
			if t.texts[m.Path], t.err = text, err; p == nil {
				f.giveUp(text)
			} else {
				p.followAll()
			}
		})
		if t.done() {
			return errDone
		}
		return nil
	}
}
