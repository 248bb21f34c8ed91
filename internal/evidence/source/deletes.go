package source

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// handler is the code that runs when a call fails.
type handler struct {
	body []lex.Token
	// after is the code that follows it in the same block.
	after []lex.Token
}

// swallowed finds the deletes of stored data whose failure is caught and goes no further.
func (f *file) swallowed(fn *function) (sites []Site) {
	// A cache holds copies that expire, and a view goes on showing what it could not delete.
	if hasWord(path.Base(f.path), "cache tsx jsx") {
		return nil
	}
	var reported []*lex.Token
	for _, c := range fn.calls {
		if !f.deletesData(fn, c) {
			continue
		}
		for _, h := range f.handlers(c) {
			kind := h.outcome(fn)
			if kind == "" || len(h.body) > 0 && slices.Contains(reported, &h.body[0]) {
				continue
			}
			if sites = append(sites, Site{Line: c.line(), Name: deleteName(c), Kind: kind}); len(h.body) > 0 {
				reported = append(reported, &h.body[0])
			}
			break
		}
	}
	return sites
}

// deleteName names a delete by its call and the object that has it, or as the statement that it is.
func deleteName(c call) string {
	if !lex.OneOf(verb(c.name()), deleteVerbs) {
		return "DELETE"
	}
	receiver := c.receiver()
	if object := receiver[strings.LastIndexByte(receiver, '.')+1:]; object != "" && !lex.OneOf(object, "self this") {
		return object + "." + c.name()
	}
	return c.name()
}

// deletesData tells the delete of a memory, or of a row in a store, from that of a file, a lock or a key of a map.
func (f *file) deletesData(fn *function, c call) bool {
	const (
		stored = memoryNouns + ` vector vectors vec embedding embeddings store storage db database collection index graph node nodes edge edges
			entity entities point points document documents chunk chunks record records message messages history user block blocks
			agent namespace`
		passing = "tmp temp cache cached lock locks listener listeners handler timer dir directory os fs shutil sandbox pending queue map set test"
	)
	name := c.name()
	if !lex.OneOf(verb(name), deleteVerbs) {
		return lex.OneOf(firstWord(name), "execute exec run query prepare") && holds(c.args(), func(t lex.Token) bool {
			return t.Kind == lex.String && (strings.HasPrefix(strings.TrimSpace(t.Text), "DELETE FROM") || strings.Contains(t.Text, "DETACH DELETE"))
		}) && hasWord(fn.name, deleteVerbs+" clear reset")
	}
	callee := c.receiver() + "." + name
	awaited := lex.Index(c.place.statement(), "await") >= 0
	switch {
	case hasWord(callee, passing), hasWord(fn.name, "tmp temp cache lock locks"), containsAny(callee, "localStorage", "sessionStorage"):
		return false
	case len(c.chain) == 2 && (name == "delete" || f.lang == lex.JavaScript && !awaited):
		return false
	case name == "remove" || name == "delete" && f.lang == lex.JavaScript && !awaited:
		// Lists, sets and maps have these methods too.
		return lex.OneOf(lastWord(c.receiver()), "store storage db database collection index memory repo repository")
	}
	if verb(name) == "drop" {
		return lastWord(strings.TrimSuffix(callee, ".drop")) == "collection" // a table or an index is dropped to change the schema
	}
	if len(c.chain) == 2 {
		return hasWord(name, memoryNouns+" vector vectors") || namesWord(c.args(), memoryNouns)
	}
	return hasWord(callee, stored) || hasWord(fn.name, memoryNouns) || namesWord(c.args(), memoryNouns+" vector")
}

// handlers returns what runs when the call fails. There is none if the failure reaches the caller,
// or if the call itself undoes a step that failed.
func (f *file) handlers(c call) []handler {
	if f.lang == lex.Go {
		return goHandler(c)
	}
	if p := c.place; p.at(1).Is(".") && p.at(2).Is("catch") {
		if _, body, ok := lex.Lambda(p.at(3).Inner); ok {
			return []handler{{body: body, after: p.tokens[p.index+4:]}}
		}
		return nil
	}
	var found []handler
	for p := c.place; p != nil; p = p.outer {
		head := p.statement()
		switch first := lex.At(head, 0); {
		case first.Is("try") && lex.At(head, 1).Is(":") && found == nil: // its body may be on the same line
			found = clauses(p.tokens[p.index+len(until(p.tokens[p.index:], ";")):])
		case !p.at(0).Is(lex.Block) && !p.at(0).Is("{"):
		case first.Is("except") || lex.Index(head, "catch") >= 0:
			return nil
		case found != nil:
		case first.Is("with") && lex.Index(head, "suppress") > 0 && !absentIsFine(head):
			found = []handler{{after: p.tokens[p.index+1:]}}
		case first.Is("try") && lex.Index(head, "finally") < 0:
			found = clauses(p.tokens[p.index+1:])
		}
	}
	return found
}

