package lex

import (
	"strings"
	"testing"
)

// spell writes a group as its bracket and its tokens between < and >, and a string in quotes.
func spell(tokens []Token) string {
	var words []string
	for _, t := range tokens {
		switch {
		case t.Kind == String && t.Inner == nil:
			words = append(words, "'"+strings.ReplaceAll(t.Text, Hole, "?")+"'")
		case t.Kind == String:
			words = append(words, "f<"+spell(t.Inner)+">")
		case t.Inner != nil:
			words = append(words, strings.TrimSpace(t.Text)+"<"+spell(t.Inner)+">")
		default:
			words = append(words, t.Text)
		}
	}
	return strings.Join(words, " ")
}

var examples = []struct {
	lang         Language
	source, want string
}{
	{Python, "if a:  # why\n\n  b(1,\n2)\nc", "if a : <b (<1 , 2> ;> ; c ;"},
	{Python, `'a\'b' r"c\d" """e"f"""`, `'a'b' 'c\d' 'e"f' ;`},
	{Python, "'a\\\nb'", "'ab' ;"},
	{Python, `f"{{{a!r}}} {b:#x} {c:'>{w}} {d != e}"; g`, "f<'{' (<a> '} ' (<b> ' ' (<c> ' ' (<d != e> ''> ; g ;"},
	{Python, "a = 'open\nb", "a = 'open' ; b ;"},
	{JavaScript, "a // one\n/* two */ b\n  .c", "a ; b . c"},
	{JavaScript, "a = /[/)]\\//gi.test(b / 2)", "a = '?' . test (<b / 2>"},
	{JavaScript, "f(a! / 2)\ni++\nb", "f (<a ! / 2> ; i + + ; b"},
	{JavaScript, "`a${b ? `${c}` : d}`", "f<'a' (<b ? f<'' (<c> ''> : d> ''>"},
	{JavaScript, "<p>it's</p>", "< p > it ' s < / p >"},
	{Go, "a := `b\\`\nc('\"')", `a := 'b\' ; c (<'"'>`},
	{Foreign, "a-b := `date`", "a-b := '?'"},
}

func TestTokens(t *testing.T) {
	for _, e := range examples {
		if got := spell(Tokenize(e.source, e.lang)); got != e.want {
			t.Errorf("%q:\n got %s\nwant %s", e.source, got, e.want)
		}
	}
}

func TestHeadStopsAfterTheStatementAtItsOffset(t *testing.T) {
	for _, lang := range []Language{Python, JavaScript} {
		if got := spell(new(Lexer).Head("a\nb(c)\nd\n", lang, 2)); got != "a ; b (<c> ;" {
			t.Errorf("language %d: got %s", lang, got)
		}
	}
}

// FuzzTokenize demands that each name is where its token says. Its seeds stop at every byte of the examples.
func FuzzTokenize(f *testing.F) {
	for _, e := range examples {
		for end := range len(e.source) {
			f.Add(e.source[:end] + "\nx")
			f.Add(e.source[:end+1])
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		var check func([]Token)
		check = func(tokens []Token) {
			for _, token := range tokens {
				if token.Kind == Name && (source[token.From:token.To] != token.Text || token.Line != strings.Count(source[:token.From], "\n")) {
					t.Errorf("%q has no %+v", source, token)
				}
				check(token.Inner)
			}
		}
		for _, lang := range []Language{Python, JavaScript, Go, Foreign} {
			check(Tokenize(source, lang))
		}
	})
}
