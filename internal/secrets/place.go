package secrets

import (
	"slices"
	"strings"
)

// maxValue bounds how far a value is followed, which keeps the search linear.
const maxValue = 4096

// assignments finds credentials that a name or a place in a URL gives away.
func assignments(found []Match, text string) []Match {
	for _, sign := range [...]byte{':', '='} {
		for at := 0; ; at++ {
			n := strings.IndexByte(text[at:], sign)
			if n < 0 {
				break
			}
			at += n
			m, ok := Match{}, false
			if strings.HasPrefix(text[at:], "://") {
				m, ok = userinfo(text, at+len("://"))
			} else {
				m, ok = assignment(text, at)
			}
			if ok {
				found = append(found, m)
			}
			at = max(at, m.End-1)
		}
	}
	return found
}

// userinfo finds the password of scheme://user:password@host.
func userinfo(text string, from int) (Match, bool) {
	authority := text[from:valueEnd(text, from, "/?#")]
	at, colon := strings.LastIndexByte(authority, '@'), strings.IndexByte(authority, ':')
	if colon < 0 || at < colon {
		return Match{}, false
	}
	// These are what manuals write, and also what many a database is left with.
	user, password := authority[:colon], authority[colon+1:at]
	host, _, _ := strings.Cut(authority[at+1:], ":")
	stock := password == "password" || user == "user" && password == "pass" || password == user && (host == "localhost" || host == "127.0.0.1")
	return Match{"url-password", from + colon + 1, from + at, !stock && !isSample(password)}, stock || !Placeholder(password) && !isVariable(password)
}

// assignment judges the name before the sign at text[at] and the value after it.
func assignment(text string, at int) (Match, bool) {
	end := at
	for end > 0 && at-end < 4 && (isPadding(text[end-1]) || text[end-1] == '*') {
		end--
	}
	kind := nameKind(text[:end])
	if kind == ordinary {
		return Match{}, false
	}
	start := end
	for start > 0 && end-start < 64 && (is(text[start-1], alnum) || text[start-1] == '_' || text[start-1] == '-') {
		start--
	}
	from := at + 1
	if strings.HasPrefix(text[from:], "** ") { // the end of a bold label
		from += len("**")
	}
	for from < len(text) && from-at < 8 && isPadding(text[from]) {
		from++
	}
	quoted := from > at+1 && (text[from-1] == '"' || text[from-1] == '\'')
	if padding := text[at+1 : from]; strings.Count(padding, `"`)+strings.Count(padding, "'") > 1 {
		return Match{}, false // an empty string
	}
	if kind == header {
		return authorization(text, from)
	}
	inQuery := text[at] == '=' && from == at+1 && start > 0 && (text[start-1] == '?' || text[start-1] == '&')
	to := valueEnd(text, from, "&,;)")
	value := strings.TrimRight(text[from:to], ".}]")
	m := Match{Rule: "credential-assignment", Start: from, End: from + len(value)}
	random := len(value) >= 6 && classes(value).mixed()
	switch {
	case Placeholder(value), isName(value), !quoted && !inQuery && classes(value) == digit && len(value) < 6:
		return m, false
	case kind == vague:
		// Caches and maps have keys too, mostly words, digests and UUIDs.
		return m, inQuery && random && len(value) >= minLongWord && end-start == len("key") ||
			len(value) >= 20 && classes(value)&^joiner == alnum|notHex && entropy(value) > 4.2
	case inQuery:
		m.Rule, m.Certain = "url-credential", !isSample(value)
		return m, true
	}
	written := quoted || text[at] == '=' && from == at+1 // by a program, not in a sentence
	m.Certain = random && (written || len(value) >= minLongWord) && !isSample(value)
	return m, written || random
}

func isPadding(c byte) bool {
	return c == ' ' || c == '"' || c == '\'' || c == '`' || c == '\\' || c == '\t'
}

// valueEnd returns where a value ends: at space, a quote or one of the stops.
func valueEnd(text string, i int, stops string) int {
	for limit := min(len(text), i+maxValue); i < limit; i++ {
		if c := text[i]; !is(c, alnum) && (c < ' ' || isPadding(c) || strings.IndexByte(stops, c) >= 0) {
			break
		}
	}
	return i
}

type naming uint8

const (
	ordinary   naming = iota
	vague             // names a credential at times
	credential        // names nothing else
	header            // Authorization
)

// nameKind judges the name that ends s.
func nameKind(s string) naming {
	if s == "" {
		return ordinary
	}
	switch toLower(s[len(s)-1]) {
	case 'n':
		if hasSuffix(s, "authorization") {
			return header
		}
		// Paging and tokenizers have tokens that open nothing.
		if hasSuffix(s, "token") && !hasSuffix(strings.TrimRight(s[:len(s)-len("token")], "_-"),
			"page", "next", "continuation", "sync", "max", "per", "first", "last", "stop", "eos", "bos", "pad", "unk", "has") {
			return credential
		}
	case 't':
		if hasSuffix(s, "secret", "passwort", "kennwort") {
			return credential
		}
	case 'd':
		if hasSuffix(s, "password", "passwd", "_pwd") || s == "pwd" {
			return credential
		}
	case 'e':
		if hasSuffix(s, "passphrase", "x-amz-signature") {
			return credential
		}
	case 'a', "ь"[1]:
		if hasSuffix(s, "contraseña", "пароль", "Пароль") {
			return credential
		}
	case 'y':
		if !hasSuffix(s, "key") {
			break
		}
		if hasSuffix(strings.TrimRight(s[:len(s)-len("key")], "_- "), "api", "access", "secret", "private", "auth") {
			return credential
		}
		return vague
	}
	return ordinary
}

