package source

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// file is the outline of one file.
type file struct {
	path, text string
	lang       lex.Language
	// functions starts with the code that is outside any.
	functions []*function
}

// function is a named function. What its anonymous functions hold counts as its own.
type function struct {
	// class is that of a method, or the type of its receiver.
	name, class  string
	line         int
	params, body []lex.Token
	// decorators are the lines that start with @ above a Python function.
	decorators []lex.Token
	outer      *function

	calls    []call
	bindings []binding
	// returns holds the first result of each return statement.
	returns [][]lex.Token
}

// call is a chain of names, calls and subscripts that ends in arguments.
type call struct {
	chain []lex.Token
	// place is where the arguments stand.
	place *place
}

// place is a position in a list of tokens, within the group at another place.
type place struct {
	tokens []lex.Token
	index  int
	outer  *place
}

func (p *place) at(offset int) *lex.Token { return lex.At(p.tokens, p.index+offset) }

// statement returns the tokens of the place's statement that stand before it.
func (p *place) statement() []lex.Token {
	const longest = 100
	start := p.index
	for start > max(p.index-longest, 0) && !p.tokens[start-1].Is(";") {
		start--
	}
	return p.tokens[start:p.index]
}

func (c call) name() string      { return lex.At(c.chain, len(c.chain)-2).Text }
func (c call) line() int         { return lex.At(c.chain, len(c.chain)-2).Line }
func (c call) args() []lex.Token { return c.chain[len(c.chain)-1].Inner }

// receiver joins the names before the one that is called: "self.store" for self.store.delete().
func (c call) receiver() string {
	var names []string
	for _, t := range c.chain[:max(len(c.chain)-2, 0)] {
		if t.Kind == lex.Name {
			names = append(names, t.Text)
		}
	}
	return strings.Join(names, ".")
}

// binding is one way in which a name gets a value.
type binding struct {
	name  string
	value []lex.Token
	line  int
	kind  bindingKind
	// group is where the brackets around a field stand.
	group *place
}

type bindingKind int

const (
	assigned bindingKind = iota
	// added is a += or an append.
	added
	// iterated is the variable of a loop over the value.
	iterated
	// field is a keyword argument, or a key of an object.
	field
)

func outline(path, text string, tokens []lex.Token) *file {
	top := &function{body: tokens}
	f := &file{path: path, text: text, lang: lex.LanguageOf(path), functions: []*function{top}}
	f.walk(tokens, top, nil)
	return f
}

// walk notes the functions, calls, bindings and returns of the tokens in the group at outer.
func (f *file) walk(tokens []lex.Token, fn *function, outer *place) {
	chain := 0 // where the chain that is being read starts
	for i := 0; i < len(tokens); i++ {
		t := &tokens[i]
		if i == 0 || !continuesChain(tokens, i) {
			chain = i
		}
		switch {
		case t.Kind == lex.Name:
			f.keyword(tokens, i, fn)
		case t.Is("=") || t.Is(":=") || t.Is("+=") || t.Is(":"):
			f.bind(tokens, i, fn, outer)
		case t.Is("("):
			if inner, end := f.declared(tokens, i); inner != nil {
				inner.outer, inner.params, f.functions = fn, t.Inner, append(f.functions, inner)
				inner.class = f.classOf(&place{tokens, i, outer})
				f.walk(inner.body, inner, nil)
				i = end
				continue
			}
			here := &place{tokens, i, outer}
			if role := lex.At(t.Inner, 0); chain == i && role.Kind == lex.String && lex.At(t.Inner, 1).Is(",") {
				// A pair such as ("system", text).
				fn.bindings = append(fn.bindings, binding{name: role.Text, value: t.Inner[2:], line: role.Line, kind: field, group: here})
			}
			if chain < i && tokens[i-1].Kind == lex.Name {
				fn.called(call{tokens[chain : i+1], here})
			}
			f.walk(t.Inner, fn, here)
		case t.Inner != nil:
			f.walk(t.Inner, fn, &place{tokens, i, outer})
		}
	}
}

// continuesChain reports whether tokens[i] is an attribute, call or subscript of what stands before it.
func continuesChain(tokens []lex.Token, i int) bool {
	t, previous := &tokens[i], &tokens[i-1]
	switch {
	case t.Kind != lex.Mark:
		return previous.Is(".")
	case t.Is("?") || t.Is("!"):
		return lex.At(tokens, i+1).Is(".")
	case t.Is("(") || t.Is("["):
		return previous.Is(".") || lex.EndsOperand(previous) && !isKeyword(previous)
	}
	return t.Is(".")
}

func isKeyword(t *lex.Token) bool {
	switch t.Text {
	case "if", "elif", "else", "for", "while", "switch", "with", "in", "of", "and", "or", "not", "await", "async", "yield", "return", "function", "func", "range":
		return t.Kind == lex.Name
	}
	return false
}

