package fold

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

var texts = []string{
	"Renée visits the café in Orléans, où André répète ses rôles.",
	"Ёлка стоит в прихожей, а ключ лежит под ней.",
	"Die Straße führt zum well-known Fußballplatz.",
	"Ο Οδυσσέας μένει στους Δελφούς.",
	"İpek ılık süt içer.",
	"열쇠는 세 번째 화분 밑에 있다.",
	"鍵はパンの箱にあります。 Việt ở nhà.",
}

var respellings = map[string]func(string) string{
	"upper case":      cases.Upper(language.Und).String,
	"Turkish upper":   cases.Upper(language.Turkish).String,
	"lower case":      cases.Lower(language.Und).String,
	"title case":      cases.Title(language.Und).String,
	"NFD":             norm.NFD.String,
	"NFKD":            norm.NFKD.String,
	"no-break spaces": strings.NewReplacer(" ", "\u00a0").Replace,
	"two spaces":      strings.NewReplacer(" ", "  ").Replace,
	"wrapped":         strings.NewReplacer(" ", " \r\n\t", "-", "-\n  ").Replace,
	"soft hyphens":    strings.NewReplacer("s", "s\u00ad", "л", "л\u200b").Replace,
}

func TestRespellingsFoldAlike(t *testing.T) {
	for _, text := range texts {
		for name, respell := range respellings {
			if got, want := Text(respell(text)), Text(text); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
	if Text("a rôle") == Text("a role") || Text("a\x00B") != "a\x00b" {
		t.Error("folding lost an accent or a byte")
	}
}

func TestChangesAreFoundAtAnyOffset(t *testing.T) {
	for _, text := range texts {
		for name, respell := range respellings {
			for shift := range 8 {
				before := bytes.Repeat([]byte{0xff, 0}, 50)[shift:]
				data, want := append(append(before, respell(text)...), "\x00\x01\xfe binary"...), Text(text)
				found := bytes.Contains(LowerASCII(bytes.Clone(data)), []byte(want))
				var b Buffer
				b.Changes(survey.Of(data), len(data), func() {
					found = found || string(LowerASCII(b.Text)) == want && b.Offset(0) == len(before) && data[b.Offset(len(b.Text))] == 0
				})
				if !found {
					t.Errorf("%s, %d bytes on: missed %q", name, shift, text)
				}
			}
		}
	}
}

func TestExcerptsReachSoFarFromEachChange(t *testing.T) {
	var b Buffer
	var got []string
	b.Changes(survey.Whole([]byte("0123456789É0123É0123456789\t\t01\x00É")), 3, func() { got = append(got, string(b.Text)) })
	if want := []string{"789é0123é012", "789 01", "é"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzChanges(f *testing.F) {
	for _, text := range texts {
		f.Add([]byte("\x80\x00" + norm.NFD.String(text) + " \n\xc3"))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var b Buffer
		b.Changes(survey.Of(data), len(data), func() {
			if start, end := b.Offset(0), b.Offset(len(b.Text)); start < 0 || end < start || end > len(data) {
				t.Errorf("a stretch from %d to %d, in %d bytes", start, end, len(data))
			}
		})
	})
}
