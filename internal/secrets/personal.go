package secrets

import (
	"encoding/binary"
	"math/bits"
	"strings"
)

// Email is the rule of an e-mail address.
const Email = "email"

// Personal returns the personal data in text that has a form of its own: e-mail
// addresses, and phone, card, bank and identity numbers. It cannot see names or
// postal addresses. Most numbers are guesses, since others can have their form.
func Personal(text string) []Match { return PersonalUnder("", text) }

// PersonalUnder is [Personal] for the value of a field, whose name may say what a number is.
func PersonalUnder(name, text string) []Match {
	var found []Match
	for i := nextCandidate(text, 0); i < len(text); {
		var m Match
		if text[i] == '@' {
			m = email(text, i)
		} else if m = personalNumber(name, text, i); m.Rule == "" {
			m.End = span(text, m.End, alnum) // no number starts inside a word
		}
		if m.Rule != "" {
			found = append(found, m)
		}
		i = nextCandidate(text, max(i+1, m.End))
	}
	return merge(found)
}

// nextCandidate returns where the next digit or @ is.
func nextCandidate(text string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i < len(text) && text[i]-'0' >= 10 && text[i] != '@' {
		// Skip eight bytes at a time while none is from "0" to "@".
		for i++; i+8 <= len(text); i += 8 {
			w := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
			low := w &^ highs
			if found := (low + ones*(0x80-'0')) &^ (low + ones*(0x80-'A')) &^ w & highs; found != 0 {
				i += bits.TrailingZeros64(found) / 8
				break
			}
		}
	}
	return i
}

func email(text string, at int) Match {
	start, end := at, at+1
	for start > 0 && (is(text[start-1], alnum) || strings.IndexByte("._+-", text[start-1]) >= 0) {
		start--
	}
	for end < len(text) && (is(text[end], alnum) || text[end] == '.' || text[end] == '-') {
		end++
	}
	domain := strings.TrimRight(text[at+1:end], ".-")
	dot := strings.LastIndexByte(domain, '.')
	top := domain[dot+1:]
	if start == at || dot < 1 || len(top) < 2 || classes(top)&(digit|joiner) != 0 ||
		text[start:at] == "git" || hasSuffix(domain, ".png", ".jpg", ".svg", ".webp") {
		return Match{}
	}
	// In a URL, what stands before the host is a login and no address.
	before := text[max(0, start-256):start]
	if slash := strings.LastIndexAny(before, "/ \t\n"); slash >= 0 && strings.HasSuffix(before[:slash+1], "://") {
		return Match{}
	}
	return Match{Email, start, at + 1 + len(domain), true}
}

// personalNumber judges the number that starts at text[at]. The match has no
// rule if that is no personal data, and still says where to go on.
func personalNumber(name, text string, at int) Match {
	if m, ok := iban(text, at); ok {
		return m
	}
	n := number{text: text}
	if n.read(at); n.digits() < minPhone-1 {
		return Match{End: n.end()}
	}
	if n.startsWithDate() {
		return Match{End: n.groups[2].end}
	}
	if n.isYears() {
		return Match{End: n.end()}
	}
	if n.startsWithAddress() {
		return Match{End: n.groups[3].end}
	}
	if m, ok := letteredIdentity(&n); ok {
		return m
	}
	if n.digits() < minPhone || n.isPartOfID() {
		return Match{End: n.end()}
	}
	n.topic = topicOf(name, text, at, n.end())
	return n.classify()
}

// classify takes a copy, so that only a number which gets this far is moved to the heap.
func (n number) classify() Match {
	for _, find := range [...]func(*number) (Match, bool){identity, card, account, phone} {
		if m, ok := find(&n); ok {
			return m
		}
	}
	return Match{End: n.end()}
}