// until returns the tokens before the first of the marks or keywords.
func until(tokens []lex.Token, ends ...string) []lex.Token {
	const longest = 500 // so that a line of many assignments costs no more than its length
	tokens = tokens[:min(len(tokens), longest)]
	if end := lex.Index(tokens, ends...); end >= 0 {
		return tokens[:end]
	}
	return tokens
}

// keyword notes a return or a loop.
func (f *file) keyword(tokens []lex.Token, i int, fn *function) {
	switch rest := tokens[i+1:]; tokens[i].Text {
	case "return":
		fn.returns = append(fn.returns, until(rest, ";", ","))
	case "for":
		if f.lang == lex.JavaScript {
			rest = lex.At(rest, 0).Inner
		}
		header := until(rest, ";", ":", "{", "if", "for")
		if in := lex.Index(header, "in", "of", ":="); in > 0 {
			fn.bindings = append(fn.bindings, binding{name: header[in-1].Text, value: header[in+1:], line: tokens[i].Line, kind: iterated})
		}
	}
}

// bind notes the assignment, keyword argument or key whose sign is tokens[i].
func (f *file) bind(tokens []lex.Token, i int, fn *function, outer *place) {
	target, before, rest := lex.At(tokens, i-1), lex.At(tokens, i-2), tokens[i+1:]
	startsItem := outer != nil && (i == 1 || before.Is(",") || before.Is(";"))
	b := binding{name: target.Text, line: target.Line}
	switch sign := tokens[i]; {
	case lex.At(rest, 0).Is("range"), sign.Is("=") && (target.Is("==") || target.Is("!=")):
		return
	case startsItem && (sign.Is(":") && outer.at(0).Is("{") || sign.Is("=") && outer.at(0).Is("(")):
		b.kind, b.value, b.group = field, until(rest, ",", ";"), outer
	case sign.Is(":"):
		return
	default:
		b.name, b.value = f.target(tokens[:i]), until(rest, ";")
		if sign.Is("+=") {
			b.kind = added
		}
	}
	fn.bindings = append(fn.bindings, b)
}

// target returns the name that an assignment sets, from the tokens before its sign.
func (f *file) target(tokens []lex.Token) string {
	const longest = 20
	start := len(tokens)
	for start > max(len(tokens)-longest, 0) && !tokens[start-1].Is(";") && !isKeyword(&tokens[start-1]) {
		start--
	}
	tokens = until(tokens[start:], ":", ",") // a type, or further results
	last := lex.At(tokens, len(tokens)-1)
	if last.Is("[") || last.Is("{") {
		last = lex.At(last.Inner, 0)
	}
	return last.Text
}

// called notes a call, and what it adds to a list or a buffer, or gives to a callback.
func (fn *function) called(c call) {
	fn.calls = append(fn.calls, c)
	args, receiver := c.args(), c.chain[:max(len(c.chain)-3, 0)]
	if lex.At(receiver, len(receiver)-1).Is("?") {
		receiver = receiver[:len(receiver)-1]
	}
	switch c.name() {
	case "to_thread":
		// It calls its first argument.
		if target := until(args, ","); len(target) > 1 {
			fn.calls = append(fn.calls, call{append(slices.Clip(target), c.chain[len(c.chain)-1]), c.place})
		}
	case "append", "push", "extend", "unshift", "WriteString":
		if len(receiver) > 0 {
			fn.bindings = append(fn.bindings, binding{name: receiver[len(receiver)-1].Text, value: args, line: c.line(), kind: added})
		}
	case "Fprintf", "Fprintln":
		if comma := lex.Index(args, ","); comma > 0 {
			fn.bindings = append(fn.bindings, binding{name: args[comma-1].Text, value: args[comma+1:], line: c.line(), kind: added})
		}
	case "forEach", "map", "flatMap":
		if params, _, ok := lex.Lambda(args); ok {
			fn.bindings = append(fn.bindings, binding{name: lex.At(params, 0).Text, value: receiver, line: c.line(), kind: iterated})
		}
	}
}

// declared returns the named function whose parameters are tokens[i], if there is one, and the index of its body.
func (f *file) declared(tokens []lex.Token, i int) (*function, int) {
	at := i - 1 // of the name
	if lex.At(tokens, at).Is("[") && f.lang != lex.JavaScript {
		at-- // type parameters
	}
	name, before := lex.At(tokens, at), lex.At(tokens, at-1)
	switch f.lang {
	case lex.Python:
		if before.Is("def") && name.Kind == lex.Name {
			return pythonFunction(tokens, at)
		}
	case lex.Go:
		if name.Kind == lex.Name && !name.Is("func") && (before.Is("func") || before.Is("(") && lex.At(tokens, at-2).Is("func")) {
			return braced(name, tokens, i)
		}
	default:
		if next := lex.At(tokens, i+1); next.Is("{") || next.Is(":") || next.Is("=>") {
			if name, named := scriptName(tokens, at); named {
				return braced(name, tokens, i)
			}
		}
	}
	return nil, 0
}

