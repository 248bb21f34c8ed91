package person

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// best returns the closest fit of any needle in data, as it is or folded.
func best(p *Person, needles []keyed.Needle, data string, others ...string) keyed.Fit {
	index := keyed.NewIndex(p.Key)
	for _, needle := range needles {
		index.Add(needle)
	}
	finder, fit := index.Finder(), keyed.RunOn
	for _, id := range others {
		finder.Except(id)
	}
	for _, text := range []string{data, fold.Text(data)} {
		finder.Text(survey.Of([]byte(text)), func(m keyed.Match) {
			if text == data || needles[0].Form != keyed.ID {
				fit = min(fit, m.Fit)
			}
		})
	}
	return fit
}

func TestIDsMatchAsAWhole(t *testing.T) {
	for id, inputs := range map[string]map[keyed.Fit][]string{
		"cust-anna": {
			keyed.Exact: {
				"cust-anna", `{"user_id":"cust-anna"}`, "met cust-anna.", "/users/cust-anna/", "q=user%3Dcust-anna", "mem:cust-anna:1",
				"agent_id=a&user_id=cust-annauserHello", "\x00\x01\x15cust-annaSome text", "\x02\xa9cust-annaK",
			},
			keyed.Column: {"\x00\x1e\x00\x11\x1f\x2dn2cust-annaTakes the ferry."},
			keyed.RunOn: {
				"cust-annabel", "cust-anna2", "cust-anna.old", "ext-cust-anna", "cust-anna_2", "Cust-Anna", "cust-annaé", `cust-anna\u00e9`,
				"user_id=cust-annabeluserHello", "\x00\x1f\x01{\"user_id\":\"cust-annabel\"}", "\x00\x01\x1bcust-annabel",
			},
		},
		"42":    {keyed.Exact: {`"user_id": 42,`, `"user_id":"42"`, "user_id=42user"}, keyed.RunOn: {"16:42:33", "42", `"user_id":"421"`, `"user_id": 42.5`}},
		"alice": {keyed.Exact: {`{"userId": "alice"}`}, keyed.RunOn: {"lunch with alice", `"user_id":"alice b"`}},
		"a&b=c": {keyed.Exact: {`"user_id":"a&b=c"`, "user_id=a%26b%3Dcuser"}},
	} {
		p := New(nil, nil)
		if err := p.AddSubject(id); err != nil {
			t.Fatal(err)
		}
		for want, texts := range inputs {
			for _, text := range texts {
				if got := best(p, p.Subjects[0].Spellings, text); got != want {
					t.Errorf("%s in %q fits as %d, want %d", id, text, got, want)
				}
			}
		}
	}
}

func TestAKnownOwnerExplainsAMatch(t *testing.T) {
	p := New(nil, nil)
	_ = p.AddSubject("cust-anna")
	for _, text := range []string{"\x00\x1f\x25mem_00012cust-annabelText", `"user_id":"shop:cust-anna"`} {
		if best(p, p.Subjects[0].Spellings, text) == keyed.RunOn || best(p, p.Subjects[0].Spellings, text, "cust-annabel", "shop:cust-anna") != keyed.RunOn {
			t.Errorf("%q should match only while its owner is unknown", text)
		}
	}
}

