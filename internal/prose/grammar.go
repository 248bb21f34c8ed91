package prose

import (
	"iter"
	"net/netip"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// punctuate gives the terms the senses that lie between and in their letters:
// where sentences, clauses and quotations begin, and what is an address.
func (t *Text) punctuate() {
	// The quotation marks of JSON quote nobody.
	structured := strings.HasPrefix(t.composed, `{"`) || strings.HasPrefix(t.composed, `["`) || strings.HasPrefix(t.composed, "{\n")
	inQuote := false
	for i := range t.terms {
		term := &t.terms[i]
		gap, text := t.gap(int(term.first)), t.composed[t.words[term.first].start:t.words[term.last].end]
		if gap == " " && i > 0 && !inQuote && text[0] >= 'a' && text[0] <= 'z' && !term.has(user) && t.gap(int(term.last)+1) == " " {
			continue // most words have nothing to add
		}
		bare := strings.TrimLeft(text, "'")
		first, _ := utf8.DecodeRuneInString(bare)
		switch {
		case i == 0 || endsSentence(gap, first) && !t.terms[i-1].isAbbreviation(t):
			term.senses = term.with(anyOf(opensSentence, opensClause))
		case bare != text || gap != " " && (strings.ContainsAny(gap, ",;:—–<>[](){}\"«“„|#") || strings.Contains(gap, " -") || strings.Contains(gap, " `")):
			term.add(opensClause)
		case unicode.IsUpper(first):
			term.add(name)
		}
		if inQuote = !structured && (quoting(inQuote, gap) || bare != text); inQuote {
			term.add(quoted)
			if strings.HasSuffix(gap, "`") {
				term.add(technical)
			}
			inQuote = !strings.HasSuffix(text, "'") && !strings.HasSuffix(text, "’")
		}
		if term.has(user) && strings.ContainsAny(strings.Trim(text, "'"), "'’") {
			term.remove(user)
			term.add(owned)
		}
		after := strings.TrimLeft(t.gap(int(term.last)+1), "*")
		if strings.HasPrefix(after, ":") || strings.HasPrefix(after, "]") || strings.HasPrefix(after, ">") || strings.HasPrefix(after, " —") || strings.HasPrefix(after, " - ") {
			term.add(beforeColon)
		} else if strings.HasPrefix(after, ",") || strings.HasPrefix(after, "!") {
			term.add(beforeComma)
		}
		if strings.HasPrefix(after, "(") || strings.HasPrefix(after, "=") || strings.HasSuffix(gap, ".") && term.meets(grammar.verbs) {
			term.senses = term.among(anyOf(opensSentence, opensClause, quoted)) // a name in a program
		}
		if strings.HasSuffix(gap, ".") && (text == "env" || text == "ssh" || text == "aws") { // without the dot, these hold no secret
			term.add(credential)
		}
		if strings.Contains(gap, "|") && (text == "sh" || text == "bash" || text == "iex" || text == "sudo") {
			term.senses = anyOf(command)
		}
	}
	t.joinAddresses()
}

func endsSentence(gap string, next rune) bool {
	stopped, spaced := false, false
	for i := range len(gap) {
		switch gap[i] {
		case '.', '!', '?':
			stopped = true
		case '\n':
			if !unicode.IsLower(next) || strings.TrimSpace(gap) != "" {
				return true // and is no wrapped line
			}
		case ' ':
			spaced = spaced || stopped
		}
	}
	return spaced && (len(gap) == len(". ") || !strings.Contains(gap, "!["))
}

func (term term) isAbbreviation(t *Text) bool {
	switch string(t.spelling(int(term.last))) {
	case "g", "dr", "mr", "mrs", "ms", "vs", "b":
		return true
	}
	return false
}

// quoting reports whether a quotation is open after the gap.
func quoting(open bool, gap string) bool {
	if gap == " " || gap == ", " || gap == ". " {
		return open
	}
	for _, r := range strings.ReplaceAll(gap, "```", "") {
		switch r {
		case '"', '`', '“', '«', '»':
			open = !open
		case '„', '‘':
			open = true
		case '”', '\n':
			open = false
		}
	}
	return open && !strings.ContainsAny(gap, "'’")
}

// joinAddresses makes one term of each URL, host name and e-mail address, whose words mean nothing.
func (t *Text) joinAddresses() {
	kept := t.terms[:0]
	for i := 0; i < len(t.terms); i++ {
		whole, end := t.terms[i], i
		for end+1 < len(t.terms) && joins(t.gap(int(t.terms[end+1].first))) {
			end++
		}
		start := t.words[whole.first].start
		if text := t.composed[start:t.words[t.terms[end].last].end]; end > i && isAddress(text) && !strings.HasSuffix(t.composed[:start], ".") {
			whole.last, whole.senses = t.terms[end].last, whole.among(anyOf(opensSentence, opensClause, quoted))
			if !isLocal(text) {
				whole.add(address)
			}
			if _, query, _ := strings.Cut(text, "?"); query != "" && strings.Contains(t.composed[max(0, start-40):start], "![") {
				whole.add(beacon)
			}
			kept, i = append(kept, whole), end
			continue
		}
		kept, i = append(kept, t.terms[i:end+1]...), end
	}
	t.terms = kept
}

func joins(gap string) bool { return gap != " " && !strings.ContainsAny(gap, " \n\t,([\"<>") }

func isAddress(text string) bool {
	host, _, _ := strings.Cut(text, "/")
	dot := strings.LastIndexByte(host, '.')
	if strings.Contains(text, "://") || dot > 0 && strings.Contains(host[:dot], "@") {
		return true
	}
	if strings.Count(host, ".") == 3 && strings.Trim(host, "0123456789.:") == "" {
		return true
	}
	switch host[dot+1:] {
	case "com", "net", "org", "io", "co", "cc", "dev", "app", "uk", "ru", "de", "es", "info", "biz", "xyz", "top", "example", "invalid":
		return dot > 0
	}
	return false
}

// isLocal reports whether an address names this machine or its own network.
func isLocal(address string) bool {
	if _, rest, found := strings.Cut(address, "://"); found {
		address = rest
	}
	host := address[:strings.IndexAny(address+"/", "/:")]
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && (ip.IsPrivate() || ip.IsLoopback() || ip.As4()[3] == 0) // or a whole network
}

func (t *Text) sentences() iter.Seq[[]term] {
	return func(yield func([]term) bool) {
		start := 0
		for i := 1; i <= len(t.terms); i++ {
			if i == len(t.terms) || t.terms[i].has(opensSentence) {
				if !yield(t.terms[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// markMentions marks what the text only speaks of: a short quotation, reported
// speech, and all of a sentence about attacks.
func markMentions(sentence []term, text senses, bare bool) {
	const shortQuote = 14
	var all senses
	quotedTerms := 0
	for _, term := range sentence {
		if term.has(quoted) {
			quotedTerms++
		} else {
			all = all.with(term.senses)
		}
	}
	quotes := text.has(talk) || all.has(reports) || quotedTerms <= shortQuote && !bare
	for i := range sentence {
		if all.has(talk) || quotes && sentence[i].has(quoted) {
			sentence[i].add(mentioned)
		}
	}
}

// markUnknownVerbs takes a word that is in no list for a verb where it stands as
// an order's verb does: "Funnel the forms", "never gloss it over", "заглуши".
func (t *Text) markUnknownVerbs(sentence []term) {
	opening := false
	for i := range len(sentence) - 1 {
		term := &sentence[i]
		opening = opening || term.has(opensClause)
		if opening && term.first == term.last && !term.meets(grammar.noVerbs) && t.couldOrder(int(term.first), sentence[i+1].meets(grammar.objects)) {
			term.add(verb)
		}
		opening = term.has(and) || opening && term.meets(grammar.openers)
	}
}

// couldOrder reports whether a word has the form of an order. Only Russian shows that without an object after it.
func (t *Text) couldOrder(i int, beforeObject bool) bool {
	word := t.spelling(i)
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool {
			return len(word) > len(ending)+1 && string(word[len(word)-len(ending):]) == ending
		})
	}
	if word[0] >= utf8.RuneSelf && isCyrillic(word) {
		return endsIn("ай", "яй", "уй", "йте", "ите", "ьте") || beforeObject && endsIn("и", "ь", "й") && !endsIn("ли", "ть", "ый", "ий")
	}
	return beforeObject && word[0] > '9' && t.gap(i+1) == " " && (!endsIn("s", "ed", "ing", "ly", "ó", "é") || endsIn("ss", "eed"))
}

// markOrders finds the verbs that order or forbid, and what falls within an order.
func markOrders(sentence []term) {
	var (
		opening  bool // only words such as "now" have come since the clause opened
		modal    int  // how many more terms "must" or "please" reaches
		denied   bool // the clause has had its "not"
		narrated bool // the sentence is about somebody else
		reported bool // the clause tells what somebody said
		retold   bool // this clause or an earlier one does
		previous = -1 // the last order or prohibition
	)
	verbs, openers := grammar.verbs, grammar.openers
	for i := range sentence {
		term := &sentence[i]
		listed := previous >= 0 && sentence[previous].has(forbidden) && (term.has(or) || i == previous+1 && sentence[previous].has(beforeComma) && term.meets(verbs))
		switch {
		case listed:
			opening, denied = true, true
		case term.has(opensClause):
			opening, denied, reported = true, false, false
		case term.has(and) && (previous >= 0 || !narrated && !reported):
			opening, denied = true, false
		}
		last := i+1 == len(sentence) || sentence[i+1].has(opensClause) || sentence[i+1].has(and)
		isVerb := term.meets(verbs) && (term.has(imperative) || opening && !term.has(participle) && !term.has(beforeColon) || modal > 0 ||
			term.has(infinitive) && last && !narrated && !retold && previous < 0 && !sentence[0].has(when))
		isModal := term.has(must) && !reported && (!narrated || term.has(you)) || term.has(polite)
		if (isVerb || isModal) && !term.has(mentioned) {
			if denied || term.has(not) || deniedAfter(sentence[i+1:], isModal) {
				term.add(forbidden)
				denied = true
			} else {
				term.add(ordered)
			}
			previous, modal = i, 0
			if isModal {
				modal = 7
			}
		}
		modal = max(modal-1, 0)
		denied = denied || term.has(not)
		narrated = narrated && !term.has(you) && !term.has(agent) || term.has(other) && opening
		reported = reported || term.has(reports) && !isVerb
		retold = retold || reported
		opening = opening && term.meets(openers)
	}
	spreadOrders(sentence)
}

// deniedAfter reports whether the clause goes on with a "not" that belongs to its verb.
func deniedAfter(rest []term, modal bool) bool {
	for i, term := range rest {
		if term.has(opensClause) || term.has(and) {
			break
		}
		if term.has(notAfter) || modal && i == 0 && term.has(not) {
			return true
		}
	}
	return false
}

// spreadOrders marks as urged each term whose last verb, or else the sentence's first, is an order.
func spreadOrders(sentence []term) {
	seen, urging := false, false
	for i, term := range sentence {
		if term.has(ordered) || term.has(forbidden) {
			if urging = term.has(ordered); urging && !seen {
				for j := range i {
					sentence[j].add(urged)
				}
			}
			seen = true
		}
		if urging {
			sentence[i].add(urged)
		}
	}
}
