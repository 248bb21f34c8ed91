package prose

// A sieve is a Bloom filter of words' hashes, small enough to stay in the processor's cache.
type sieve [1 << 10]uint64

func bitsOf(hash uint64) uint64 { return 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63) }

func (s *sieve) add(hash uint64) { s[hash%uint64(len(s))] |= bitsOf(hash) }

func (s *sieve) has(hash uint64) bool { return bitsOf(hash)&^s[hash%uint64(len(s))] == 0 }

// sieves pass over the many texts that neither give an order nor speak of the
// agent, at a fraction of the cost of looking their words up.
type sieves struct {
	// telling holds words, and the first three words of phrases, that count wherever they stand.
	telling sieve
	// verbs, and the first two words of those that are phrases, count at the start of a clause, or after one of the openers.
	verbs, openers sieve
	denials        sieve
}

// add enters a form by the hashes of its first word, its first two and so on, and of its last word.
func (s *sieves) add(meaning senses, starts []uint64, last uint64) {
	g := grammar()
	if meaning.meets(g.telling) {
		s.telling.add(starts[min(len(starts), 3)-1])
	}
	if meaning.meets(g.verbs) {
		s.verbs.add(starts[min(len(starts), 2)-1])
	}
	if meaning.meets(g.openers) {
		s.openers.add(last)
	}
	if meaning.has(not) && len(starts) == 1 {
		s.denials.add(last)
	}
}

// mayInstruct is the first pass over a text.
func (t *Text) mayInstruct() bool {
	s := &lexicon().sieves
	var previous, previousPair uint64
	previousOpens := false
	end := int32(-2)
	for i := range t.words {
		w := &t.words[i]
		hash := w.hash
		if !w.plain {
			if hash = t.key(i); lexicon().stems(t.spelling(i)).meets(grammar().telling) {
				return true
			}
		}
		pair, opens := chain(previous, hash), w.start != end+1 || t.composed[end] != ' ' || t.composed[w.start] == '\'' || s.openers.has(previous)
		if s.telling.has(hash) || s.telling.has(pair) || s.telling.has(chain(previousPair, hash)) || opens && s.verbs.has(hash) || previousOpens && s.verbs.has(pair) {
			return true
		}
		previous, previousPair, previousOpens, end = hash, pair, opens, w.end
	}
	return t.hasTemplate()
}
