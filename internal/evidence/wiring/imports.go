package wiring

import (
	"cmp"
	"errors"
	"iter"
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
	var o *outline
	if len(text) <= maxParsed {
		o = code{text, m.lang, true}.outline(lexer)
	}
	return func() error {
		defer lexers.Put(lexer)
		m.visit(func(f frame) {
			if t.texts[m.Path], t.err = text, err; o == nil {
				f.giveUp(text)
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

// onlyImports outlines a module that has no call to follow, as most have none.
func (o *outline) onlyImports(tokens []lex.Token) {
	for statement := range lex.Parts(tokens, ";") {
		switch last := &statement[len(statement)-1]; {
		case o.isImport(statement):
			o.imports = append(o.imports, expression{statement, o.top})
		case o.lang != lex.Python, statement[0].Is("if") && o.neverRuns(statement):
		case last.Is(lex.Block):
			o.onlyImports(last.Inner)
		case lex.Index(statement, "import") > 0: // after a colon
			o.statement(statement, o.top, false)
		}
	}
}

// lastImport returns an offset after which no import statement starts.
func lastImport(source string) (last int) {
	for at := range offsets(source, "import") {
		if _, before := cutName(source[:at]); before == "" && !lex.InName(byteAt(source, at+len("import"))) {
			last = at
		}
	}
	rest := source[last:]
	for at := range offsets(rest, "from") { // as in export * from "x"
		if after := strings.TrimPrefix(rest[at+len("from"):], " "); byteAt(after, 0) == '"' || byteAt(after, 0) == '\'' {
			last = len(source) - len(rest) + at
		}
	}
	return last
}

// offsets yields each place at which the text has the part.
func offsets(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; from++ {
			i := strings.Index(text[from:], part)
			if from += i; i < 0 || !yield(from) {
				return
			}
		}
	}
}

// byteAt returns text[i], or 0 past either end.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// mayCall reports, with no need of tokens, whether code may have a call that is followed, also under another name.
func (c code) mayCall() bool {
	if c.lang == lex.Python && strings.Contains(c.source, "sys.path") || c.lang == lex.JavaScript && strings.Contains(c.source, "$`") {
		return true
	}
	// isFollowed looks at the name that ends before an offset.
	isFollowed := func(end int) bool {
		for end > 0 && (c.source[end-1] == ' ' || c.source[end-1] == '\t') {
			end--
		}
		rest, name := cutName(c.source[:end])
		if name != "chdir" && !c.followed(name) {
			return false
		}
		object, isMethod := strings.CutSuffix(rest, ".")
		_, object = cutName(object)
		return !isMethod || !c.isDatabase(object)
	}
	for at := range offsets(c.source, "(") {
		if byteAt(c.source, at+1) != ')' && isFollowed(at) {
			return true
		}
	}
	for at := range offsets(c.source, "as ") {
		if byteAt(c.source, at-1) == ' ' && isFollowed(at) {
			return true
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