// authorization finds the credential in the value of an Authorization header.
func authorization(text string, from int) (Match, bool) {
	scheme := span(text, from, letter)
	known := scheme < len(text) && text[scheme] == ' ' && hasSuffix(text[from:scheme], "bearer", "basic", "token", "bot", "apikey")
	if known {
		from = scheme + 1
	}
	to := valueEnd(text, from, ",;)")
	value := text[from:to]
	random := len(value) >= minLongWord && classes(value).mixed()
	sentence := classes(value)&^notHex == letter && len(value) < minLongWord && classes(value[1:])&upper == 0 && strings.HasPrefix(text[to:], " ") // "Bearer Paste it here"
	return Match{"authorization-header", from, to, !isSample(value)}, (known || random) && !sentence && !Placeholder(value) && !isVariable(value)
}

// phrases finds credentials that the words before them announce.
func phrases(found []Match, text string) []Match {
	if nextCandidate(text, 0) == len(text) { // each of these has a digit
		return found
	}
	for _, p := range [...]struct {
		lead, rule string
		shortest   int
	}{
		// The search is fastest when the first byte is a rare one.
		{"Bearer ", "bearer-token", 8},
		{"bearer ", "bearer-token", 8},
		{"word is ", "stated-password", 6},
		{"ароль ", "stated-password", 6},
		{"wort ist ", "stated-password", 6},
		{"wort lautet ", "stated-password", 6},
		{"ña es ", "stated-password", 6},
	} {
		for at := 0; ; {
			n := strings.Index(text[at:], p.lead)
			if n < 0 {
				break
			}
			from := at + n + len(p.lead)
			if p.lead[0] == 'w' && !hasSuffix(text[:at+n], "pass", "kenn") || p.lead == "ña es " && !hasSuffix(text[:at+n], "contrase") {
				at = from
				continue
			}
			for from < len(text) && isPadding(text[from]) {
				from++
			}
			at = valueEnd(text, from, ",;)")
			value := strings.TrimRight(text[from:at], ".")
			if len(value) >= p.shortest && classes(value).mixed() && !Placeholder(value) {
				found = append(found, Match{p.rule, from, from + len(value), p.rule == "bearer-token" && len(value) >= minLongWord && !isSample(value)})
			}
		}
	}
	return found
}

// statedKey finds a random token that a sentence calls a key: "the API key is …".
func statedKey(found []Match, text string, t token) []Match {
	before := strings.TrimRight(text[:t.start], " \"'`")
	for _, verb := range [...]string{" is", " ist", " es"} {
		value := strings.TrimRight(text[t.start:t.end], ".")
		if name, ok := strings.CutSuffix(before, verb); ok && nameKind(name) == credential &&
			hasSuffix(name, "key", "token", "secret") && hasRandomWord(value) && !Placeholder(value) {
			return append(found, Match{"stated-key", t.start, t.start + len(value), false})
		}
	}
	return found
}

// privateKeys finds the body of a PEM private key, even one that was cut short.
func privateKeys(found []Match, text string) []Match {
	for rest := text; ; {
		_, after, ok := strings.Cut(rest, "PRIVATE KEY")
		if !ok {
			return found
		}
		opens := strings.Contains(rest[max(0, len(rest)-len(after)-48):len(rest)-len(after)], "-----BEGIN ")
		rest, ok = strings.CutPrefix(strings.TrimPrefix(after, " BLOCK"), "-----")
		if !ok || !opens {
			continue
		}
		body, _, _ := strings.Cut(rest, "-----")
		for t := range tokens(body) {
			if t.keylike {
				start := len(text) - len(rest)
				found = append(found, Match{"private-key", start, start + len(body), true})
				break
			}
		}
	}
}

// isName reports whether a value is itself the name of a credential, as in api_key=openai_key.
func isName(value string) bool {
	return classes(value)&digit == 0 && strings.ContainsAny(value, "_-.") && nameKind(value) != ordinary
}

// isVariable reports whether a value is the name of a credential in capitals, as in Bearer SHOP_API_KEY.
func isVariable(value string) bool { return classes(value)&lower == 0 && isName(value) }

// isSample reports whether a value reads as a manual's or a test's. Some are left in use, so it is still a guess.
func isSample(value string) bool {
	value = strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(value))
	return slices.ContainsFunc([]string{"changeme", "changeit", "changethis", "replaceme", "example", "dummy", "wrongpass", "invalidpass", "testpass"},
		func(mark string) bool { return strings.Contains(value, mark) })
}

// Placeholder reports whether a value stands in for a secret: it is empty,
// masked, a variable, or a word such as "redacted".
func Placeholder(value string) bool {
	if value == "" || strings.IndexByte("<[{($*", value[0]) >= 0 || strings.HasPrefix(value, "@{") || value[0] == '@' && strings.Contains(value, "(") ||
		strings.Trim(value, "*#.-_•…=") == "" || hasSuffix(value, "-xxx", "_xxx") {
		return true
	}
	value = strings.ToLower(value)
	for _, mark := range [...]string{
		"***", "...", "…", "xxxx", "%2a%2a", "redacted", "masked", "hidden", "filtered", "scrubbed", "removed",
		"placeholder", "your_", "your-", "yourpass", "environ", "getenv", "process.env",
	} {
		if strings.Contains(value, mark) {
			return true
		}
	}
	switch value {
	case "xxx", "null", "none", "nil", "undefined", "true", "false", "%s", "%v", "%q", "n/a", "password", "token", "api_key":
		return true
	}
	return strings.HasPrefix(value, "%3c") || strings.HasPrefix(value, "%5b")
}
