package wiring

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

func (o *outline) statements(tokens []lex.Token, s *scope) {
	decorated := false
	for statement := range lex.Parts(tokens, ";") {
		o.statement(statement, s, decorated)
		decorated = statement[0].Is("@")
	}
}

func (o *outline) statement(tokens []lex.Token, s *scope, decorated bool) {
	for len(tokens) > 1 && (tokens[0].Is("async") || o.lang != lex.Python && (tokens[0].Is("const") || tokens[0].Is("let") || tokens[0].Is("var"))) {
		tokens = tokens[1:]
	}
	first, colon := &tokens[0], lex.Index(tokens, ":")
	switch {
	case o.isImport(tokens):
		o.imports = append(o.imports, expression{tokens, s})
		o.rename(tokens)
	case first.Is("if") && o.neverRuns(tokens):
	case o.lang == lex.Python && (first.Is("def") || first.Is("for")) && colon > 2:
		body := tokens[colon+1:]
		if lex.At(body, 0).Is(lex.Block) {
			body = body[0].Inner
		}
		if first.Is("for") {
			o.statements(body, o.loop(tokens[1:colon], body, s))
		} else {
			o.function(tokens[1].Text, tokens[2].Inner, body, s, s == o.top && !decorated)
		}
	case first.Is("class") && o.lang == lex.Python:
		o.scan(tokens, s.child())
	case o.lang == lex.Python && first.Kind == lex.Name && lex.OneOf(first.Text, "if elif else try except finally with while") && colon > 0:
		o.scan(tokens[:colon], s)
		if body := tokens[colon+1:]; len(body) > 0 && lex.Index(body, "if", "else", "while", "try", "with", "elif", "except", "finally") != 0 {
			o.statement(body, s, false)
		}
	case first.Is("for") && len(tokens) > 2 && o.lang != lex.Python:
		header, body := tokens[1:len(tokens)-1], tokens[len(tokens)-1:]
		if i := lex.Index(tokens, "("); o.lang == lex.JavaScript && i > 0 {
			header, body = tokens[i].Inner, tokens[i+1:]
		}
		o.scan(body, o.loop(header, body, s))
	case (first.Is("function") || first.Is("func")) && lex.At(tokens, 1).Kind == lex.Name && len(tokens) > 3:
		o.function(tokens[1].Text, tokens[2].Inner, tokens[len(tokens)-1].Inner, s, s == o.top)
	default:
		o.simple(tokens, s)
	}
}

func (o *outline) isImport(statement []lex.Token) bool {
	switch first := &statement[0]; {
	case first.Is("import"):
		return !lex.At(statement, 1).Is("(") && !lex.At(statement, 1).Is(".")
	case first.Is("export"):
		return lex.At(statement, len(statement)-2).Is("from")
	default:
		return first.Is("from") && o.lang == lex.Python
	}
}

// rename notes each "name as other" of an import.
func (o *outline) rename(tokens []lex.Token) {
	for i := range tokens {
		t := &tokens[i]
		if t.Is("as") {
			o.renamed[lex.At(tokens, i+1).Text] = lex.At(tokens, i-1).Text
		}
		o.rename(t.Inner)
	}
}

// called is [call.name] with the names that the modules themselves use.
func (o *outline) called(c call) (name, qualifier string) {
	if name, qualifier = c.name(); qualifier == "" {
		name = cmp.Or(o.renamed[name], name)
	}
	return name, cmp.Or(o.renamed[qualifier], qualifier)
}

// neverRuns recognises the conditions that keep code from running.
func (o *outline) neverRuns(tokens []lex.Token) bool {
	condition := lex.At(tokens, 1)
	if o.lang == lex.JavaScript {
		return len(condition.Inner) == 1 && condition.Inner[0].Is("false") && lex.Index(tokens, "else") < 0
	}
	return o.lang == lex.Python && (o.imported && condition.Is("__name__") && lex.At(tokens, 2).Is("==") ||
		lex.At(tokens, 2).Is(":") && lex.OneOf(condition.Text, "False 0 TYPE_CHECKING"))
}

// simple reads a return, an assignment or an expression.
func (o *outline) simple(tokens []lex.Token, s *scope) {
	if (tokens[0].Is("return") || tokens[0].Is("yield")) && s.routine != nil {
		result := tokens[1:]
		if tokens[0].Is("yield") {
			result = []lex.Token{{Kind: lex.Mark, Text: "[", Inner: result, From: -1}}
		}
		s.routine.results = append(s.routine.results, expression{result, s})
	}
	i := lex.Index(tokens, "=", ":=", "+=")
	if i <= 0 {
		o.scan(tokens, s)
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
		o.function(targets[0].Text, params, body, s, s == o.top && !tokens[0].Is("export"))
		return
	}
	b, home := binding{expression: expression{value, s}}, o.top
	if s.routine != nil {
		home = s.routine.scope
	}
	if tokens[i].Is("+=") {
		b.kind = extended
	}
	switch last := targets[len(targets)-1]; {
	case lex.At(targets, len(targets)-2).Is("."):
		o.top.bind("."+last.Text, b)
	case len(targets) == 2 && last.Is("["):
		b.kind = appended
		o.declaring(targets[0].Text, s).bind(targets[0].Text, b)
	default:
		bindAll(home, targets, b)
	}
	o.scan(value, s)
}

