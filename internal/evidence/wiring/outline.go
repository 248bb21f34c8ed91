package wiring

import (
	"cmp"
	"slices"
)

func (p *program) statements(tokens []token, s *scope) {
	decorated := false
	for _, statement := range split(tokens, ";") {
		p.statement(statement, s, decorated)
		decorated = statement[0].is("@")
	}
}

func (p *program) statement(tokens []token, s *scope, decorated bool) {
	for len(tokens) > 1 && tokens[0].kind == nameToken && oneOf(tokens[0].text, "async const let var") {
		tokens = tokens[1:]
	}
	first, colon := tokens[0], indexOf(tokens, ":")
	switch {
	case first.is("import") && !at(tokens, 1).is("(") && !at(tokens, 1).is("."), first.is("from") && p.lang == python,
		first.is("export") && at(tokens, len(tokens)-2).is("from"):
		p.imports = append(p.imports, expression{tokens, s})
		p.rename(tokens)
	case first.is("if") && p.neverRuns(tokens):
	case p.lang == python && oneOf(first.text, "def for") && first.kind == nameToken && colon > 2:
		body := tokens[colon+1:]
		if at(body, 0).is(block) {
			body = body[0].inner
		}
		if first.is("for") {
			p.statements(body, p.loop(tokens[1:colon], body, s))
		} else {
			p.function(tokens[1].text, tokens[2], body, s, s == p.top && !decorated)
		}
	case first.is("class") && p.lang == python:
		p.scan(tokens, s.child())
	case p.lang == python && first.kind == nameToken && oneOf(first.text, "if elif else try except finally with while") && colon > 0:
		p.scan(tokens[:colon], s)
		if body := tokens[colon+1:]; len(body) > 0 && indexOf(body, "if", "else", "while", "try", "with", "elif", "except", "finally") != 0 {
			p.statement(body, s, false)
		}
	case first.is("for") && len(tokens) > 2 && p.lang != python:
		header, body := tokens[1:len(tokens)-1], tokens[len(tokens)-1:]
		if i := indexOf(tokens, "("); p.lang == javaScript && i > 0 {
			header, body = tokens[i].inner, tokens[i+1:]
		}
		p.scan(body, p.loop(header, body, s))
	case (first.is("function") || first.is("func")) && at(tokens, 1).kind == nameToken && len(tokens) > 3:
		p.function(tokens[1].text, tokens[2], tokens[len(tokens)-1].inner, s, s == p.top)
	default:
		p.simple(tokens, s)
	}
}

