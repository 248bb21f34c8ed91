package wiring

import "github.com/wayaudit/wayaudit/internal/evidence/lex"

// code is the text of a Python, JavaScript or Go file.
type code struct {
	source string
	lang   lex.Language
	// imported is set if it is no main program, so that any of its functions may be called.
	imported bool
}

// program is code that runs.
type program struct {
	frame
	*outline
	args []string

	values    map[variable]values
	returning map[*routine]bool
}

type variable struct {
	name  string
	scope *scope
}

func (f frame) running(o *outline, args []string) *program {
	return &program{frame: f, outline: o, args: args, values: map[variable]values{}, returning: map[*routine]bool{}}
}

// outline says what each name in some code is bound to, and where the calls are. The order
// of statements plays no part, so a name has every value that its scope ever gives it.
type outline struct {
	code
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
	// nesting counts the functions around the one that is being outlined.
	nesting int
}

type scope struct {
	parent   *scope
	bindings map[string][]binding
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

// outline is valid for as long as the lexer's tokens are.
func (c code) outline(lexer *lex.Lexer, s skim) *outline {
	o := &outline{
		code: c, top: new(scope),
		functions: map[string]*routine{}, anonymous: map[int]*routine{}, loops: map[int]*scope{},
		named: map[string][]string{}, renamed: map[string]string{},
	}
	if s.onlyImports {
		o.onlyImports(lexer.Head(c.source, c.lang, s.lastImport))
	} else {
		o.statements(lexer.Tokenize(c.source, c.lang), o.top)
	}
	if !c.imported && c.lang != lex.Go {
		o.live = o.liveFunctions()
	}
	return o
}

// runs reports whether an expression is in live code.
func (o *outline) runs(e expression) bool { return o.live == nil || o.live[e.scope.owner] }

func (o *outline) liveFunctions() map[string]bool {
	live := map[string]bool{"": true}
	for pending := []string{""}; len(pending) > 0; pending = pending[1:] {
		for _, name := range o.named[pending[0]] {
			switch name {
			case "globals", "getattr", "locals", "fire", "Fire", "eval":
				return nil
			}
			if o.functions[name] != nil && !live[name] {
				live[name], pending = true, append(pending, name)
			}
		}
	}
	return live
}