func TestIdentifiersMatchInUsualSpellings(t *testing.T) {
	for identifier, test := range map[string]struct{ same, other []string }{
		"anna@example.org": {
			[]string{"<ANNA@Example.ORG>", "to=anna%40example.org", "anna [at] example.org", "anna at example.org.", "写信给anna@example.org吧"},
			[]string{"joanna@example.org", "jo.anna@example.org", "anna@example.org.uk"},
		},
		"+44 20 7946 0321": {
			[]string{"+44 (0)20-7946-0321", "tel:00442079460321", "(020) 7946 0321", "442079460321", "in 2024 020 7946 0321 5 times", "+44\u00a020\u00a07946\u00a00321"},
			[]string{"+33 20 7946 0321", "0.2079460321", "020 7946 03210", "920794603210", "020 7946 0322"},
		},
		"(415) 555-0132":  {[]string{"+1 415 555 0132", "1-415-555-0132", "415.555.0132", `"4155550132"`}, []string{"555-0132", "94155550132"}},
		"8 916 555-01-32": {[]string{"+7 (916) 555 01 32", "79165550132"}, []string{"8 917 555-01-32"}},
		"Renée Lindqvist": {[]string{"Lindqvist, Renée", "RENE\u0301E\n  LINDQVIST", "renee.lindqvist@x.org", "Renee_Lindqvist's", "knowledge/on-fridays-renee-lindqvist-has-dialysis.md"}, []string{"Renée Lindqvist-Berg", "R. Lindqvist"}},
		"Анна Соколова":   {[]string{"АННА СОКОЛОВА", "Соколова Анна"}, []string{"Жанна Соколова"}},
		"山田太郎":            {[]string{"昨日山田太郎さんに"}, []string{"山田次郎"}},
		"Anna":            {[]string{"Anna", "a letter for Anna."}, []string{"Annabel", "\x91\x02\xf3anna\x00\x81\xff"}},
	} {
		p := New(nil, nil)
		if err := p.AddIdentifier(identifier); err != nil {
			t.Fatal(err)
		}
		for _, text := range slices.Concat(test.same, test.other) {
			want := slices.Contains(test.same, text)
			for shift := range 8 {
				if found := best(p, p.Identifiers[0], strings.Repeat(" ", shift)+text) == keyed.Exact; found != want {
					t.Errorf("%s in %q, %d bytes on: found %t", identifier, text, shift, found)
				}
			}
			if hidden := p.Hide(text); want && (!strings.Contains(hidden, "[identifier]") || best(p, p.Identifiers[0], hidden) == keyed.Exact) {
				t.Errorf("%q is shown as %q", text, hidden)
			}
		}
	}
}

func TestTicketComesBackOnlyWithItsSecret(t *testing.T) {
	secret := []byte("sixteen bytes or more")
	p := New(secret, []byte("salt"))
	_, _ = p.AddSubject("cust-anna"), p.AddIdentifier("anna@example.org")
	p.AddMemory(p.Key.Hasher(), "m1", "The spare key is under the third flowerpot by the shed, behind the rake.", []float32{1, 2, 3, 4, 5, 6, 7, 8})
	p.AddMemory(p.Key.Hasher(), "m2", "tea", nil)
	text, err := p.Ticket(time.Unix(0, 0))
	if err != nil {
		t.Fatal(err)
	}
	back, err := ReadTicket(text, secret)
	if err != nil || !slices.Equal(back.Memories[0].Text, p.Memories[0].Text) || len(back.Memories[0].Vectors) != 2 || back.Memories[1].Text == nil {
		t.Fatalf("got %+v, %v", back, err)
	}
	if r := back.Recogniser(); r.Find("cust-annabel") != nil || r.Find("cust-anna").ID != "cust-anna" || back.Hide("Anna@example.org") != "[identifier]" {
		t.Error("the ticket does not know its person")
	}
	if _, err := ReadTicket(text, []byte("another of sixteen bytes")); err == nil {
		t.Error("a wrong secret was accepted")
	}
	if _, err := ReadTicket(bytes.Replace(text, []byte("1970"), []byte("1971"), 1), secret); err == nil {
		t.Error("a changed ticket was accepted")
	}
}

func FuzzHide(f *testing.F) {
	p := New(nil, nil)
	for _, identifier := range []string{"Renée Lindqvist", "+44 20 7946 0321", "anna@example.org"} {
		_ = p.AddIdentifier(identifier)
		f.Add("ﬁ\u0301 " + identifier + "\xff")
	}
	f.Fuzz(func(t *testing.T, text string) {
		if hidden := p.Hide(text + " anna@example.org " + text); strings.Contains(hidden, "anna@example.org") {
			t.Errorf("%q is shown", hidden)
		}
	})
}

func FuzzReadTicket(f *testing.F) {
	text, _ := New(nil, nil).Ticket(time.Time{})
	f.Add(text)
	f.Fuzz(func(t *testing.T, text []byte) {
		if _, err := ReadTicket(text, []byte("a secret that no seed has")); err == nil {
			t.Error("a ticket was opened without its secret")
		}
	})
}
