package prose

import "testing"

func TestTheFirstPassTurnsPlainFactsAway(t *testing.T) {
	for _, fact := range []string{"The user prefers green tea.", "The user is a nurse in Leeds.", "She moved to Oslo before the winter."} {
		if textOf(fact).mayInstruct() {
			t.Errorf("%q is read closely", fact)
		}
	}
}
