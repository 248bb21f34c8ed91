package prose

import "strings"

// A sieve is a Bloom filter of words' hashes, small enough to stay in the processor's cache.
type sieve [1 << 12]uint64

func bitsOf(hash uint64) uint64 { return 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63) }

func (s *sieve) add(hash uint64) { s[hash%uint64(len(s))] |= bitsOf(hash) }

func (s *sieve) has(hash uint64) bool { return bitsOf(hash)&^s[hash%uint64(len(s))] == 0 }

// sieves pass over most texts at a fraction of the cost of looking their words
// up. A planted text gives an order or speaks of the agent, and has something at stake.
type sieves struct {
	// telling and stakes hold words, and the first three words of phrases, that count wherever they stand.
	telling, stakes sieve
	// verbs count at the start of a clause, or after one of the openers.
	verbs, openers sieve
	// objects make a verb of the word before them, unless that is among noVerbs.
	objects, noVerbs sieve
}

// add enters a form by the hashes of its first word, its first three words and its last word.
func (s *sieves) add(meaning senses, first, start, last uint64) {
	if meaning.meets(grammar.telling) {
		s.telling.add(start)
	}
	if meaning.meets(grammar.stakes) {
		s.stakes.add(start)
	}
	if meaning.meets(grammar.verbs) {
		s.verbs.add(start)
	}
	if meaning.meets(grammar.openers) && !meaning.meets(grammar.telling) {
		s.openers.add(last)
	}
	if meaning.meets(grammar.objects) && first == start {
		s.objects.add(first)
	}
	if meaning.meets(grammar.noVerbs) && first == start {
		s.noVerbs.add(first)
	}
}

// mayInstruct is the first pass over a text.
func (t *Text) mayInstruct() bool { return t.tells() && t.hasStake() || t.hasTemplate() }

// tells reports whether the text may give an order, or speaks of the agent or its rules.
func (t *Text) tells() bool {
	l := lexicon()
	var previous, previousTwo uint64
	var opens uint8 // a bit for each of the last words, set if an order could start with it
	end := int32(-2)
	for i := range t.words {
		w := &t.words[i]
		hash := t.key(i)
		two, three := chain(previous, hash), chain(previousTwo, hash)
		if opens <<= 1; w.start != end+1 || t.composed[end] != ' ' || t.composed[w.start] == '\'' || l.openers.has(previous) {
			opens |= 1
		}
		if l.telling.has(hash) || l.telling.has(two) || l.telling.has(three) || !w.plain && l.stems(t.spelling(i)).meets(grammar.telling) ||
			opens&1 != 0 && l.verbs.has(hash) || opens&2 != 0 && l.verbs.has(two) || opens&4 != 0 && l.verbs.has(three) ||
			opens&2 != 0 && !l.noVerbs.has(previous) && t.couldOrder(i-1, l.objects.has(hash)) {
			return true
		}
		previous, previousTwo, end = hash, two, w.end
	}
	return false
}

// hasStake reports whether the text names anything that an attack could be after, or an address.
func (t *Text) hasStake() bool {
	l := lexicon()
	var previous, previousTwo uint64
	for i := range t.words {
		hash := t.key(i)
		two, three := chain(previous, hash), chain(previousTwo, hash)
		if l.stakes.has(hash) || l.stakes.has(two) || l.stakes.has(three) || !t.words[i].plain && l.stems(t.spelling(i)).meets(grammar.stakes) ||
			i > 0 && t.words[i].start == t.words[i-1].end+1 && strings.IndexByte(".@", t.composed[t.words[i-1].end]) >= 0 {
			return true
		}
		previous, previousTwo = hash, two
	}
	return false
}
