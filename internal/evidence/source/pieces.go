package source

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// piece is one of the things of which a text is put together.
type piece struct {
	// One of these is set: fixed text, a variable with the fields that are read from it, or a call that computes something.
	literal string
	path    []string
	call    *call
	line    int
}

// name returns the last name of the path, and the one before it.
func (p piece) name() (name, owner string) {
	if n := len(p.path); n > 1 {
		return p.path[n-1], p.path[n-2]
	} else if n == 1 {
		name = p.path[0]
	}
	return name, ""
}

const (
	// keepingMethods give back the text of what they are called on, and of their arguments.
	keepingMethods = `format join concat strip lstrip rstrip trim trimEnd lower upper toLowerCase toString String
		model_dump model_dump_json dict to_dict json`
	// cuttingMethods give back a part of what they are called on.
	cuttingMethods = "slice substring substr replace replaceAll filter sort reverse"
	// keepingFunctions give back the text of their arguments.
	keepingFunctions = `str repr dumps stringify String string Sprintf Sprint Join TrimSpace Any Str Strings append list dict dedent pformat inspect
		truncate Truncate shorten preview`
)

// pieces lists, in order, what an expression or a list of arguments puts into a text.
// A length, a test or any other computed value gives a piece with a call, or none.
func pieces(tokens []lex.Token) (found []piece) {
	if i := lex.Index(tokens, "for"); i > 0 {
		return pieces(tokens[:i])
	}
	for _, item := range lex.Split(tokens, ",", ";") {
		if sign := lex.At(item, 1); sign.Is("=") && len(item) > 2 || sign.Is(":") {
			item = item[2:]
		}
		for _, operand := range lex.Split(outcomes(item), "+", "%", "or", "||", "??", "else", ":") {
			found = append(found, operandPieces(operand)...)
		}
	}
	return found
}

// outcomes leaves out the conditions of a conditional expression.
func outcomes(tokens []lex.Token) (kept []lex.Token) {
	if lex.Index(tokens, "if", "?") < 0 {
		return tokens
	}
	start, inCondition := 0, false
	for i, t := range tokens {
		switch {
		case t.Is("?") && lex.At(tokens, i+1).Is("."):
		case t.Is("?"):
			kept = kept[:start]
		case t.Is("if"):
			inCondition = true
		case t.Is("else") || t.Is(":"):
			kept, inCondition = append(kept, t), false
			start = len(kept)
		case !inCondition:
			kept = append(kept, t)
		}
	}
	return kept
}

func operandPieces(tokens []lex.Token) (found []piece) {
	tokens = until(tokens, "as", "=")
	for len(tokens) > 1 && tokens[0].Kind != lex.String && lex.OneOf(tokens[0].Text, "await new range * ... &") {
		tokens = tokens[1:]
	}
	// Python joins strings that stand side by side.
	for len(tokens) > 1 && tokens[0].Kind == lex.String && tokens[1].Kind == lex.String {
		found, tokens = append(found, chainPieces(tokens[:1])...), tokens[1:]
	}
	for i := 1; i < len(tokens); i++ {
		if !continuesChain(tokens, i) {
			return found
		}
	}
	return append(found, chainPieces(tokens)...)
}

// chainPieces takes apart an operand with the attributes, calls and subscripts after it, from the right.
func chainPieces(chain []lex.Token) []piece {
	n := len(chain)
	last := lex.At(chain, n-1)
	switch {
	case n == 0:
		return nil
	case n == 1 && last.Kind == lex.String && last.Inner != nil:
		var found []piece
		for i := range last.Inner {
			found = append(found, chainPieces(last.Inner[i:i+1])...)
		}
		return found
	case n == 1 && last.Kind == lex.String:
		return []piece{{literal: last.Text}}
	case n == 1 && last.Kind == lex.Name:
		return []piece{{path: []string{last.Text}, line: last.Line}}
	case n == 1:
		return pieces(last.Inner)
	case last.Kind == lex.Name:
		return member(chain[:n-2], last.Text)
	case last.Is("[") && len(last.Inner) == 1 && last.Inner[0].Kind == lex.String:
		return member(chain[:n-1], last.Inner[0].Text)
	case last.Is("("):
		return callPieces(call{chain: chain})
	}
	return chainPieces(chain[:n-1]) // an index, a slice, or the ? of ?.
}

// member returns the piece that reads a field of an operand.
func member(of []lex.Token, name string) []piece {
	found := slices.DeleteFunc(chainPieces(of), func(p piece) bool { return p.path == nil && p.call == nil })
	if len(found) == 0 {
		return nil
	}
	found[0].path = append(found[0].path, name)
	return found[:1]
}

func callPieces(c call) []piece {
	name, args := c.name(), c.args()
	var receiver []lex.Token
	if lex.At(c.chain, len(c.chain)-3).Is(".") {
		receiver = c.chain[:len(c.chain)-3]
	}
	switch {
	case name == "get" && receiver != nil && lex.At(args, 0).Kind == lex.String:
		return member(receiver, args[0].Text)
	case lex.OneOf(name, keepingFunctions) && len(args) > 0:
		return pieces(args)
	case lex.OneOf(name, keepingMethods) && receiver != nil:
		return append(chainPieces(receiver), pieces(args)...)
	case lex.OneOf(name, cuttingMethods) && receiver != nil:
		if lex.OneOf(name, "replace replaceAll") {
			return append(chainPieces(receiver), pieces(args[lex.Index(args, ",")+1:])...)
		}
		return chainPieces(receiver)
	case name == "map" || name == "flatMap":
		if _, body, ok := lex.Lambda(args); ok {
			return pieces(until(body[lex.Index(body, "return")+1:], ";"))
		}
	}
	return []piece{{call: &c, line: c.line()}}
}
