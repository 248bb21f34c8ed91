package suite

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// truth is the value of a condition, where that is known.
type truth struct {
	known, value bool
	// name is that of the variable or mark that decides it.
	name string
}

func (t truth) not() truth {
	t.value = !t.value
	return t
}

// evaluate reads the logic of a condition, and leaves the rest to operand.
func evaluate(tokens []lex.Token, operand func([]lex.Token) truth) truth {
	const longest = 200
	if len(tokens) == 0 || len(tokens) > longest {
		return truth{}
	}
	for _, op := range []struct {
		marks    []string
		decisive bool
	}{{[]string{"or", "||", "??"}, true}, {[]string{"and", "&&"}, false}} {
		i := lex.Index(tokens, op.marks...)
		if i < 0 {
			continue
		}
		left, right := evaluate(tokens[:i], operand), evaluate(tokens[i+1:], operand)
		switch {
		case left.known && left.value == op.decisive:
			return left
		case right.known && right.value == op.decisive:
			return right
		case left.known && right.known:
			return left
		}
		return truth{}
	}
	switch first := tokens[0]; {
	case first.Is("not") || first.Is("!"):
		return evaluate(tokens[1:], operand).not()
	case len(tokens) == 1 && first.Is("("):
		return evaluate(first.Inner, operand)
	}
	return operand(tokens)
}

// operand is known where it rests on a variable that is not set, which reads as empty.
func (r *reader) operand(tokens []lex.Token) truth {
	last := tokens[len(tokens)-1]
	if i := lex.Index(tokens, "==", "!=", "is", "in"); i > 0 {
		left, negated := tokens[:i], tokens[i].Is("!=") || lex.Index(tokens, "not") > 0
		if left[len(left)-1].Is("not") {
			left = left[:len(left)-1]
		}
		t := evaluate(left, r.operand)
		switch {
		case last.Is("environ") && tokens[0].Kind == lex.String:
			t = r.variable(tokens[0].Text)
		case t.value, last.Kind == lex.Name && !isEmpty(last), isOff(last) && last.Kind == lex.String && last.Text != "", slices.ContainsFunc(last.Inner, isOff):
			return truth{}
		default:
			t.value = isEmpty(last)
		}
		if negated {
			return t.not()
		}
		return t
	}
	called := lex.At(tokens, len(tokens)-2).Text
	switch args := lex.Split(last.Inner, ","); {
	case len(tokens) == 1 && isEmpty(last):
		return truth{known: true}
	case len(tokens) == 1 && last.Kind == lex.Name:
		return r.values[last.Text]
	case last.Kind == lex.Name && lex.At(tokens, len(tokens)-3).Is("env"):
		return r.variable(last.Text)
	case last.Is("(") && lex.OneOf(called, "lower strip trim toLowerCase") && len(tokens) > 3:
		return r.operand(tokens[:len(tokens)-3])
	case last.Is("(") && lex.OneOf(called, "bool Boolean len TrimSpace"):
		return evaluate(last.Inner, r.operand)
	case len(args) == 0 || args[0][0].Kind != lex.String || len(args) > 1 && (len(args[1]) > 1 || !isOff(args[1][0])):
	case lex.OneOf(called, "getenv Getenv LookupEnv env") || called == "get" && lex.Index(tokens, "environ") >= 0:
		return r.variable(args[0][0].Text)
	}
	return truth{}
}

func (r *reader) variable(name string) truth { return truth{known: !r.isSet(name), name: name} }

func isEmpty(t lex.Token) bool {
	return t.Kind == lex.String && t.Text == "" || t.Kind == lex.Name && lex.OneOf(t.Text, "None undefined null 0")
}

// isOff recognises the defaults that stand for no.
func isOff(t lex.Token) bool { return isEmpty(t) || lex.OneOf(t.Text, "0 false False no") }

// deselected returns the mark for which each run leaves a test out. A mark that the test
// does not show may still be given to it by a hook, so it decides nothing.
func (r *reader) deselected(marks []lex.Token) (skip Skip) {
	for _, run := range r.runs {
		expression := lex.Split(lex.Tokenize(run.Marks, lex.Python), ";")
		if len(expression) != 1 {
			return Skip{}
		}
		t := evaluate(expression[0], func(name []lex.Token) truth {
			return truth{known: len(name) == 1 && lex.Index(marks, name[0].Text) >= 0, value: true, name: name[0].Text}
		})
		if !t.known || t.value {
			return Skip{}
		}
		skip = Skip{Cause: Deselected, Name: t.name, Line: marks[lex.Index(marks, t.name)].Line + 1}
	}
	return skip
}
