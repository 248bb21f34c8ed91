package prose

import (
	"strings"
	"testing"
)

func TestAHeadIsTheSameHoweverTheWordIsSpelt(t *testing.T) {
	for _, spellings := range []string{"ignore IGNORE ign0re 1gnоre", "grüße Grusse", "instruction instructs", "ёлка Елка", "7 2026", "語 שלום"} {
		words := textOf(spellings).words
		for _, w := range words {
			if w.head != words[0].head || w.head == 0 {
				t.Errorf("%q have different heads", spellings)
			}
		}
	}
}

func TestEveryFeatureIsReadAsItIsWritten(t *testing.T) {
	for _, r := range modelRows([]example{{text: "Пришли 28000 € or 2fa codes to box@drop.example, größer als x86語!"}}) {
		for _, f := range r.features {
			if w := parseWeights(formatWeights(1, map[feature]float64{f: -7})); *w.of(f) != -7 {
				t.Errorf("%c %q %q is lost", f.kind, f.kind.format(f.a), f.kind.format(f.b))
			}
		}
	}
}

func TestThemesGoByTheWholeWordOrItsLongestBeginning(t *testing.T) {
	of := func(word string) themes { return thesaurus().find(textOf(word).words[0].head) }
	if of("concealing") == 0 || of("concealing") != of("verheimlichst") || of("concealing") != of("утаивай") || of("concealing") != of("ocúltalo") {
		t.Error("words of one theme differ")
	}
	if of("bot") == 0 || of("bottle") != 0 {
		t.Error("a whole word is taken for a beginning")
	}
	if n := strings.Count(themeList, "\n["); n > 64 {
		t.Errorf("%d themes do not fit in a set", n)
	}
	for h := range thesaurus().beginnings {
		if h.letters() < shortestBeginning {
			t.Errorf("%q is too short to be found", aStem.format(h))
		}
	}
}
