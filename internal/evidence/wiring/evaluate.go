package wiring

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// evaluate returns the values of an expression. What it does not understand is a hole.
func (p *program) evaluate(e expression) values {
	p.depth++
	defer func() { p.depth-- }()
	tokens := e.tokens
	for len(tokens) > 1 && tokens[0].Kind != lex.String && lex.OneOf(tokens[0].Text, "await new * ...") {
		tokens = tokens[1:]
	}
	if len(tokens) == 0 || p.depth > maxDepth || !p.spend(1+len(tokens)/16) {
		return textValues(hole)
	}
	part := func(tokens []lex.Token) values { return p.evaluate(expression{tokens, e.scope}) }
	if i, j := lex.Index(tokens, "if"), lex.Index(tokens, "else"); i > 0 && j > i {
		return part(tokens[:i]).or(part(tokens[j+1:]))
	}
	if i, j := lex.Index(tokens, "?"), lex.Index(tokens, ":"); i > 0 && j > i {
		return part(tokens[i+1 : j]).or(part(tokens[j+1:]))
	}
	if i := lex.Index(tokens, "or", "||", "??"); i > 0 {
		return part(tokens[:i]).or(part(tokens[i+1:])).known()
	}
	if lex.Index(tokens, ",") > 0 {
		return p.collection(lex.Token{Text: "[", Inner: tokens, From: -1}, e.scope)
	}
	for i := len(tokens) - 1; i > 0; i-- {
		switch t := tokens[i]; {
		case t.Is("as"):
			return part(tokens[:i])
		case t.Is("+"):
			return part(tokens[:i]).plus(part(tokens[i+1:]))
		case t.Is("/"):
			return part(tokens[:i]).joined(part(tokens[i+1:]))
		case t.Is("%"):
			operand := part(tokens[i+1:])
			if len(operand) == 1 && operand[0].isList {
				return format(part(tokens[:i]), operand[0].items, nil)
			}
			return format(part(tokens[:i]), []values{operand}, nil)
		}
	}
	return p.chain(expression{tokens, e.scope})
}

// chain evaluates an operand with the attributes, calls and subscripts after it, from the right.
func (p *program) chain(e expression) values {
	n := len(e.tokens)
	last, before := e.tokens[n-1], func(k int) values { return p.evaluate(expression{e.tokens[:n-k], e.scope}) }
	switch {
	case last.Kind == lex.String && lex.At(e.tokens, n-2).Kind == lex.String:
		return before(1).plus(p.operand(last, e.scope))
	case n == 1:
		return p.operand(last, e.scope)
	case last.Is("("):
		return p.result(e)
	case last.Is("{") && e.tokens[0].Is("["): // a slice literal of Go
		last.Text = "["
		return p.collection(last, e.scope)
	case last.Is("..."):
		return before(1)
	case last.Is("[") && lex.At(e.tokens, n-2).Is("parents"):
		up, err := strconv.Atoi(lex.At(last.Inner, 0).Text)
		if err == nil && up < maxDepth {
			return before(min(3, n)).change(func(name string) string { return name + strings.Repeat("/..", up+1) })
		}
	case last.Is("[") && lex.At(e.tokens, n-2).Is("environ"):
		return p.environment(p.evaluate(expression{last.Inner, e.scope}), nil)
	case last.Is("[") && lex.Index(last.Inner, ":") >= 0:
		return sliced(before(1), last.Inner)
	case last.Is("["):
		var picked values
		whole := before(1)
		for _, key := range p.evaluate(expression{last.Inner, e.scope}).texts() {
			picked.add(whole.pick(key))
		}
		return picked
	case lex.At(e.tokens, n-2).Is("."):
		return p.attribute(lex.At(e.tokens, n-3).Text, last.Text, func() values { return before(2) })
	}
	return textValues(hole)
}

func (p *program) operand(t lex.Token, s *scope) values {
	switch {
	case t.Kind == lex.String && t.Inner != nil:
		texts := []string{""}
		for _, part := range t.Inner {
			texts = product(texts, p.operand(part, s).texts())
		}
		return textValues(texts...)
	case t.Kind == lex.String, t.Kind == lex.Name && t.Text[0] <= '9' && t.Text[0] >= '0':
		return textValues(t.Text)
	case t.Is("__file__"), t.Is("__filename"):
		return textValues(rooted(p.Path))
	case t.Is("__dirname"):
		return textValues(p.home())
	case t.Is("__path__"):
		return listValue(textValues(p.home()))
	case t.Is("None"), t.Is("null"):
		return nil
	case t.Kind == lex.Name:
		return p.variable(t.Text, p.declaring(t.Text, s))
	case t.Is("(") && lex.Index(t.Inner, ",", "for") < 0:
		return p.evaluate(expression{t.Inner, s})
	case t.Is("("), t.Is("["), t.Is("{"):
		return p.collection(t, s)
	}
	return textValues(hole)
}

