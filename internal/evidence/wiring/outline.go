package wiring

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

func (p *program) statements(tokens []lex.Token, s *scope) {
	decorated := false
	for statement := range lex.Parts(tokens, ";") {
		p.statement(statement, s, decorated)
		decorated = statement[0].Is("@")
	}
}

func (p *program) statement(tokens []lex.Token, s *scope, decorated bool) {
	for len(tokens) > 1 && tokens[0].Kind == lex.Name && lex.OneOf(tokens[0].Text, "async const let var") {
		tokens = tokens[1:]
	}
	first, colon := tokens[0], lex.Index(tokens, ":")
	switch {
	case p.isImport(tokens):
		p.imports = append(p.imports, expression{tokens, s})
		p.rename(tokens)
	case first.Is("if") && p.neverRuns(tokens):
	case p.lang == lex.Python && lex.OneOf(first.Text, "def for") && first.Kind == lex.Name && colon > 2:
		body := tokens[colon+1:]
		if lex.At(body, 0).Is(lex.Block) {
			body = body[0].Inner
		}
		if first.Is("for") {
			p.statements(body, p.loop(tokens[1:colon], body, s))
		} else {
			p.function(tokens[1].Text, tokens[2], body, s, s == p.top && !decorated)
		}
	case first.Is("class") && p.lang == lex.Python:
		p.scan(tokens, s.child())
	case p.lang == lex.Python && first.Kind == lex.Name && lex.OneOf(first.Text, "if elif else try except finally with while") && colon > 0:
		p.scan(tokens[:colon], s)
		if body := tokens[colon+1:]; len(body) > 0 && lex.Index(body, "if", "else", "while", "try", "with", "elif", "except", "finally") != 0 {
			p.statement(body, s, false)
		}
	case first.Is("for") && len(tokens) > 2 && p.lang != lex.Python:
		header, body := tokens[1:len(tokens)-1], tokens[len(tokens)-1:]
		if i := lex.Index(tokens, "("); p.lang == lex.JavaScript && i > 0 {
			header, body = tokens[i].Inner, tokens[i+1:]
		}
		p.scan(body, p.loop(header, body, s))
	case (first.Is("function") || first.Is("func")) && lex.At(tokens, 1).Kind == lex.Name && len(tokens) > 3:
		p.function(tokens[1].Text, tokens[2], tokens[len(tokens)-1].Inner, s, s == p.top)
	default:
		p.simple(tokens, s)
	}
}

func (p *program) isImport(statement []lex.Token) bool {
	switch first := &statement[0]; {
	case first.Is("import"):
		return !lex.At(statement, 1).Is("(") && !lex.At(statement, 1).Is(".")
	case first.Is("export"):
		return lex.At(statement, len(statement)-2).Is("from")
	default:
		return first.Is("from") && p.lang == lex.Python
	}
}

// rename notes each "name as other" of an import.
func (p *program) rename(tokens []lex.Token) {
	for i, t := range tokens {
		if t.Is("as") {
			p.renamed[lex.At(tokens, i+1).Text] = lex.At(tokens, i-1).Text
		}
		p.rename(t.Inner)
	}
}

// callee is [call.name] with the names that the modules themselves use.
func (p *program) callee(c call) (name, qualifier string) {
	if name, qualifier = c.name(); qualifier == "" {
		name = cmp.Or(p.renamed[name], name)
	}
	return name, cmp.Or(p.renamed[qualifier], qualifier)
}

// neverRuns recognises the conditions that keep code from running.
func (p *program) neverRuns(tokens []lex.Token) bool {
	condition := lex.At(tokens, 1)
	if p.lang == lex.JavaScript {
		return len(condition.Inner) == 1 && condition.Inner[0].Is("false") && lex.Index(tokens, "else") < 0
	}
	return p.lang == lex.Python && (p.library && condition.Is("__name__") && lex.At(tokens, 2).Is("==") ||
		lex.At(tokens, 2).Is(":") && lex.OneOf(condition.Text, "False 0 TYPE_CHECKING"))
}

// simple reads a return, an assignment or an expression.
func (p *program) simple(tokens []lex.Token, s *scope) {
	if (tokens[0].Is("return") || tokens[0].Is("yield")) && s.routine != nil {
		result := tokens[1:]
		if tokens[0].Is("yield") {
			result = []lex.Token{{Kind: lex.Mark, Text: "[", Inner: result, From: -1}}
		}
		s.routine.results = append(s.routine.results, expression{result, s})
	}
	i := lex.Index(tokens, "=", ":=", "+=")
	if i <= 0 {
		p.scan(tokens, s)
		return
	}
	targets, value := tokens[:i], tokens[i+1:]
	if typed := lex.Index(targets, ":"); typed > 0 {
		targets = targets[:typed]
	}
	if targets[0].Is("export") {
		targets = targets[min(2, len(targets)-1):]
	}
	if params, body, ok := lex.Lambda(value); ok && len(targets) == 1 {
		p.function(targets[0].Text, params, body, s, s == p.top && !tokens[0].Is("export"))
		return
	}
	b, home := binding{expression: expression{value, s}}, p.top
	if s.routine != nil {
		home = s.routine.scope
	}
	if tokens[i].Is("+=") {
		b.kind = extended
	}
	switch last := targets[len(targets)-1]; {
	case lex.At(targets, len(targets)-2).Is("."):
		p.top.bind("."+last.Text, b)
	case len(targets) == 2 && last.Is("["):
		b.kind = appended
		p.declaring(targets[0].Text, s).bind(targets[0].Text, b)
	default:
		bindAll(home, targets, b)
	}
	p.scan(value, s)
}