// classOf names the class of the method whose parameters are at a place.
func (f *file) classOf(params *place) string {
	if receiver := params.at(-2).Inner; f.lang == lex.Go {
		return lex.At(receiver, len(receiver)-1).Text
	}
	if params.outer == nil {
		return ""
	}
	head := params.outer.statement()
	if i := lex.Index(head, "class"); i >= 0 {
		return lex.At(head, i+1).Text
	}
	return ""
}

func pythonFunction(tokens []lex.Token, name int) (*function, int) {
	statement := until(tokens[name:], ";")
	fn := &function{name: statement[0].Text, line: statement[0].Line, body: statement[lex.Index(statement, ":")+1:]}
	if lex.At(fn.body, 0).Is(lex.Block) {
		fn.body = fn.body[0].Inner
	} else if len(fn.body) == len(statement) {
		return nil, 0
	}
	const longest = 50
	above := lex.Split(tokens[max(name-longest, 0):name], ";")
	for _, line := range slices.Backward(above[:len(above)-1]) {
		if !lex.At(line, 0).Is("@") {
			break
		}
		fn.decorators = append(fn.decorators, line...)
	}
	return fn, name + len(statement) - 1
}

// scriptName returns the name of a JavaScript function, method or arrow whose parameters follow tokens[at].
func scriptName(tokens []lex.Token, at int) (*lex.Token, bool) {
	if lex.At(tokens, at).Is(">") && lex.At(tokens, at-2).Is("<") {
		at -= 3
	}
	for lex.At(tokens, at).Is("function") || lex.At(tokens, at).Is("async") {
		at--
	}
	if sign := lex.At(tokens, at); sign.Is("=") || sign.Is(":") {
		at--
	} else if before := lex.At(tokens, at-1); before.Is(".") || before.Is("?") {
		return sign, false
	}
	name := lex.At(tokens, at)
	return name, name.Kind == lex.Name && !isKeyword(name) && !name.Is("catch")
}

// braced finds the body that follows the parameters at tokens[i], past any type of the result.
func braced(name *lex.Token, tokens []lex.Token, i int) (*function, int) {
	const longest = 60
	angles := 0
	for j := i + 1; j < min(len(tokens), i+longest); j++ {
		switch t, previous := tokens[j], tokens[j-1]; {
		case t.Is("<") && !lex.At(tokens, j+1).Is("-"):
			angles++
		case t.Is(">"):
			angles--
		case angles > 0:
		case t.Is(";") || t.Is(",") || t.Is("=") || previous.Is("=>") && !t.Is("{"):
			return nil, 0
		case t.Is("{") && !lex.OneOf(previous.Text, ": | & interface struct"):
			return &function{name: name.Text, line: name.Line, body: t.Inner}, j
		}
	}
	return nil, 0
}

// bound lists the bindings of a variable, in the nearest function that has any.
func (fn *function) bound(name string) (found []binding) {
	for ; fn != nil && found == nil; fn = fn.outer {
		for _, b := range fn.bindings {
			if b.name == name && b.kind != field {
				found = append(found, b)
			}
		}
		if fn.takes(name) {
			break
		}
	}
	return found
}

// takes reports whether the function has a parameter of this name.
func (fn *function) takes(name string) bool { return lex.Index(fn.params, name) >= 0 }

// typeOf returns what follows a parameter's name: its type and its default.
func (fn *function) typeOf(name string) []lex.Token {
	if !fn.takes(name) {
		return nil
	}
	return until(fn.params[lex.Index(fn.params, name)+1:], ",")
}

// mentions counts how often a name stands in the tokens, at any depth.
func mentions(tokens []lex.Token, name string) (count int) {
	for i := range tokens {
		if count += mentions(tokens[i].Inner, name); tokens[i].Is(name) {
			count++
		}
	}
	return count
}

// holds reports whether a token at any depth passes the test.
func holds(tokens []lex.Token, test func(lex.Token) bool) bool {
	for i := range tokens {
		if test(tokens[i]) || holds(tokens[i].Inner, test) {
			return true
		}
	}
	return false
}

// namesWord reports whether a name at any depth has one of the words.
func namesWord(tokens []lex.Token, list string) bool {
	return holds(tokens, func(t lex.Token) bool { return t.Kind == lex.Name && hasWord(t.Text, list) })
}