func (p *program) collection(t lex.Token, s *scope) values {
	if inner := p.loops[t.From]; inner != nil && lex.Index(t.Inner, "for") > 0 {
		return listValue(p.evaluate(expression{t.Inner[:lex.Index(t.Inner, "for")], inner}))
	}
	list := value{isList: true}
	for _, item := range lex.Split(t.Inner, ",", ";") {
		switch {
		case t.Is("{") && lex.At(item, 1).Is(":"):
			list.keys, item = append(list.keys, item[0].Text), item[2:]
		case t.Is("{") && (p.lang == lex.JavaScript || list.keys != nil):
			list.keys = append(list.keys, item[0].Text)
		}
		v := p.evaluate(expression{item, s})
		if (lex.At(item, 0).Is("*") || lex.At(item, 0).Is("...")) && len(v) == 1 && v[0].isList && list.keys == nil && len(v[0].items) <= maxChoices {
			list.items = append(list.items, v[0].items...)
		} else {
			list.items = append(list.items, v)
		}
	}
	return values{list}
}

func (p *program) variable(name string, s *scope) values {
	key := variable{name, s}
	if v, known := p.values[key]; known {
		return v
	}
	if s.bindings[name] == nil {
		return textValues(hole)
	}
	p.values[key] = textValues(hole) // for a name that is defined by itself
	var v values
	for _, b := range s.bindings[name] {
		switch b.kind {
		case extended:
			v = v.plus(p.evaluate(b.expression))
		case appended:
			v = v.plus(listValue(p.evaluate(b.expression)))
		case parameter, restParameter:
			if !slices.ContainsFunc(s.bindings[name], func(b binding) bool { return b.kind == iterated }) {
				v.add(p.passed(s.routine, b))
			}
		default:
			v.add(p.bound(name, b))
		}
		p.values[key] = v
	}
	return v
}

func (p *program) bound(name string, b binding) values {
	v := p.evaluate(b.expression)
	if b.kind == iterated {
		v = v.elements()
	}
	switch {
	case b.key != "":
		v = v.pick(b.key)
	case b.part > 0 && (p.lang != lex.Go || b.kind == iterated):
		v = v.pick(strconv.Itoa(b.part - 1))
	}
	return narrowed(v, name, b.guard)
}

// passed returns what the calls of a function give to one of its parameters.
func (p *program) passed(r *routine, b binding) (v values) {
	called := false
	p.spend(len(p.calls) / 64)
	for _, c := range p.calls {
		name, qualifier := c.name()
		if name == "parametrize" {
			v.add(p.parametrized(c, b.key))
		}
		if name != r.name || qualifier != "" && r.scope.parent == p.top || p.isProcessCall(c) || !p.runs(c) {
			continue
		}
		args, keywords := c.arguments()
		arg, given := keywords[b.key]
		switch called = true; {
		case b.kind == restParameter:
			v.add(listValue(p.evaluateAll(args[min(b.part, len(args)):])...))
		case given:
			v.add(p.evaluate(arg))
		case b.part < len(args):
			v.add(p.evaluate(args[b.part]))
		default:
			v.add(p.evaluate(b.expression))
		}
	}
	if !called && v == nil {
		return p.evaluate(b.expression)
	}
	return v
}

// parametrized returns what a call of pytest.mark.parametrize gives to a parameter of that name.
func (p *program) parametrized(c call, param string) values {
	args, _ := c.arguments()
	if len(args) < 2 {
		return nil
	}
	names := strings.FieldsFunc(p.evaluate(args[0]).words(0)[0], func(r rune) bool { return strings.ContainsRune(", "+separator, r) })
	switch i := slices.Index(names, param); {
	case i < 0:
		return nil
	case len(names) > 1:
		return p.evaluate(args[1]).elements().pick(strconv.Itoa(i))
	}
	return p.evaluate(args[1]).elements()
}

func (p *program) evaluateAll(args []expression) []values {
	all := make([]values, len(args))
	for i, arg := range args {
		all[i] = p.evaluate(arg)
	}
	return all
}