// declaring returns the scope that has the name.
func (p *program) declaring(name string, s *scope) *scope {
	for s.parent != nil && s.bindings[name] == nil {
		s = s.parent
	}
	return s
}

// bindAll binds a name, or the names of a tuple or object.
func bindAll(s *scope, targets []lex.Token, b binding) {
	whole := lex.At(targets, 0)
	if len(targets) == 1 && whole.Kind == lex.Name {
		s.bind(whole.Text, b)
		return
	}
	if len(targets) == 1 {
		targets = whole.Inner
	}
	for i, target := range lex.Split(targets, ",") {
		if b.part = i + 1; whole.Is("{") {
			b.part, b.key = 0, target[0].Text
		}
		s.bind(target[len(target)-1].Text, b)
	}
}

// loop reads "names in items" and returns the scope of the body.
func (p *program) loop(header, body []lex.Token, s *scope) *scope {
	inner := s.child()
	if i := lex.Index(header, "in", "of", "range"); i > 0 {
		targets := slices.DeleteFunc(slices.Clone(header[:i]), func(t lex.Token) bool { return lex.OneOf(t.Text, "const let var :=") })
		if p.lang == lex.Go {
			targets = targets[max(len(targets)-1, 0):]
		}
		bindAll(inner, targets, binding{expression: expression{header[i+1:], s}, kind: iterated, guard: body})
	}
	p.scan(header, s)
	return inner
}

// function reads a function. One that is idle runs only if live code names it.
func (p *program) function(name string, params lex.Token, body []lex.Token, s *scope, idle bool) *routine {
	r := &routine{name: name, scope: s.child()}
	if r.scope.routine = r; idle {
		r.scope.owner = name
	}
	for _, param := range lex.Split(params.Inner, ",") {
		b := binding{kind: parameter, part: len(r.params)}
		if param[0].Is("*") || param[0].Is("...") || lex.At(param, 1).Is("...") {
			b.kind = restParameter
		}
		if param[0].Kind == lex.Mark && len(param) > 1 {
			param = param[1:]
		}
		if i := lex.Index(param, "="); i > 0 {
			b.expression = expression{param[i+1:], s}
		}
		if b.key = param[0].Text; !lex.OneOf(b.key, "self cls") {
			r.scope.bind(b.key, b)
			r.params = append(r.params, param)
		}
	}
	if name != "" {
		p.functions[name] = r
	}
	if p.depth++; p.depth <= maxDepth {
		p.statements(body, r.scope)
	}
	p.depth--
	return r
}

// scan finds the calls, loops and functions within an expression.
func (p *program) scan(tokens []lex.Token, s *scope) {
	start := 0 // of the chain of names, calls and subscripts that is being read
	for i, t := range tokens {
		previous := lex.At(tokens, i-1)
		if t.Kind != lex.Mark && !previous.Is(".") || t.Kind == lex.Mark && !t.Is(".") && !lex.EndsOperand(previous) {
			start = i
		}
		c := call{tokens[start : i+1], s}
		switch {
		case t.Kind == lex.Name:
			if !p.library { // of which every function is live
				p.named[s.owner] = append(p.named[s.owner], t.Text)
			}
		case t.Is(lex.Block), t.Is("{") && p.lang != lex.Python:
			p.statements(t.Inner, s)
		case t.Kind == lex.String:
			if previous.Is("$") {
				p.calls = append(p.calls, call{[]lex.Token{previous, {Kind: lex.Mark, Text: "(", Inner: []lex.Token{t}, To: t.To}}, s})
			}
			p.scan(t.Inner, s)
		case t.Is("(") && previous.Kind == lex.Name:
			p.calls = append(p.calls, c)
			p.mutation(c)
			fallthrough
		case t.Inner != nil:
			p.group(t, c)
		}
	}
}

// mutation notes a call that adds to a list.
func (p *program) mutation(c call) {
	method, list := c.name()
	if len(c.tokens) == 4 && lex.OneOf(method, "append push add extend") {
		args, _ := c.arguments()
		for _, arg := range args {
			b := binding{expression: arg, kind: appended}
			if method == "extend" {
				b.kind = extended
			}
			p.declaring(list, c.scope).bind(list, b)
		}
	}
}

// group scans the inside of brackets, which are the last token of c.
func (p *program) group(t lex.Token, c call) {
	if i := lex.Index(t.Inner, "for"); i > 0 && p.lang == lex.Python {
		s := c.scope
		for _, clause := range lex.Split(t.Inner[i:], "for") {
			header := lex.Split(clause, "if")
			if len(header) > 0 {
				s = p.loop(header[0], clause[len(header[0]):], s)
				p.scan(clause[len(header[0]):], s)
			}
		}
		p.loops[t.From] = s
		p.scan(t.Inner[:i], s)
		return
	}
	method, _ := c.name()
	each := binding{expression: c.receiver(), kind: iterated}
	for part := range lex.Parts(t.Inner, ",") {
		r := p.functions[part[0].Text]
		if params, body, ok := lex.Lambda(part); ok {
			r = p.function("", params, body, c.scope, false)
			p.anonymous[part[0].From], each.guard = r, body
		} else {
			p.scan(part, c.scope)
		}
		if r != nil && len(r.params) > 0 && lex.OneOf(method, "forEach map flatMap filter some every") {
			bindAll(r.scope, r.params[0][:1], each)
		}
	}
}