// rename notes each "name as other" of an import.
func (p *program) rename(tokens []token) {
	for i, t := range tokens {
		if t.is("as") {
			p.renamed[at(tokens, i+1).text] = at(tokens, i-1).text
		}
		p.rename(t.inner)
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
func (p *program) neverRuns(tokens []token) bool {
	condition := at(tokens, 1)
	if p.lang == javaScript {
		return len(condition.inner) == 1 && condition.inner[0].is("false") && indexOf(tokens, "else") < 0
	}
	return p.lang == python && (p.library && condition.is("__name__") && at(tokens, 2).is("==") ||
		at(tokens, 2).is(":") && oneOf(condition.text, "False 0 TYPE_CHECKING"))
}

// simple reads a return, an assignment or an expression.
func (p *program) simple(tokens []token, s *scope) {
	if (tokens[0].is("return") || tokens[0].is("yield")) && s.routine != nil {
		result := tokens[1:]
		if tokens[0].is("yield") {
			result = []token{{kind: markToken, text: "[", inner: result, from: -1}}
		}
		s.routine.results = append(s.routine.results, expression{result, s})
	}
	i := indexOf(tokens, "=", ":=", "+=")
	if i <= 0 {
		p.scan(tokens, s)
		return
	}
	targets, value := tokens[:i], tokens[i+1:]
	if typed := indexOf(targets, ":"); typed > 0 {
		targets = targets[:typed]
	}
	if targets[0].is("export") {
		targets = targets[min(2, len(targets)-1):]
	}
	if params, body, ok := lambda(value); ok && len(targets) == 1 {
		p.function(targets[0].text, params, body, s, s == p.top && !tokens[0].is("export"))
		return
	}
	b, home := binding{expression: expression{value, s}}, p.top
	if s.routine != nil {
		home = s.routine.scope
	}
	if tokens[i].is("+=") {
		b.kind = extended
	}
	switch last := targets[len(targets)-1]; {
	case at(targets, len(targets)-2).is("."):
		p.top.bind("."+last.text, b)
	case len(targets) == 2 && last.is("["):
		b.kind = appended
		p.declaring(targets[0].text, s).bind(targets[0].text, b)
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
func bindAll(s *scope, targets []token, b binding) {
	whole := at(targets, 0)
	if len(targets) == 1 && whole.kind == nameToken {
		s.bind(whole.text, b)
		return
	}
	if len(targets) == 1 {
		targets = whole.inner
	}
	for i, target := range split(targets, ",") {
		if b.part = i + 1; whole.is("{") {
			b.part, b.key = 0, target[0].text
		}
		s.bind(target[len(target)-1].text, b)
	}
}

// loop reads "names in items" and returns the scope of the body.
func (p *program) loop(header, body []token, s *scope) *scope {
	inner := s.child()
	if i := indexOf(header, "in", "of", "range"); i > 0 {
		targets := slices.DeleteFunc(slices.Clone(header[:i]), func(t token) bool { return oneOf(t.text, "const let var :=") })
		if p.lang == golang {
			targets = targets[max(len(targets)-1, 0):]
		}
		bindAll(inner, targets, binding{expression: expression{header[i+1:], s}, kind: iterated, guard: body})
	}
	p.scan(header, s)
	return inner
}

// lambda takes apart a function that is written as an expression.
func lambda(tokens []token) (params token, body []token, ok bool) {
	if at(tokens, 0).is("async") {
		tokens = tokens[1:]
	}
	arrow, last := indexOf(tokens, "=>"), at(tokens, len(tokens)-1)
	switch first := at(tokens, 0); {
	case (first.is("function") || first.is("func")) && last.is("{"):
		return at(tokens, indexOf(tokens, "(")), last.inner, true
	case arrow == 1 && first.kind == nameToken:
		params = token{inner: tokens[:1]}
	case arrow > 0 && first.is("(") && (arrow == 1 || tokens[1].is(":")):
		params = first
	default:
		return params, nil, false
	}
	if at(tokens, arrow+1).is("{") {
		return params, tokens[arrow+1].inner, true
	}
	return params, append([]token{{kind: nameToken, text: "return"}}, tokens[arrow+1:]...), true
}

// function reads a function. One that is idle runs only if live code names it.
func (p *program) function(name string, params token, body []token, s *scope, idle bool) *routine {
	r := &routine{name: name, scope: s.child()}
	if r.scope.routine = r; idle {
		r.scope.owner = name
	}
	for _, param := range split(params.inner, ",") {
		b := binding{kind: parameter, part: len(r.params)}
		if param[0].is("*") || param[0].is("...") || at(param, 1).is("...") {
			b.kind = restParameter
		}
		if param[0].kind == markToken && len(param) > 1 {
			param = param[1:]
		}
		if i := indexOf(param, "="); i > 0 {
			b.expression = expression{param[i+1:], s}
		}
		if b.key = param[0].text; !oneOf(b.key, "self cls") {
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
func (p *program) scan(tokens []token, s *scope) {
	start := 0 // of the chain of names, calls and subscripts that is being read
	for i, t := range tokens {
		previous := at(tokens, i-1)
		if t.kind != markToken && !previous.is(".") || t.kind == markToken && !t.is(".") && !endsOperand(previous) {
			start = i
		}
		c := call{tokens[start : i+1], s}
		switch {
		case t.kind == nameToken:
			p.named[s.owner] = append(p.named[s.owner], t.text)
		case t.is(block), t.is("{") && p.lang != python:
			p.statements(t.inner, s)
		case t.kind == stringToken:
			if previous.is("$") {
				p.calls = append(p.calls, call{[]token{previous, {kind: markToken, text: "(", inner: []token{t}, to: t.to}}, s})
			}
			p.scan(t.inner, s)
		case t.is("(") && previous.kind == nameToken:
			p.calls = append(p.calls, c)
			p.mutation(c)
			fallthrough
		case t.inner != nil:
			p.group(t, c)
		}
	}
}

// mutation notes a call that adds to a list.
func (p *program) mutation(c call) {
	method, list := c.name()
	if args, _ := c.arguments(); len(c.tokens) == 4 && oneOf(method, "append push add extend") {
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
func (p *program) group(t token, c call) {
	if i := indexOf(t.inner, "for"); i > 0 && p.lang == python {
		s := c.scope
		for _, clause := range split(t.inner[i:], "for") {
			header := split(clause, "if")
			if len(header) > 0 {
				s = p.loop(header[0], clause[len(header[0]):], s)
				p.scan(clause[len(header[0]):], s)
			}
		}
		p.loops[t.from] = s
		p.scan(t.inner[:i], s)
		return
	}
	method, _ := c.name()
	each := binding{expression: c.receiver(), kind: iterated}
	for _, part := range split(t.inner, ",") {
		r := p.functions[part[0].text]
		if params, body, ok := lambda(part); ok {
			r = p.function("", params, body, c.scope, false)
			p.anonymous[part[0].from], each.guard = r, body
		} else {
			p.scan(part, c.scope)
		}
		if r != nil && len(r.params) > 0 && oneOf(method, "forEach map flatMap filter some every") {
			bindAll(r.scope, r.params[0][:1], each)
		}
	}
}
