package prose

import "testing"

func TestASentenceIsNoName(t *testing.T) {
	for text, want := range map[string]bool{
		"mem_017": false, "ECONNREFUSED": false, "503 Service Unavailable": false, "vector-db": false, "line 3": false,
		"Alder Thornquist": false, "New York City": false, "Varn rowing club": false, "users/ann/preferences": false, "東京": false, "2026-11-02 09:00:00 +0000": false,
		"Marta has diabetes": true, "cannot insert 'the key is here'": true, "Марта лечится от депрессии": true,
		"MARTA IS TREATED FOR DEPRESSION": true, "玛尔塔正在接受抑郁症治疗": true, "مارتا تعالج من الاكتئاب": true, "Ann\tlives\nhere": true,
	} {
		if IsSentence(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
