package wiring

import "github.com/wayaudit/wayaudit/internal/evidence/lex"

// program is the outline of a Python, JavaScript or Go file: what each name is
// bound to, and where the calls are. The order of statements plays no part, so
// a name has every value that its scope ever gives it.
type program struct {
	frame
	lang   lex.Language
	source string
	args   []string

	top       *scope
	functions map[string]*routine
	// anonymous and loops hold the function or loop that starts at an offset.
	anonymous map[int]*routine
	loops     map[int]*scope
	calls     []call
	imports   []call
	renamed   map[string]string
	// named lists, for each top-level function, the names in it. Those of the file's own code are under "".
	named map[string][]string
	// live holds the top-level functions that the file's own code leads to. It is nil if all may run.
	live map[string]bool
}

type scope struct {
	parent   *scope
	bindings map[string][]binding
	values   map[string]values
	// routine is the innermost function, and owner the name of the outermost if that runs only when named.
	routine *routine
	owner   string
}

func (s *scope) child() *scope { return &scope{parent: s, routine: s.routine, owner: s.owner} }

func (s *scope) bind(name string, b binding) {
	if s.bindings == nil {
		s.bindings = map[string][]binding{}
	}
	s.bindings[name] = append(s.bindings[name], b)
}

// expression is tokens with the scope in which they are read.
type expression struct {
	tokens []lex.Token
	scope  *scope
}

// binding is one way in which a name gets a value.
type binding struct {
	expression
	kind bindingKind
	// part is the position, from 1, or else the key of the value within a tuple or object that is taken apart.
	part int
	key  string
	// guard is the code of a loop, whose tests of the name narrow its values.
	guard []lex.Token
}

type bindingKind int

const (
	assigned bindingKind = iota
	iterated
	extended
	appended
	parameter
	restParameter
)

type routine struct {
	name    string
	scope   *scope
	params  [][]lex.Token
	results []expression
}

// call is tokens that end in the arguments of a call, or an import statement.
type call = expression

// name returns the name of what is called, and of the module or object that has it.
func (c call) name() (name, qualifier string) {
	n := len(c.tokens)
	if lex.At(c.tokens, n-3).Is(".") {
		qualifier = lex.At(c.tokens, n-4).Text
	}
	return lex.At(c.tokens, n-2).Text, qualifier
}

// receiver returns what a method is called on.
func (c call) receiver() expression { return expression{c.tokens[:max(len(c.tokens)-3, 0)], c.scope} }

// arguments returns the arguments that are given by position, and those given by keyword.
func (c call) arguments() (positional []expression, keywords map[string]expression) {
	keywords = map[string]expression{}
	inner := lex.At(c.tokens, len(c.tokens)-1).Inner
	if lex.Index(inner, "for") > 0 {
		return []expression{{c.tokens[len(c.tokens)-1:], c.scope}}, keywords
	}
	for _, arg := range lex.Split(inner, ",") {
		if lex.At(arg, 1).Is("=") {
			keywords[arg[0].Text] = expression{arg[2:], c.scope}
		} else {
			positional = append(positional, expression{arg, c.scope})
		}
	}
	return positional, keywords
}

// outline changes nothing of the tracer, so several may run at once.
func (f frame) outline(lexer *lex.Lexer, source string, lang lex.Language, args []string) *program {
	p := &program{
		frame: f, lang: lang, source: source, args: args, top: new(scope),
		functions: map[string]*routine{}, anonymous: map[int]*routine{}, loops: map[int]*scope{},
		named: map[string][]string{}, renamed: map[string]string{},
	}
	if p.library && lang != lex.Go && !p.mayCall() {
		p.onlyImports(lexer.Head(source, lang, lastImport(source)))
	} else {
		p.statements(lexer.Tokenize(source, lang), p.top)
	}
	p.live = p.liveFunctions()
	return p
}

// runs reports whether an expression is in live code.
func (p *program) runs(e expression) bool { return p.live == nil || p.live[e.scope.owner] }

func (p *program) liveFunctions() map[string]bool {
	live, pending := map[string]bool{"": true}, []string{""}
	for ; len(pending) > 0 && !p.library; pending = pending[1:] {
		for _, name := range p.named[pending[0]] {
			if lex.OneOf(name, "globals getattr locals fire Fire eval") {
				return nil
			}
			if !live[name] {
				live[name], pending = true, append(pending, name)
			}
		}
	}
	if p.library || p.lang == lex.Go {
		return nil
	}
	return live
}
