// Package secrets finds credentials and personal data in text, and masks them.
//
// Known kinds of key come from gitleaks' rules; credentials that only their
// place gives away (a URL, a header, an assignment) are found here. Text with
// no secret costs one table-driven pass over its bytes. Nothing in the text can
// switch the search off. Every function is safe for concurrent use.
package secrets

import (
	"cmp"
	"slices"
	"strings"
)

// Match is one secret, or one item of personal data.
type Match struct {
	// Rule names its kind, such as "github-pat". It never holds text that was searched.
	Rule string
	// Start and End are byte offsets of the value itself.
	Start, End int
	// Certain is set where the form or the place leaves no fair doubt. Any other
	// match is a guess, which should flag and not fail.
	Certain bool
}

// Illustrates reports whether the match in text is known only by its place, and
// says what it is, as "SuperSecret123" does. Guides to coding are full of those.
func (m Match) Illustrates(text string) bool {
	value := strings.ToLower(text[m.Start:m.End])
	return slices.Contains([]string{"credential-assignment", "authorization-header", "url-password"}, m.Rule) &&
		slices.ContainsFunc([]string{"secret", "password", "token", "test"}, func(word string) bool { return strings.Contains(value, word) })
}

// Find returns the secrets in text, in order and without overlaps.
// Placeholders and values that are already masked are not secrets.
func Find(text string) []Match { return merge(findAll(text)) }

// findAll returns what each rule finds, overlaps included.
func findAll(text string) (found []Match) {
	for t := range tokens(text) {
		if t.keylike {
			found = statedKey(knownKeys(found, text, t), text, t)
		}
	}
	found = assignments(found, text)
	return privateKeys(phrases(found, text), text)
}

// FindUnder is [Find] for the value of a field, whose name may give it away.
func FindUnder(name, value string) []Match {
	found := findAll(value)
	if word := value[:valueEnd(value, 0, "")]; nameKind(name) != ordinary || len(word) >= minToken && Suggestive(name) {
		lead := `"` + name + `": "`
		for _, m := range findAll(lead + value[:min(len(value), maxValue)] + `"`) {
			if m.Start, m.End = m.Start-len(lead), m.End-len(lead); m.Start >= 0 && m.End <= len(value) {
				found = append(found, m)
			}
		}
	}
	return merge(found)
}

// Suggestive reports whether a name can make a secret of the value assigned to
// it: it names a credential, or a vendor whose keys have no form of their own.
func Suggestive(name string) bool {
	if nameKind(name) != ordinary {
		return true
	}
	for i := range len(name) - 1 {
		if slices.ContainsFunc(keywords().at(name, i), func(k keyword) bool { return k.rule.named && hasPrefixFold(name[i:], k.text) }) {
			return true
		}
	}
	return false
}

// Opaque reports whether a value is a digest or a UUID. That is no personal
// data, and a secret only under a [Suggestive] name.
func Opaque(value string) bool {
	value = strings.TrimPrefix(value, "sha256:")
	var all class
	for i := range len(value) {
		all |= digestClassOf[value[i]]
	}
	return all&notHex == 0 && all&letter != 0
}

// Masked stands in for a secret.
const Masked = "***"

// Mask replaces each secret in text, guesses included. It also knows a key that
// was lower-cased, joined with dashes and cut short to make an id or file name.
func Mask(text string) string {
	found := merge(sluggedKeys(Find(text), text))
	if len(found) == 0 {
		return text
	}
	var out strings.Builder
	end := 0
	for _, m := range found {
		out.WriteString(text[end:m.Start])
		out.WriteString(Masked)
		end = m.End
	}
	out.WriteString(text[end:])
	return out.String()
}

// merge joins overlapping matches under the name of the first certain one.
func merge(found []Match) []Match {
	if len(found) < 2 {
		return found
	}
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	merged := found[:1]
	for _, m := range found[1:] {
		last := &merged[len(merged)-1]
		if m.Start >= last.End {
			merged = append(merged, m)
			continue
		}
		last.End = max(last.End, m.End)
		if m.Certain && !last.Certain {
			last.Rule, last.Certain = m.Rule, true
		}
	}
	return merged
}
