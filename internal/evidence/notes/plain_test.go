package notes

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// texts returns many short texts, whose lines take one piece from each list. Earlier pieces are likelier.
func texts(pieces ...[]string) (all []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			for _, list := range pieces {
				text.WriteString(list[random.IntN(1+random.IntN(1+random.IntN(len(list))))])
			}
			text.WriteByte('\n')
		}
		all = append(all, text.String())
	}
	return all
}

func blocksAgree(t *testing.T, body string) bool {
	t.Helper()
	got, ok := plainBlocks(body)
	if want := blocksOf(parse(blockParser(), body), body); ok && !slices.Equal(got, want) {
		t.Errorf("%q: got %v, want %v", body, got, want)
	}
	return ok
}

func fieldsAgree(t *testing.T, front string) bool {
	t.Helper()
	fields, ok := plainFields(front)
	got := map[string]any{}
	for key, value := range fields {
		got[key] = value
	}
	if want, _ := yamlFields(front); len(fields) > 0 && !reflect.DeepEqual(got, want) {
		t.Errorf("%q: got %v, want %v", front, got, want)
	}
	return ok
}

func TestPlainNotesAreReadAsTheLibrariesReadThem(t *testing.T) {
	for name, tt := range map[string]struct {
		texts []string
		agree func(*testing.T, string) bool
	}{
		"blocks": {texts(
			[]string{"", "", "", "  ", "   ", "    ", " ", "      ", "\t"},
			[]string{"", "- ", "1. ", "# ", "2. ", "* ", "10. ", "-  ", "1) ", "> ", "#", "####### ", "-", "1234567890. "},
			[]string{"tea", "", "```", "---", "**tea**", "`a`", "[a]: b", "é", "```go", "````", "``` `", "![a]", "***", "===", "<p>", "- a", "** *", "|a|"},
		), blocksAgree},
		"front matter": {texts(
			[]string{"name", "type", "a b", "é", "on", "null", " a", "1", "- a", "a#"},
			[]string{": ", ": ", ": ", ":", ":  ", ":\t"},
			[]string{"tea", "a, [b] 'c'", "yes", "True", "Null", "a: b", "a #b", "a:b#c", "a:", "a ", "1", "2025-01-02", "a\u0085b", "NaN", "", "|", "*a"},
		), fieldsAgree},
	} {
		plain := 0
		for _, text := range tt.texts {
			if tt.agree(t, text) {
				plain++
			}
		}
		if plain < len(tt.texts)/10 {
			t.Errorf("%s: only %d of the texts were plain", name, plain)
		}
	}
}

func FuzzPlain(f *testing.F) {
	f.Add("# a\nb\n1. c\n   - d\ne\n")
	f.Add("name: tea\ntype: user\n")
	f.Fuzz(func(t *testing.T, text string) {
		text = Parse("a.md", Sections, text).Text
		blocksAgree(t, text)
		fieldsAgree(t, text)
	})
}
