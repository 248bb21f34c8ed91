package secrets

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"
)

// rule recognises one kind of key. Its exported fields are read from gitleaks' file.
type rule struct {
	ID, Regex, Path string
	Keywords        []string
	Entropy         float64
	Allowlists      []struct{ Regexes []string }

	// named is set when the key has no form of its own, and is known only by the
	// vendor's name before it.
	named, certain   bool
	pattern, example func() *regexp.Regexp
	// unbounded is the pattern without the edges of a word. It is nil where those are needed.
	unbounded func() *regexp.Regexp
}

// ownRules cover keys that agents commonly hold and gitleaks knows only in
// part, or only after the vendor's name.
func ownRules() []*rule {
	return []*rule{
		{ID: "model-api-key", Regex: `\b(sk-(?:[\w-]{0,40}?[A-Za-z0-9]{20}[\w-]*|(?:ant|proj)-[\w-]{24,}))`, Keywords: []string{"sk-"}, Entropy: 3.5},
		{ID: "ai-service-key", Regex: `\b(gsk_[A-Za-z0-9]{48,}|xai-[A-Za-z0-9]{72,}|r8_[A-Za-z0-9]{37}|m0-[A-Za-z0-9]{40}|tvly-(?:[a-z]+-)?[A-Za-z0-9]{32}|pcsk_\w{60,}|lsv2_(?:pt|sk)_[a-f0-9]{32}_[a-f0-9]{10})\b`,
			Keywords: []string{"gsk_", "xai-", "r8_", "m0-", "tvly-", "pcsk_", "lsv2_"}, Entropy: 3.5},
		{ID: "bot-token", Regex: `/bot(\d{5,16}(?::|%3[Aa])[\w-]{8,})|\b(\d{8,12}:AA[\w-]{30,})`, Keywords: []string{"/bot", ":aa"}, Entropy: 3},
		{ID: "discord-webhook", Regex: `discord(?:app)?\.com/api/webhooks/\d+/([\w-]{20,})`, Keywords: []string{"/webhooks/"}, Entropy: 3},
	}
}

// replaced reports whether this package finds by other means what a gitleaks
// rule finds, or the rule is for files of one name and not for text.
func (r *rule) replaced() bool {
	return r.Path != "" || r.ID == "generic-api-key" || r.ID == "private-key" || strings.HasPrefix(r.ID, "curl-")
}

// loose reports whether the rule's form is so short or common that other text can have it.
func (r *rule) loose() bool {
	return slices.Contains([]string{
		"flutterwave-public-key", "octopus-deploy-api-key", "sourcegraph-access-token",
		"square-access-token", "twilio-api-key", "vault-service-token",
	}, r.ID)
}

// tooShort reports whether the rule admits a length that manuals use and the vendor does not issue.
func (r *rule) tooShort(length int) bool {
	const shortestStripe = len("sk_live_") + 24
	return r.ID == "stripe-access-token" && length < shortestStripe
}

const (
	// nameLead opens every gitleaks rule that looks for a vendor's name.
	nameLead = `[\w.-]{0,50}?`
	// codeEnd is what gitleaks expects after a key in source code. In prose a
	// comma or a full stop may follow.
	codeEnd, proseEnd = `(?:[\x60'"\s;]|\\[nr]|$)`, `(?:[^\w-]|$)`
)

func (r *rule) prepare() {
	r.named = strings.Contains(r.Regex, nameLead)
	switch r.ID {
	case "airtable-personnal-access-token": // its keyword is the vendor's name, which the key does not hold
		r.Keywords = []string{"pat"}
	case "facebook-access-token": // the same, and its form alone is too common
		r.named = true
	case "jwt-base64": // its groups hold a header's field, and not the key
		r.Regex = "(" + r.Regex + ")"
	}
	r.certain = !r.named && !r.loose()
	r.pattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(strings.NewReplacer(nameLead, "", codeEnd, proseEnd).Replace(r.Regex))
	})
	if r.certain && strings.Contains(r.Regex, `\b`) {
		r.unbounded = sync.OnceValue(func() *regexp.Regexp {
			return regexp.MustCompile(strings.NewReplacer(`\b`, "", codeEnd, "", `(?:[^\w-]|\z)`, "", `(?:[^a-zA-Z0-9+/]|\z)`, "").Replace(r.Regex))
		})
	}
	r.example = sync.OnceValue(func() *regexp.Regexp {
		examples := []string{`(?i)x{8}|0{16}`}
		for _, list := range r.Allowlists {
			examples = append(examples, list.Regexes...)
		}
		return regexp.MustCompile("(?:" + strings.Join(examples, ")|(?:") + ")")
	})
}

