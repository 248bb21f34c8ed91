package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// python reads a module, or a class that the inherited skip covers.
func (r *reader) python(statements [][]lex.Token, inherited Skip) {
	var decorated Skip
	for _, s := range statements {
		if s[0].Is("async") && len(s) > 1 {
			s = s[1:]
		}
		name, body := lex.At(s, 1).Text, lex.Split(s[len(s)-1].Inner, ";")
		switch {
		case s[0].Is("@"):
			decorated = cmp.Or(decorated, r.marker(s[1:]))
			continue
		case s[0].Is("class"):
			if skip := cmp.Or(inherited, decorated); skip.Cause != 0 {
				r.test(skip, name)
			} else {
				r.python(body, skip)
			}
		case s[0].Is("def") && strings.HasPrefix(name, "test"):
			r.test(cmp.Or(inherited, decorated, r.guard(body), r.helper(lex.At(s, 2).Inner)), "")
		case s[0].Is("def"):
			r.skips[name] = r.guard(body) // a fixture or a helper
		case s[0].Is("if") || s[0].Is("pytest"):
			inherited = cmp.Or(inherited, r.guard([][]lex.Token{s}))
		default:
			if name, value := r.assign(s); name == "pytestmark" {
				inherited = cmp.Or(inherited, r.marker(value))
			} else {
				r.skips[name] = r.marker(value)
			}
		}
		decorated = Skip{}
	}
}

// marker reads a decorator, or a list of them.
func (r *reader) marker(tokens []lex.Token) (skip Skip) {
	last := lex.At(tokens, len(tokens)-1)
	if len(tokens) == 1 && last.Kind == lex.Name {
		return r.skips[last.Text]
	}
	if len(tokens) == 1 {
		for _, item := range lex.Split(last.Inner, ",") {
			skip = cmp.Or(skip, r.marker(item))
		}
		return skip
	}
	args := lex.Split(last.Inner, ",")
	if last.Is("(") {
		tokens = tokens[:len(tokens)-1]
	}
	switch name := lex.At(tokens, len(tokens)-1); {
	case lex.OneOf(name.Text, "skipif skipIf skipUnless") && len(args) > 0:
		return r.when(args[0], !name.Is("skipUnless"))
	case name.Is("skip"):
		return Skip{Cause: Disabled, Line: name.Line + 1}
	case lex.At(tokens, len(tokens)-3).Is("mark"):
		return r.deselected(tokens[len(tokens)-1:])
	}
	return Skip{}
}

// guard reads the body of a Python or Go function for a skip that comes before its work.
func (r *reader) guard(statements [][]lex.Token) Skip {
	for _, s := range statements {
		last, skip := s[len(s)-1], r.helper(s)
		if s[0].Is("if") && lex.Index(s, "=", ":=") > 0 {
			s = s[1:] // Go's "if x := f(); test {" comes in two parts
		}
		switch {
		case skips(s):
			skip = Skip{Cause: Disabled, Line: s[0].Line + 1}
		case last.Is("{") && lex.Index(s, "=", ":=", "for", "else") < 0, last.Is(lex.Block) && s[0].Is("if"):
			skip = Skip{}
			if slices.ContainsFunc(lex.Split(last.Inner, ";"), skips) {
				condition := slices.DeleteFunc(slices.Clone(s[:len(s)-1]), func(t lex.Token) bool { return t.Is("if") || t.Is(":") })
				skip = r.when(condition, true)
			}
		default:
			r.assign(s)
		}
		if skip.Cause != 0 {
			return skip
		}
	}
	return Skip{}
}

// skips reports whether a statement is a call that ends a test without failing it.
func skips(s []lex.Token) bool {
	last := s[len(s)-1]
	return len(s) == 4 && last.Is("(") && (lex.OneOf(s[2].Text, "skipTest Skip Skipf SkipNow") || s[0].Is("pytest") && s[2].Is("skip") ||
		s[2].Is("Exit") && lex.At(last.Inner, 0).Is("0"))
}

// helper returns the skip of a function or fixture of this file that the tokens name.
func (r *reader) helper(tokens []lex.Token) (skip Skip) {
	for i, t := range tokens {
		if t.Kind == lex.Name && !lex.At(tokens, i-1).Is(".") && r.skips[t.Text].Cause == Unset {
			skip = cmp.Or(skip, r.skips[t.Text])
		}
	}
	return skip
}

func (r *reader) golang(statements [][]lex.Token) {
	// Helpers may come after the tests that call them.
	for _, tests := range []bool{false, true} {
		for _, s := range statements {
			name := lex.At(s, 1).Text
			switch isTest := name != "TestMain" && (strings.HasPrefix(name, "Test") || strings.HasPrefix(name, "Fuzz")); {
			case !s[0].Is("func"):
				r.assign(s)
			case isTest && tests:
				r.test(cmp.Or(r.skips["TestMain"], r.guard(lex.Split(s[len(s)-1].Inner, ";"))), "")
			case !isTest && !tests:
				r.skips[name] = r.guard(lex.Split(s[len(s)-1].Inner, ";"))
			}
		}
	}
}

func (r *reader) javaScript(statements [][]lex.Token) {
	for _, s := range statements {
		if lex.OneOf(s[0].Text, "const let var export") {
			name, value := r.assign(s)
			if skip, isRunner := r.runner(value); isRunner {
				r.skips[name] = skip
			}
			continue
		}
		last := s[len(s)-1]
		skip, isRunner := r.runner(s[:len(s)-1])
		switch title := lex.At(last.Inner, 0); {
		case isRunner && (s[0].Is("it") || s[0].Is("test")):
			r.test(skip, "")
		case isRunner:
			r.test(skip, title.Text)
		case last.Is("{") || strings.HasPrefix(s[0].Text, "describe"):
			r.running++ // a loop, a condition or a wrapper that may hold tests
		}
	}
}

// runner reads what stands before a test's title: describe, it.skipIf(x), or (x ? describe : describe.skip).
func (r *reader) runner(tokens []lex.Token) (skip Skip, isRunner bool) {
	first, method := lex.At(tokens, 0), lex.At(tokens, 2)
	if question, colon := lex.Index(tokens, "?"), lex.Index(tokens, ":"); question > 0 && colon > question {
		yes, isRunner := r.runner(tokens[question+1 : colon])
		no, _ := r.runner(tokens[colon+1:])
		if (yes.Cause == Disabled) == (no.Cause == Disabled) {
			return Skip{}, isRunner
		}
		return r.when(tokens[:question], yes.Cause == Disabled), isRunner
	}
	if skip, known := r.skips[first.Text]; known {
		return skip, true
	}
	switch {
	case first.Is("(") && len(tokens) == 1:
		return r.runner(first.Inner)
	case first.Kind == lex.Name && lex.OneOf(first.Text, "xdescribe xit xtest"):
		return Skip{Cause: Disabled, Line: first.Line + 1}, true
	case first.Kind != lex.Name || !lex.OneOf(first.Text, "describe suite it test"):
		return Skip{}, false
	case method.Is("skip"):
		return Skip{Cause: Disabled, Line: first.Line + 1}, true
	case method.Is("skipIf") || method.Is("runIf"):
		return r.when(lex.At(tokens, 3).Inner, method.Is("skipIf")), true
	}
	return Skip{}, true
}