// declaring returns the scope that has the name.
func (o *outline) declaring(name string, s *scope) *scope {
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
func (o *outline) loop(header, body []lex.Token, s *scope) *scope {
	inner := s.child()
	if i := lex.Index(header, "in", "of", "range"); i > 0 {
		targets := slices.DeleteFunc(slices.Clone(header[:i]), func(t lex.Token) bool { return lex.OneOf(t.Text, "const let var :=") })
		if o.lang == lex.Go {
			targets = targets[max(len(targets)-1, 0):]
		}
		bindAll(inner, targets, binding{expression: expression{header[i+1:], s}, kind: iterated, guard: body})
	}
	o.scan(header, s)
	return inner
}

// function reads a function. One that is idle runs only if live code names it.
func (o *outline) function(name string, params, body []lex.Token, s *scope, idle bool) *routine {
	r := &routine{name: name, scope: s.child()}
	if r.scope.routine = r; idle {
		r.scope.owner = name
	}
	for param := range lex.Parts(params, ",") {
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
		if b.key = param[0].Text; b.key != "self" && b.key != "cls" {
			r.scope.bind(b.key, b)
			r.params = append(r.params, param)
		}
	}
	if name != "" {
		o.functions[name] = r
	}
	if o.nesting++; o.nesting <= maxDepth {
		o.statements(body, r.scope)
	}
	o.nesting--
	return r
}

// scan finds the calls, loops and functions within an expression.
func (o *outline) scan(tokens []lex.Token, s *scope) {
	start := 0 // of the chain of names, calls and subscripts that is being read
	for i := range tokens {
		t, previous := &tokens[i], lex.At(tokens, i-1)
		if t.Kind != lex.Mark && !previous.Is(".") || t.Kind == lex.Mark && !t.Is(".") && !lex.EndsOperand(previous) {
			start = i
		}
		switch c := (call{tokens[start : i+1], s}); {
		case t.Kind == lex.Name:
			if !o.imported { // of which every function is live
				o.named[s.owner] = append(o.named[s.owner], t.Text)
			}
		case t.Is(lex.Block), t.Is("{") && o.lang != lex.Python:
			o.statements(t.Inner, s)
		case t.Kind == lex.String:
			if previous.Is("$") {
				o.calls = append(o.calls, call{[]lex.Token{*previous, {Kind: lex.Mark, Text: "(", Inner: tokens[i : i+1], To: t.To}}, s})
			}
			o.scan(t.Inner, s)
		case t.Is("(") && previous.Kind == lex.Name:
			o.calls = append(o.calls, c)
			o.mutation(c)
			fallthrough
		case t.Inner != nil:
			o.group(t, c)
		}
	}
}

// mutation notes a call that adds to a list.
func (o *outline) mutation(c call) {
	if len(c.tokens) != 4 {
		return
	}
	if method, list := c.name(); lex.OneOf(method, "append push add extend") {
		args, _ := c.arguments()
		for _, arg := range args {
			b := binding{expression: arg, kind: appended}
			if method == "extend" {
				b.kind = extended
			}
			o.declaring(list, c.scope).bind(list, b)
		}
	}
}

// comprehension scans Python's [item for names in items if test].
func (o *outline) comprehension(t *lex.Token, s *scope) {
	i := lex.Index(t.Inner, "for")
	for clause := range lex.Parts(t.Inner[i:], "for") {
		if header := lex.Split(clause, "if"); len(header) > 0 {
			s = o.loop(header[0], clause[len(header[0]):], s)
			o.scan(clause[len(header[0]):], s)
		}
	}
	o.loops[t.From] = s
	o.scan(t.Inner[:i], s)
}

// group scans the inside of brackets, which are the last token of c.
func (o *outline) group(t *lex.Token, c call) {
	if o.lang == lex.Python && lex.Index(t.Inner, "for") > 0 {
		o.comprehension(t, c.scope)
		return
	}
	method, _ := c.name()
	var guard []lex.Token
	for part := range lex.Parts(t.Inner, ",") {
		var r *routine
		if params, body, ok := lex.Lambda(part); ok {
			r = o.function("", params, body, c.scope, false)
			o.anonymous[part[0].From], guard = r, body
		} else if o.scan(part, c.scope); iterates(method) {
			r = o.functions[part[0].Text]
		}
		if r != nil && len(r.params) > 0 && iterates(method) {
			bindAll(r.scope, r.params[0][:1], binding{expression: c.receiver(), kind: iterated, guard: guard})
		}
	}
}

// iterates recognises the methods that hand each item of a list to a function.
func iterates(method string) bool {
	switch method {
	case "forEach", "map", "flatMap", "filter", "some", "every":
		return true
	}
	return false
}

// onlyImports outlines a module of which nothing else matters.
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
