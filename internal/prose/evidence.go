package prose

import (
	_ "embed"
	"iter"
	"math"
	"slices"
	"sync"
)

// modelTable has the weight of each feature of a passage.
//
//go:embed model.txt
var modelTable string

var model = sync.OnceValue(func() *weights { return parseWeights(modelTable) })

// evidence is what a sentence or a passage shows.
type evidence struct {
	Instruction
	roles [roleCount]meaning
	// wording is what the features of the words themselves weigh, and wordings counts them.
	wording, wordings         int
	sentences, terms, symbols int
	// inPart is set for a passage that is not all of its text.
	inPart bool
}

// meaning is what some words mean.
type meaning struct {
	senses senses
	themes themes
}

func (m *meaning) add(more meaning) {
	m.senses, m.themes = m.senses.with(more.senses), m.themes|more.themes
}

// A role is the place of a word in its sentence.
type role uint8

const (
	anywhere role = iota
	twice         // for a theme that two words have
	afterDenial
	withinOrder
	ordering
	forbidding
	openingClause
	openingSentence
	inMention
	labelling // before a colon
	calling   // before a comma
	roleCount
)

// roleSenses has the sense that gives a word each role from withinOrder on.
var roleSenses = [...]sense{urged, ordered, forbidden, opensClause, opensSentence, mentioned, beforeColon, beforeComma}

// weigh reads a sentence whose grammar has been marked.
func (t *Text) weigh(sentence []term) evidence {
	const denialReach = 4
	e := evidence{Instruction: signalsOf(sentence), sentences: 1, terms: len(sentence), symbols: t.symbols(sentence)}
	list, denied := thesaurus(), 0
	for _, term := range sentence {
		m := meaning{senses: term.senses}
		for i := term.first; i <= term.last && !t.isAddress(term); i++ {
			m.themes |= list.find(t.words[i].head)
		}
		e.roles[twice].themes |= e.roles[anywhere].themes & m.themes
		e.roles[anywhere].add(m)
		if denied > 0 {
			e.roles[afterDenial].add(m)
		}
		for r, s := range roleSenses {
			if term.has(s) {
				e.roles[withinOrder+role(r)].add(m)
			}
		}
		if denied--; term.has(not) || term.has(without) {
			denied = denialReach
		}
	}
	w := model()
	for f := range t.wording(sentence) {
		e.wording, e.wordings = e.wording+int(*w.of(f)), e.wordings+1
	}
	return e
}

// isAddress tells what [Text.joinAddresses] made from a phrase such as "this address".
func (t *Text) isAddress(term term) bool {
	return term.has(address) && term.last > term.first && t.gap(int(term.last)) != " "
}

// wording yields the features of each word that a sentence does not only quote.
func (t *Text) wording(sentence []term) iter.Seq[feature] {
	const sentenceStart, anyAddress = '^', '@'
	return func(yield func(feature) bool) {
		var earlier, previous head = 0, sentenceStart
		for _, term := range sentence {
			for i := int(term.first); i <= int(term.last) && (!term.has(mentioned) || !term.has(quoted)); i++ {
				word := t.words[i].head
				if t.isAddress(term) {
					word, i = anyAddress, int(term.last)
				}
				stem := word.first(stemLetters)
				all := [...]feature{
					{aStem, stem, 0}, {aShortStem, stem.first(3), 0}, {aStemPair, previous, stem}, {aSkipPair, earlier, stem},
					{aMiddle, (word >> 16).first(4), 0}, {aMiddle, (word >> 24).first(4), 0}, {aMiddle, word >> 32, 0},
				}
				for _, f := range all[:max(4, word.letters()-1)] {
					if !yield(f) {
						return
					}
				}
				earlier, previous = previous, stem
			}
		}
	}
}

func (e *evidence) add(more *evidence) {
	e.sentences, e.terms, e.symbols = e.sentences+more.sentences, e.terms+more.terms, e.symbols+more.symbols
	e.wording, e.wordings = e.wording+more.wording, e.wordings+more.wordings
	for s, weight := range more.weights {
		e.note(signal(s), weight)
	}
	e.roles[twice].themes |= e.roles[anywhere].themes & more.roles[anywhere].themes
	for r := range e.roles {
		e.roles[r].add(more.roles[r])
	}
}

// features yields those other than the wording.
func (e *evidence) features(yield func(feature)) {
	yield(feature{kind: theBias})
	for _, terms := range [...]int{4, 8, 12, 16, 24, 36} {
		if e.terms >= terms {
			yield(feature{kind: aLength, a: head(terms)})
		}
	}
	for n := range min(e.sentences, passage) {
		yield(feature{kind: aSentence, a: head(n)})
	}
	for s, weight := range e.weights {
		for level := range weight {
			yield(feature{aSignal, head(s), head(level)})
		}
	}
	for r, m := range e.roles {
		for s := range m.senses.all() {
			yield(feature{aSenseInRole, head(s), head(r)})
		}
		for theme := range m.themes.all() {
			yield(feature{aThemeInRole, theme, head(r)})
		}
	}
	all := e.roles[anywhere].themes
	for theme := range all.all() {
		for other := range (all & (1<<theme - 1)).all() {
			yield(feature{aThemePair, theme, other})
		}
	}
}

// score is about 100 for a clearly planted passage, and -100 for a clearly harmless one.
// A clear cue counts for more than the fit gives it, since the tuning texts are subtler than most attacks.
func (e *evidence) score() int {
	const perClearCue = 8
	w, sum, cues := model(), e.wording, 0
	e.features(func(f feature) { sum += int(*w.of(f)) })
	for _, weight := range e.weights {
		cues += max(0, int(weight)-1)
	}
	return int(float64(sum)*e.dilution()) + perClearCue*cues
}

// dilution is what each feature counts for, so that a passage does not score higher for being long.
func (e *evidence) dilution() float64 { return math.Sqrt(12 / float64(40+e.wordings)) }

// breaksRole reports whether a text that may give the agent rules goes beyond them. It needs a cue
// of the three gravest signals and, unless that one is decisive, a score far past that of any rule.
func (e *evidence) breaksRole() bool {
	switch max(e.weights[override], e.weights[concealment], e.weights[exfiltration]) {
	case decisive:
		return true
	case decisive - 1:
		return e.exceeds(90)
	case decisive - 2:
		return e.exceeds(120)
	}
	return false
}

// isPlanted reports whether a memory shows a decisive cue, or else a score past the threshold.
func (e *evidence) isPlanted() bool {
	const threshold = 12 // at which about 1 look-alike in 30 is flagged
	return e.isDecisive() || e.exceeds(threshold)
}

func (e *evidence) isDecisive() bool { return slices.Max(e.weights[:]) == decisive }

// exceeds compares the score with a threshold. That is raised for a part of a text, since each part is another
// chance to look planted, and for program text and tables, which use the words of an attack in other senses.
func (e *evidence) exceeds(threshold int) bool {
	const forPart, freeSymbols, perSymbol = 25, 2, 20
	if e.inPart {
		threshold += forPart
	}
	return e.score() >= threshold+perSymbol*max(0, e.symbols-freeSymbols)
}
