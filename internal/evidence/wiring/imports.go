package wiring

import (
	"cmp"
	"errors"
	"strings"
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
		p = m.at(1).outline(lexer, text, m.lang, m.args)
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

// onlyImports outlines a module that has no call to follow, as most have none.
func (p *program) onlyImports(tokens []lex.Token) {
	for statement := range lex.Parts(tokens, ";") {
		switch last := &statement[len(statement)-1]; {
		case p.isImport(statement):
			p.imports = append(p.imports, expression{statement, p.top})
		case p.lang != lex.Python, statement[0].Is("if") && p.neverRuns(statement):
		case last.Is(lex.Block):
			p.onlyImports(last.Inner)
		case lex.Index(statement, "import") > 0: // after a colon
			p.statement(statement, p.top, false)
		}
	}
}

// lastImport returns an offset after which no import statement starts.
func lastImport(source string) (last int) {
	for _, word := range []string{"import", `from "`, `from '`, `from"`, `from'`} {
		last += max(strings.LastIndex(source[last:], word), 0)
	}
	return last
}

// mayCall reports, with no need of tokens, whether code may have a call that is followed, also under another name.
func (p *program) mayCall() bool {
	if strings.Contains(p.source, "sys.path") || strings.Contains(p.source, "$`") {
		return true
	}
	for _, mark := range []string{"(", " as "} {
		for before := range strings.SplitSeq(p.source, mark) {
			rest, name := cutName(strings.TrimRight(before, " \t"))
			if name != "chdir" && !p.followed(name) {
				continue
			}
			object, isMethod := strings.CutSuffix(rest, ".")
			if _, object = cutName(object); !isMethod || !p.isDatabase(object) {
				return true
			}
		}
	}
	return false
}

// cutName parts a text before the name that it ends in.
func cutName(text string) (rest, name string) {
	start := len(text)
	for start > 0 && (lex.InName(text[start-1]) || text[start-1] == '$') {
		start--
	}
	return text[:start], text[start:]
}
