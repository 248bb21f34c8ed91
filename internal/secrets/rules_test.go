package secrets

import (
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// spell writes a random text that the expression matches.
func spell(out *strings.Builder, re *syntax.Regexp, source *rand.Rand) {
	repeat := func(n int) {
		for range n {
			spell(out, re.Sub[0], source)
		}
	}
	switch re.Op {
	case syntax.OpLiteral:
		if re.Flags&syntax.FoldCase != 0 {
			out.WriteString(strings.ToLower(string(re.Rune)))
		} else {
			out.WriteString(string(re.Rune))
		}
	case syntax.OpCharClass:
		var choices []rune
		for r := ' '; r < unicode.MaxASCII; r++ {
			for pair := range slices.Chunk(re.Rune, 2) {
				if r >= pair[0] && r <= pair[1] && r != '\\' {
					choices = append(choices, r)
				}
			}
		}
		out.WriteRune(choices[source.IntN(len(choices))])
	case syntax.OpAnyCharNotNL:
		out.WriteByte('.')
	case syntax.OpAlternate:
		spell(out, re.Sub[source.IntN(len(re.Sub))], source)
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			spell(out, sub, source)
		}
	case syntax.OpPlus, syntax.OpStar:
		repeat(12)
	case syntax.OpRepeat:
		if re.Min > 3 {
			repeat(min(max(re.Max, re.Min), re.Min+16))
		} else {
			repeat(re.Min)
		}
	default: // what is optional, and the edges of words
	}
}

// samples returns texts that the rule's own expression and threshold take for a key.
func samples(t *testing.T, r *rule) (texts []string) {
	t.Helper()
	re, err := syntax.Parse(strings.NewReplacer(nameLead, "", codeEnd, "").Replace(r.Regex), syntax.Perl)
	if err != nil {
		t.Fatal(err)
	}
	source := rand.New(rand.NewPCG(1, 2))
	for try := 0; try < 2000 && len(texts) < 20; try++ {
		var text strings.Builder
		spell(&text, re, source)
		if groups := r.pattern().FindStringSubmatchIndex(text.String()); groups != nil {
			if start, end := keyIn(groups); r.accepts(text.String()[start:end]) {
				texts = append(texts, text.String())
			}
		}
	}
	return texts
}

// share returns how many of the rule's samples it finds in a frame, through every filter before it.
func share(t *testing.T, r *rule, before, after string) float64 {
	t.Helper()
	texts, found := samples(t, r), 0
	for _, text := range texts {
		if slices.ContainsFunc(findAll(before+text+after), func(m Match) bool { return m.Rule == r.ID }) {
			found++
		}
	}
	return float64(found) / float64(max(len(texts), 1))
}

func TestEveryRuleCanFire(t *testing.T) {
	for _, r := range allRules() {
		// These expressions leave out the name that must stand before the key.
		before, want := map[string]string{"facebook-access-token": "For Facebook use "}[r.ID], 0.9
		if r.ID == "sourcegraph-access-token" {
			want = 0.3 // its other form is any commit's id
		}
		if got := share(t, r, "Noted: "+before, " is in use."); got < want {
			t.Errorf("%s finds %.0f%% of its own keys", r.ID, 100*got)
		}
	}
}

func TestKeysOfAKnownFormAreFoundGluedToWords(t *testing.T) {
	for _, r := range allRules() {
		if !r.certain || r.ID == "azure-ad-client-secret" || r.ID == "sidekiq-sensitive-url" { // no prefix; a whole URL
			continue
		}
		for _, frame := range [][2]string{{"the key", " works"}, {"KEY_", ""}, {`line\n`, `\n`}, {"a%20", ""}, {"use ", "today"}, {"token", "works"}} {
			if got := share(t, r, frame[0], frame[1]); got < 0.8 {
				t.Errorf("%s finds %.0f%% of its own keys in %q", r.ID, 100*got, frame)
			}
		}
	}
}

func TestWordsAndIDsThatHoldAPrefixAreNoKeys(t *testing.T) {
	for _, text := range []string{
		"task-" + random(1, hex, 32), "disk-" + random(1, base62, 24), "network_prod_" + random(1, hex, 12), "mexico-" + random(1, hex, 32),
		"brisk-proj-review-of-the-spring-and-summer-plans-2026", "EUR" + "ASIA" + "TRADEROUTESATLAS", "helpdesk-ticketRoutingConfigurationService",
		random(1, base62, 40) + "AIza" + random(2, base62, 80), "4b1d" + random(1, hex, 60),
	} {
		if found := Find(text); found != nil {
			t.Errorf("%q: found %+v", text, found)
		}
	}
}

func TestTheNameOfAFieldGivesItsValueAway(t *testing.T) {
	for _, tt := range []struct {
		name, value, rule string
		certain           bool
	}{
		{"password", "tiger42", "credential-assignment", true},
		{"dbPassword", "correct horse", "credential-assignment", false},
		{"Authorization", "Bearer abc", "authorization-header", true},
		{"heroku_key", uuid, "heroku-api-key", false},
		{"note", "ghp_" + random(1, base62, 36), "github-pat", true},
		{"api_key", "<redacted>", "", false},
		{"password", "", "", false},
		{"cache_key", uuid, "", false},
		{"next_page_token", "CAEQ12ab", "", false},
	} {
		var got Match
		if found := FindUnder(tt.name, tt.value); len(found) > 0 {
			got = found[0]
		}
		if got.Rule != tt.rule || got.Certain != tt.certain {
			t.Errorf("%s: got %+v", tt.name, got)
		}
	}
}