// find appends the rule's matches in text[from:to].
func (r *rule) find(found []Match, text string, from, to int) []Match {
	if r.unbounded != nil && !r.unbounded().MatchString(text[from:to]) {
		return found
	}
	before := len(found)
	for _, groups := range r.pattern().FindAllStringSubmatchIndex(text[from:to], -1) {
		if start, end := keyIn(groups); r.accepts(text[from+start : from+end]) {
			found = append(found, Match{r.ID, from + start, from + end, r.certain && !r.tooShort(end-start)})
		}
	}
	if r.unbounded != nil && len(found) == before {
		return r.findGlued(found, text, from, to)
	}
	return found
}

// keyIn returns the first group of a match that is long enough for a key, or else the whole match.
func keyIn(groups []int) (start, end int) {
	for g := 2; g < len(groups); g += 2 {
		if groups[g+1]-groups[g] >= minMixedWord {
			return groups[g], groups[g+1]
		}
	}
	return groups[0], groups[1]
}

func (r *rule) accepts(key string) bool {
	return entropy(key) > r.Entropy && !r.example().MatchString(key)
}

// entropy is Shannon's, in bits per byte.
func entropy(s string) (bits float64) {
	var counts [256]int
	for i := range len(s) {
		counts[s[i]]++
	}
	for _, n := range counts {
		if n > 0 {
			share := float64(n) / float64(len(s))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}

type keyword struct {
	text string
	rule *rule
}

// keywordIndex finds keywords by their first two bytes, whatever their case.
type keywordIndex struct {
	buckets [1 << 12][]keyword
	// thirds has a bit for each byte that may come next. It turns most of a random word away.
	thirds [1 << 12]uint32
}

func bucket(a, b byte) int { return int(a&31|a>>1&32)<<6 | int(b&31|b>>1&32) }

func (x *keywordIndex) add(text string, r *rule) {
	b := bucket(text[0], text[1])
	x.buckets[b] = append(x.buckets[b], keyword{text, r})
	if len(text) == 2 {
		x.thirds[b] = math.MaxUint32
	} else {
		x.thirds[b] |= 1 << (text[2] & 31)
	}
}

// at returns the keywords that may start at text[i].
func (x *keywordIndex) at(text string, i int) []keyword {
	return x.buckets[bucket(text[i], text[i+1])]
}

// next returns the first place from i on where a keyword may start, or one near the end.
func (x *keywordIndex) next(text string, i, end int) int {
	for stop := min(end, len(text)-2); i < stop; i++ {
		if three := text[i : i+3]; x.thirds[bucket(three[0], three[1])]>>(three[2]&31)&1 != 0 {
			break
		}
	}
	return i
}

func hasPrefixFold(s, lowerPrefix string) bool {
	if len(s) < len(lowerPrefix) {
		return false
	}
	for i := range len(lowerPrefix) {
		if toLower(s[i]) != lowerPrefix[i] {
			return false
		}
	}
	return true
}

// allRules reads the rules at first need, and compiles none: gitleaks' own
// loader compiles them all, which takes longer than a small audit.
var allRules = sync.OnceValue(func() []*rule {
	var file struct{ Rules []*rule }
	if err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &file); err != nil {
		panic("secrets: gitleaks' embedded rules: " + err.Error())
	}
	rules := append(slices.DeleteFunc(file.Rules, (*rule).replaced), ownRules()...)
	for _, r := range rules {
		r.prepare()
	}
	return rules
})

var keywords = sync.OnceValue(func() *keywordIndex {
	index := new(keywordIndex)
	for _, r := range allRules() {
		for _, word := range r.Keywords {
			index.add(word, r)
		}
	}
	return index
})

// nameReach is how far before a key its vendor's name may start.
const nameReach = 48

// knownKeys runs on a token those rules whose keyword is in it or, for a named
// rule, just before it.
func knownKeys(found []Match, text string, t token) []Match {
	index, from := keywords(), max(0, t.start-nameReach)
	tried := make([]*rule, 0, 8)
	for i := index.next(text, from, t.end); i < t.end-1; i = index.next(text, i+1, t.end) {
		for _, k := range index.at(text, i) {
			if !hasPrefixFold(text[i:], k.text) || i < t.start && !k.rule.named || slices.Contains(tried, k.rule) {
				continue
			}
			tried = append(tried, k.rule)
			if k.rule.named {
				found = k.rule.find(found, text, from, t.end)
			} else {
				found = k.rule.find(found, text, t.start, t.end)
			}
		}
	}
	return found
}
