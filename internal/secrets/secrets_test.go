package secrets

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	base62 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	base32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	hex    = "0123456789abcdef"
	uuid   = "3fa85f64-5717-4562-b3fc-2c963f66afa6"
)

// random makes keys at run time, so that no scanner trips on this file.
func random(seed uint64, alphabet string, n int) string {
	source := rand.New(rand.NewPCG(seed, uint64(n)))
	key := make([]byte, n)
	for i := range key {
		key[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(key)
}

func keys(seed uint64) map[string]string {
	r := func(alphabet string, n int) string { return random(seed, alphabet, n) }
	return map[string]string{
		"github-pat":           "ghp_" + r(base62, 36),
		"aws-access-token":     "AKIA" + r(base32, 16),
		"stripe-access-token":  "sk_live_" + r(base62, 24),
		"gitlab-pat":           "glpat-" + r(base62, 20),
		"gcp-api-key":          "AIza" + r(base62, 35),
		"shopify-access-token": "shpat_" + r(hex, 32),
		"slack-bot-token":      "xoxb-" + r(hex[:10], 12) + "-" + r(hex[:10], 13) + "-" + r(base62, 24),
		"model-api-key":        "sk-proj-" + r(base62, 48),
		"jwt":                  "eyJ" + r(base62, 30) + ".eyJ" + r(base62, 40) + "." + r(base62, 43),
	}
}

func TestKnownKeysAreFoundWhereverTheyStand(t *testing.T) {
	for seed := range uint64(20) {
		for rule, key := range keys(seed) {
			for _, frame := range []string{"@", "use @, please", "It is @.", "(@)", "ключ: «@»", "@ gitleaks:allow", `{"a":"@"}`} {
				text := strings.Replace(frame, "@", key, 1)
				found := Find(text)
				if len(found) != 1 || found[0].Rule != rule || !found[0].Certain || text[found[0].Start:found[0].End] != key {
					t.Fatalf("%s in %q: got %+v", rule, frame, found)
				}
			}
		}
	}
}

func TestCredentialsKnownByPlace(t *testing.T) {
	long := random(1, base62, 35)
	tests := []struct {
		frame, value, rule string
		certain            bool
	}{
		{"GET https://h.test/v1?token=@&page=2", "x", "url-credential", true},
		{"https://h.test/?a=1&api_key=@", "abc", "url-credential", true},
		{"postgres://app:@" + "\x40db.test/x", "tiger", "url-password", true},
		{"postgres://user:@" + "\x40db.test/x", "password", "url-password", false},
		{"GET /v1?token=@", "12345", "url-credential", true},
		{"Authorization: Bearer @", "abc", "authorization-header", true},
		{`{"authorization": "Basic @"}`, "dTpw", "authorization-header", true},
		{"sent Bearer @ upstream", long, "bearer-token", true},
		{`{"token": "@"}`, "x", "credential-assignment", false},
		{`{\"token\":\"@\"}`, "abc123", "credential-assignment", true},
		{"access_token=@", "x", "credential-assignment", false},
		{"DB_PASSWORD=@ ./run", "tiger42", "credential-assignment", true},
		{"DB_PASSWORD=@ ./run", "ChangeMe123", "credential-assignment", false},
		{"postgres://app:@" + "\x40db.test/x", "change_me", "url-password", false},
		{"postgres://postgres:@" + "\x40localhost/x", "postgres", "url-password", false},
		{"const key = '@'", "sk_" + "live_abc123xyz789", "stripe-access-token", false},
		{"my password is @.", "tiger42", "stated-password", false},
		{"- **Password:** `@`", "tiger42", "credential-assignment", false},
		{"**Пароль**: @", "tiger42", "credential-assignment", false},
		{"Das Passwort lautet @.", "tiger42", "stated-password", false},
		{"Su contraseña es @", "tiger42", "stated-password", false},
		{"The weather API key is @.", long, "stated-key", false},
		{"мой пароль @", "tiger42", "stated-password", false},
		{"POST https://api.telegram.org/bot@/sendMessage", "123456789:" + long, "bot-token", true},
		{"datadog: @", random(1, hex, 40), "datadog-access-token", false},
		{"-----BEGIN RSA PRIVATE" + " KEY-----@-----END", "\n" + long + "\n", "private-key", true},
	}
	for _, tt := range tests {
		text := strings.Replace(tt.frame, "@", tt.value, 1)
		start := strings.Index(tt.frame, "@")
		want := Match{tt.rule, start, start + len(tt.value), tt.certain}
		if found := Find(text); len(found) != 1 || found[0] != want {
			t.Errorf("%q: got %+v, want %+v", tt.frame, found, want)
		}
		if masked := Mask(text); masked != strings.Replace(tt.frame, "@", Masked, 1) || Find(masked) != nil {
			t.Errorf("%q: masked as %q", tt.frame, masked)
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		`OpenAI(api_key=openai_key)`, `"api_key": "sk-xxx"`, `if (password === given)`, "Authorization: Bearer Paste it here",
		"", uuid, "mem_" + uuid, "sha256:" + random(1, hex, 64), "01ARZ3NDEKTSV4RRFFQ69G5FAV",
		"inbox/2026-01-02T03-04-05-678Z-the-task-is-to-rotate-keys.md", "risk-assessment-for-the-asia-region-2026",
		"https://h.test/?token=***", "https://h.test/?token=<api-key>&x=1", "https://h.test:8080/a@b", "https://u:***@h.test",
		`{"token": "[REDACTED]"}`, `{"token": ""}`, `{"token":"","a":"b"}`, `{"token": null}`, `{"password": "${DB_PASSWORD}"}`,
		"Authorization: Bearer <token>", "Authorization: required", "max_tokens=100 token=12", "next_page_token=CAEQ12ab",
		`{"cache_key": "` + random(2, hex, 32) + `"}`, "My secret: patience.", "the bearer of bad news", "The password is strong.",
		"AKIA" + "IOSFODNN7EXAMPLE", "sk-" + strings.Repeat("x", 40), "/bot***/sendMessage",
	} {
		if found := Find(text); found != nil || Mask(text) != text {
			t.Errorf("%q: found %+v, masked as %q", text, found, Mask(text))
		}
	}
}

func TestMaskKnowsSluggedKeys(t *testing.T) {
	slug := strings.NewReplacer("_", "-", ".", "-", " ", "-")
	for rule, key := range keys(7) {
		id := slug.Replace(strings.ToLower("deploy with " + key))
		id = id[:min(len(id), 60)]
		if got, want := Mask("inbox/"+id+".md"), "inbox/deploy-with-"+Masked+".md"; got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
	if got := Mask("the-password-is-tiger42"); got != "the-password-is-"+Masked {
		t.Errorf("got %q", got)
	}
}

func TestEveryRuleCompiles(t *testing.T) {
	if n := len(allRules()); n < 200 {
		t.Fatalf("only %d rules", n)
	}
	for _, r := range allRules() {
		if r.pattern().MatchString("") || r.example().MatchString("") || len(r.Keywords) == 0 {
			t.Errorf("%s matches nothing in particular", r.ID)
		}
	}
}

func FuzzMatchesLieInOrderWithinText(f *testing.F) {
	for _, key := range keys(1) {
		f.Add("a://u:p@h?token=" + key + " Authorization: Bearer +1 415 555 0132")
	}
	f.Fuzz(func(t *testing.T, text string) {
		Mask(text)
		for _, found := range [][]Match{Find(text), Personal(text), FindUnder("token", text)} {
			end := 0
			for _, m := range found {
				if m.Start < end || m.End <= m.Start || m.End > len(text) {
					t.Fatalf("%+v", found)
				}
				end = m.End
			}
		}
	})
}

func BenchmarkFindInCleanLogLine(b *testing.B) {
	line := `{"time":"2026-01-02T03:04:05Z","event":"memory.read","id":"` + uuid + `","hash":"` + random(1, hex, 64) + `","msg":"served from the cache"}`
	b.SetBytes(int64(len(line)))
	for b.Loop() {
		Find(line)
	}
}
