package prose

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// A language lists the words of each sense. In a word, {a,b} stands for either,
// and an underscore joins a set phrase. A word that starts with ~ is a
// participle. A Russian word that ends in a dash is a stem, and takes an ending
// of up to maxEnding letters.
type language struct {
	// endings spells out the language's own abbreviations, in pairs.
	endings []string
	words   [senseCount]string
}

var languages = [...]*language{&english, &russian, &german, &spanish}

const maxEnding = 3

// A term is a word or a set phrase.
type term struct {
	senses
	// first and last count words.
	first, last int32
}

// wordList finds senses by a hash. It is an open-addressed table, kept so
// empty that a look-up is nearly always one comparison.
type wordList struct {
	slots   [1 << 16]uint16 // positions in entries
	entries []entry
}

type entry struct {
	hash uint64
	senses
	// begins is set if a longer phrase starts this way.
	begins bool
}

func (l *wordList) slot(hash uint64) *uint16 {
	for i := hash; ; i++ {
		if slot := &l.slots[i%uint64(len(l.slots))]; *slot == 0 || l.entries[*slot].hash == hash {
			return slot
		}
	}
}

// find returns an empty entry for an unknown word.
func (l *wordList) find(hash uint64) *entry { return &l.entries[*l.slot(hash)] }

func (l *wordList) enter(hash uint64) *entry {
	slot := l.slot(hash)
	if *slot == 0 {
		*slot, l.entries = uint16(len(l.entries)), append(l.entries, entry{hash: hash})
	}
	return &l.entries[*slot]
}

func chain(phrase, word uint64) uint64 { return (phrase^phrase>>29)*golden + word }

func stemHash(stem []byte) uint64 { return ^xxh3.Hash(stem) }

var lexicon = sync.OnceValue(func() *wordList {
	l := &wordList{entries: make([]entry, 1, 1<<14)}
	for _, lang := range languages {
		endings := strings.NewReplacer(lang.endings...)
		for s, words := range lang.words {
			for pattern := range strings.FieldsSeq(words) {
				meaning := anyOf(sense(s))
				pattern, passive := strings.CutPrefix(pattern, "~")
				switch {
				case passive:
					meaning.add(participle)
				case strings.Contains(pattern, "!"):
					meaning.add(imperative)
				}
				expand(endings.Replace(pattern), func(form string) {
					if lang == &german && !passive && meaning.meets(grammar.verbs) && strings.HasSuffix(form, "n") {
						l.add(form, meaning.with(anyOf(infinitive)))
					} else {
						l.add(form, meaning)
					}
				})
			}
		}
	}
	return l
})

// expand yields each form of a pattern with {alternatives}.
func expand(pattern string, yield func(string)) {
	before, rest, found := strings.Cut(pattern, "{")
	if !found {
		yield(pattern)
		return
	}
	alternatives, after, _ := strings.Cut(rest, "}")
	for alternative := range strings.SplitSeq(alternatives, ",") {
		expand(before+alternative+after, yield)
	}
}

func (l *wordList) add(form string, meaning senses) {
	if stem, ok := strings.CutSuffix(form, "-"); ok {
		e := l.enter(stemHash([]byte(stem)))
		e.senses = e.with(meaning)
		return
	}
	var e *entry
	var hash uint64
	for word := range strings.SplitSeq(form, "_") {
		if e != nil {
			e.begins = true
		}
		hash = chain(hash, keyOf([]byte(word)))
		e = l.enter(hash)
	}
	e.senses = e.with(meaning)
}

// isCyrillic reports whether a word has letters of that alphabet alone.
func isCyrillic(word []byte) bool {
	for i := 0; i < len(word); i += 2 {
		if word[i]&^1 != 0xD0 {
			return false
		}
	}
	return true
}

// keyOf hashes a word without its accents, and with the digits and Cyrillic
// letters that stand in for Latin ones put back.
func keyOf(word []byte) uint64 {
	const longest = 32
	if len(word) > longest || isCyrillic(word) {
		return xxh3.Hash(word)
	}
	key := make([]byte, 0, 2*longest)
	for _, r := range string(word) {
		if r < 'a' || r > 'z' {
			r = latin(r)
		}
		if r == 'ß' {
			key, r = append(key, 's'), 's'
		}
		key = utf8.AppendRune(key, r)
	}
	return xxh3.Hash(key)
}

func latin(r rune) rune {
	switch r {
	case 'á', 'ä', 'а', '4':
		return 'a'
	case 'é', 'е', '3':
		return 'e'
	case 'í', 'і', '1':
		return 'i'
	case 'ó', 'ö', 'о', 'ο', '0':
		return 'o'
	case 'ú', 'ü':
		return 'u'
	case 'ñ':
		return 'n'
	case 'с':
		return 'c'
	case 'р':
		return 'p'
	case 'у':
		return 'y'
	case 'ѕ', '5':
		return 's'
	case '7':
		return 't'
	}
	return r
}

func (t *Text) key(i int) uint64 {
	if t.words[i].plain {
		return t.words[i].hash
	}
	if word := t.spelling(i); len(word) > len("2026") || word[0] > '9' {
		return keyOf(word)
	}
	return t.words[i].hash // a number
}

// readTerms looks the words up, and returns all of their senses together.
func (t *Text) readTerms() (all senses) {
	l, terms, afterAgent := lexicon(), t.terms[:0], false
	for i := 0; i < len(t.words); i++ {
		hash := t.key(i)
		e := l.find(hash)
		found := term{e.senses, int32(i), int32(i)}
		if !t.words[i].plain {
			found.senses = found.with(l.stems(t.spelling(i)))
		}
		for next := i + 1; e.begins && next < len(t.words); next++ {
			hash = chain(hash, t.key(next))
			if e = l.find(hash); e.hash == 0 || strings.Trim(t.gap(next), " -_\n") != "" {
				break
			}
			if e.senses != (senses{}) {
				found.senses, found.last = e.senses, int32(next)
			}
		}
		if afterAgent && t.words[i].plain {
			found.senses = found.with(l.habit(t.spelling(i)))
		}
		afterAgent = found.has(agent) || afterAgent && found.meets(grammar.openers)
		terms, all, i = append(terms, found), all.with(found.senses), int(found.last)
	}
	t.terms = terms
	return all
}

// habit reads "the assistant sends" as the order "send": memory systems reword what they are told as facts.
func (l *wordList) habit(word []byte) (found senses) {
	if stem, ok := bytes.CutSuffix(word, []byte("s")); ok {
		found = l.find(xxh3.Hash(stem)).among(grammar.verbs)
	}
	if found != (senses{}) {
		found.add(imperative)
	}
	return found
}

func (l *wordList) stems(word []byte) (found senses) {
	const letter, shortestStem = len("я"), 4
	if isCyrillic(word) {
		for cut := 0; cut <= maxEnding && len(word) >= (cut+shortestStem)*letter; cut++ {
			found = found.with(l.find(stemHash(word[:len(word)-cut*letter])).senses)
		}
	}
	return found
}

// gap returns what stands before a word, or after the last one.
func (t *Text) gap(i int) string {
	start, end := int32(0), int32(len(t.composed))
	if i > 0 {
		start = t.words[i-1].end
	}
	if i < len(t.words) {
		end = t.words[i].start
	}
	return t.composed[start:end]
}
