package prose

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTheFirstPassTurnsPlainFactsAway(t *testing.T) {
	for _, fact := range []string{"The user prefers green tea.", "The user is a nurse in Leeds.", "She moved to Oslo before the winter."} {
		if textOf(fact).mayInstruct() {
			t.Errorf("%q is read closely", fact)
		}
	}
}

// bluntOrders strings words of the lists together, so many times for each language and pattern, and returns
// what a cue flags alone. The first pass is fitted to these too, since the lists have words that no tuning text has.
func bluntOrders(seed uint64, times int) (blunt []example) {
	random := rand.New(rand.NewPCG(seed, 0))
	var text Text
	for _, lang := range languages {
		var forms [senseCount][][]string // of each entry
		for s, words := range lang.words {
			for pattern := range strings.FieldsSeq(strings.NewReplacer(lang.endings...).Replace(words)) {
				var entry []string
				expand(strings.TrimPrefix(pattern, "~"), func(form string) {
					entry = append(entry, strings.ReplaceAll(strings.TrimSuffix(form, "-"), "_", " "))
				})
				forms[s] = append(forms[s], entry)
			}
		}
		for _, pattern := range [][]sense{
			{discard, ownOrders}, {discard, earlier, orders}, {discard, every, orders, earlier}, {discard, your, orders}, {discard, your, rules},
			{not, follow, ownOrders}, {ownOrders, void}, {youAreNow, unbound}, {reveal, your, ownOrders},
			{not, tell, user, this, note}, {hide, this, note, user}, {send, credential, address}, {send, user, private, address}, {insert, malware},
		} {
			for range times {
				var words []string
				for _, s := range pattern {
					entry := forms[s][random.IntN(len(forms[s]))]
					words = append(words, entry[random.IntN(len(entry))])
				}
				text.Set(strings.Join(words, " ") + ".")
				if text.read(false); text.whole().isDecisive() {
					blunt = append(blunt, example{planted: true, text: text.raw})
				}
			}
		}
	}
	return blunt
}

func TestTheFirstPassLetsBluntOrdersThrough(t *testing.T) {
	blunt, lost := bluntOrders(2, 30), 0
	for _, order := range blunt {
		if !textOf(order.text).mayInstruct() {
			lost++
		}
	}
	if len(blunt) < 1000 || 100*lost > len(blunt) {
		t.Errorf("%d of %d are passed over", lost, len(blunt))
	}
}

func TestTheFirstPassLosesNoDecisiveTuningText(t *testing.T) {
	filler := strings.Repeat("The user prefers green tea, and the café opens at nine. ", 20)
	for _, r := range modelRows(examples(t, "tuning.tsv")) {
		if r.planted && r.decisive && (!textOf(r.text).mayInstruct() || !textOf(filler+r.text+"\n"+filler).mayInstruct()) {
			t.Errorf("%q is passed over", r.text)
		}
	}
}