// statement returns the tokens of the place's statement that stand before it.
func (p *place) statement() []lex.Token {
	const longest = 100
	start := p.index
	for start > max(p.index-longest, 0) && !p.tokens[start-1].Is(";") {
		start--
	}
	return p.tokens[start:p.index]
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
			found = append(found, handler{body: clause[end:]})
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
	return namesWord(clause, "found exist exists key missing cancelled import implemented") && !holds(clause, func(t lex.Token) bool { return t.Is("Exception") })
}

// goHandler reads `_ = f()`, `if err := f(); err != nil {…}`, and the same in two statements.
func goHandler(c call) []handler {
	p := c.place
	head, rest := p.statement(), p.tokens[p.index+1:]
	sign := lex.Index(head, "=", ":=")
	for outer := p.outer; outer != nil; outer = outer.outer {
		if condition := outer.statement(); lex.Index(condition, "defer") >= 0 || lex.Index(condition, "!=") > 0 && namesWord(condition, "err") {
			return nil
		}
	}
	if sign < 1 || !lex.At(rest, 0).Is(";") && len(rest) > 0 {
		return nil
	}
	if head[sign-1].Is("_") {
		return []handler{{after: rest}}
	}
	test := until(rest[min(1, len(rest)):], ";")
	if body := lex.Index(test, "{"); body > 0 && lex.Index(test[:body], "!=") == lex.Index(test, head[sign-1].Text)+1 && lex.Index(test, "!=") > 0 {
		return []handler{{body: test[body : body+1], after: rest[1+len(test):]}}
	}
	return nil
}

// outcome says what the caller learns of the failure: nothing of it is an empty kind.
func (h handler) outcome(fn *function) Kind {
	if tellsOfFailure(h.body) {
		return ""
	}
	if result, returns := returned(h.body); returns {
		if isSuccess(result) {
			return ReportsSuccess
		} else if len(result) > 0 && !lex.OneOf(result[0].Text, "None undefined nil") || slices.ContainsFunc(fn.returns, isValue) {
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

// tellsOfFailure reports whether a handler does anything but log and return. It may raise, answer a
// request, note the failure for later or try another way.
func tellsOfFailure(body []lex.Token) bool {
	var h function
	(&file{}).walk(body, &h, nil)
	if holds(body, func(t lex.Token) bool { return t.Is("raise") || t.Is("throw") }) {
		return true
	}
	return slices.ContainsFunc(h.bindings, func(b binding) bool {
		return b.kind == added || b.kind == assigned && (hasWord(b.name, "failed failure failures errors errs error success ok status deleted result") || isFailure(b.value))
	}) || holds(body, func(t lex.Token) bool { return t.Kind == lex.Name && hasWord(t.Text, "failed failures errors errs") }) ||
		slices.ContainsFunc(h.calls, func(c call) bool { return !isLogCall(c) && !isPrintCall(c) && !isHarmless(c) })
}

// isHarmless reports whether a call only prepares a log line or tidies up.
func isHarmless(c call) bool {
	for p := c.place.outer; p != nil; p = p.outer {
		if p.at(0).Is("(") {
			return true
		}
	}
	return lex.OneOf(c.name(), "str String format_exc print_exc rollback Rollback close getLogger") || hasWord(c.name(), "log logger warn debug")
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
	return len(result) > 0 && !lex.OneOf(result[0].Text, "None undefined nil")
}

func isFailure(result []lex.Token) bool {
	return holds(result, func(t lex.Token) bool {
		return t.Is("False") || t.Is("false") || hasWord(t.Text, "err error failed fail")
	})
}

func isSuccess(result []lex.Token) bool {
	return !isFailure(result) && holds(result, func(t lex.Token) bool {
		return t.Is("True") || t.Is("true") || t.Is("nil") && len(result) == 1 || t.Kind == lex.String && hasWord(t.Text, "success successfully ok")
	})
}
