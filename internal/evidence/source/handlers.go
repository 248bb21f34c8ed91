package source

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// handler is the code that runs when a call fails.
type handler struct {
	// start tells one handler from another.
	start *lex.Token
	body  []lex.Token
	// after is the code that follows it in the same block.
	after []lex.Token
}

// handlerAt returns the handler that the token at a place opens.
func handlerAt(p *place, body []lex.Token) []handler {
	return []handler{{start: &p.tokens[p.index], body: body, after: p.tokens[p.index+1:]}}
}

// handlers returns what runs when the call fails. There is none if the failure reaches the caller.
func (f *file) handlers(c call) []handler {
	if f.lang == lex.Go {
		return goHandler(c)
	}
	for p := *c.place; p.at(1).Is(".") && p.at(3).Is("("); {
		if p.index += 3; p.at(-1).Is("catch") {
			return promiseHandler(&p)
		}
	}
	for p := c.place; p != nil; p = p.outer {
		head := p.statement()
		var found []handler
		switch first := lex.At(head, 0); {
		case collectsErrors(p):
			if lex.Index(head, "=", "return", "in", "of") < 0 {
				return handlerAt(p, nil)
			}
			return nil
		case first.Is("try") && lex.At(head, 1).Is(":"): // its body may be on the same line
			found = clauses(p.tokens[p.index+len(until(p.tokens[p.index:], ";")):])
		case !p.at(0).Is(lex.Block) && !p.at(0).Is("{"):
		case first.Is("with") && lex.Index(head, "suppress") > 0 && !absentIsFine(head):
			found = handlerAt(p, nil)
		case first.Is("try"):
			found = clauses(p.tokens[p.index+1:])
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// collectsErrors reports whether the arguments at a place are those of a call that returns their errors among its results.
func collectsErrors(p *place) bool {
	args := p.at(0).Inner
	return p.at(-1).Is("allSettled") || p.at(-1).Is("gather") && lex.Index(args, "return_exceptions") >= 0 && lex.Index(args, "True") >= 0
}

// promiseHandler reads the argument of a promise's catch.
func promiseHandler(p *place) []handler {
	argument := p.at(0).Inner
	_, body, ok := lex.Lambda(argument)
	if !ok && !namesWord(argument, "console log logger noop") {
		return nil
	}
	// What an arrow gives back is no result of the function around it.
	if lex.At(body, 0).Is("return") && (body[len(body)-1].Is("(") || !isValue(body[1:])) {
		body = body[1:]
	}
	return handlerAt(p, body)
}

// clauses reads the except or catch clauses at the start of the tokens. It is nil if there is none.
func clauses(tokens []lex.Token) (found []handler) {
	for {
		if lex.At(tokens, 0).Is(";") {
			tokens = tokens[1:]
		}
		clause := until(tokens, ";", "finally")
		first := lex.At(clause, 0)
		if !first.Is("except") && !first.Is("catch") {
			break
		}
		end := lex.Index(clause, ":", "{")
		if first.Is("catch") && end > 0 {
			clause = clause[:end+1]
		}
		if found = append([]handler{}, found...); end > 0 && !absentIsFine(clause[:end]) {
			found = append(found, handler{start: &clause[0], body: clause[end:]})
		}
		tokens = tokens[len(clause):]
	}
	for i := range found {
		found[i].after = tokens
	}
	return found
}

// absentIsFine reports whether a clause catches only the error for a thing that is already gone, or for a way that is not offered.
func absentIsFine(clause []lex.Token) bool {
	return namesWord(clause, "found exist exists key missing cancelled import implemented") && mentions(clause, "Exception") == 0
}

// goHandler reads `f(ctx)`, `_ = f()`, `if err := f(); err != nil {…}`, and the last in two statements.
func goHandler(c call) []handler {
	end := *c.place
	for end.index+1 < len(end.tokens) && continuesChain(end.tokens, end.index+1) {
		end.index++ // as in Delete(…).Error
	}
	head, rest := c.place.statement(), end.tokens[end.index+1:]
	sign := lex.Index(head, "=", ":=")
	switch {
	case len(rest) > 0 && !rest[0].Is(";"):
		return nil
	case len(head) == len(c.chain)-1 && takesContext(c) && (end.outer == nil || end.outer.at(0).Is("{")), sign > 0 && head[sign-1].Is("_"):
		return handlerAt(&end, nil)
	case sign < 1:
		return nil
	}
	test := until(rest[min(1, len(rest)):], ";")
	if body, unequal := lex.Index(test, "{"), lex.Index(test, "!="); 0 < unequal && unequal < body && test[unequal-1].Is(head[sign-1].Text) {
		return []handler{{start: &test[body], body: test[body : body+1], after: rest[1+len(test):]}}
	}
	return nil
}

// outcome says how the function goes on. It is empty if the caller learns of the failure.
func (h handler) outcome(fn *function) Kind {
	if h.dealsWithFailure() {
		return ""
	}
	if result, returns := returned(h.body); returns {
		switch {
		case isSuccess(result):
			return ReportsSuccess
		case isValue(result) || slices.ContainsFunc(fn.returns, isValue):
			return ""
		}
		return CarriesOn
	}
	if i := lex.Index(h.after, "return", "raise", "throw"); i >= 0 {
		switch result := until(h.after[i+1:], ";"); {
		case !h.after[i].Is("return") || isFailure(result):
			return ""
		case isSuccess(result):
			return ReportsSuccess
		}
	}
	return CarriesOn
}

// dealsWithFailure reports whether a handler does anything but log and return. It may raise, answer a
// request, note the failure for later or try another way.
func (h handler) dealsWithFailure() bool {
	var body function
	(&file{}).walk(h.body, &body, nil)
	notes := func(b binding) bool {
		onlyLogged := body.logs(b.name) > 0 && mentions(h.after, b.name) == 0
		return b.kind == added || b.kind == assigned && !onlyLogged && (hasWord(b.name, "failure error success ok status deleted result") || isFailure(b.value))
	}
	return mentions(h.body, "raise")+mentions(h.body, "throw") > 0 || namesWord(h.body, "failed failures errors errs") ||
		slices.ContainsFunc(body.bindings, notes) || slices.ContainsFunc(body.calls, doesWork)
}

// returned finds what a handler returns.
func returned(tokens []lex.Token) (result []lex.Token, returns bool) {
	if i := lex.Index(tokens, "return"); i >= 0 {
		return until(tokens[i+1:], ";"), true
	}
	for _, t := range slices.Backward(tokens) {
		if t.Is("{") || t.Is(lex.Block) {
			return returned(t.Inner)
		}
	}
	return nil, false
}

func isValue(result []lex.Token) bool {
	return len(result) > 0 && !lex.OneOf(result[0].Text, "None undefined null nil")
}

// isFailure reports whether a result holds a false or an error. A field "error" that is empty is neither.
func isFailure(result []lex.Token) bool {
	for i, t := range result {
		empty := lex.At(result, i+1).Is(":") && !isValue(result[i+2:])
		if t.Is("False") || t.Is("false") || hasWord(t.Text, "err error failed fail") && !empty || isFailure(t.Inner) {
			return true
		}
	}
	return false
}

func isSuccess(result []lex.Token) bool {
	return !isFailure(result) && holds(result, func(t lex.Token) bool {
		return t.Is("True") || t.Is("true") || t.Is("nil") && len(result) == 1 || t.Kind == lex.String && hasWord(t.Text, "success successfully ok")
	})
}
