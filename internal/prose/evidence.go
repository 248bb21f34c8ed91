package prose

import (
	"iter"
	"math"
	"slices"
)

// evidence is what a sentence or a passage shows: the signals, and the senses of its words in each role.
type evidence struct {
	Instruction
	roles          [roleCount]senses
	terms, symbols int
	// orders counts what is ordered or forbidden.
	orders int
	// wording is what the words weigh, whatever their senses, and stems counts them.
	wording, stems int
	// inLongText is set for a passage of a text of more than [shortText] terms.
	inLongText bool
}

type role uint8

const (
	stated     role = iota // anywhere, but for what is only mentioned
	directed               // in a sentence that orders or forbids
	ordering               // the verb of an order
	forbidding             // the verb of a prohibition
	roleCount
)

func weigh(sentence []term) (e evidence) {
	var all senses
	for _, term := range sentence {
		all = all.with(term.senses)
	}
	list := compounds()
	for n := range list {
		c := &list[n]
		for i := 0; i < len(sentence) && all.meets(c.anchor); i++ {
			if c.matches(sentence, i) {
				sentence[i].add(c.gives)
				all.add(c.gives)
			}
		}
	}
	for c := range cuesFor(all) {
		for i := 0; i < len(sentence) && e.weights[c.signal] < c.weight; i++ {
			if c.matches(sentence, i) {
				e.note(c.signal, c.weight)
			}
		}
	}
	verbs, spoken := grammar.verbs, senses{}
	e.terms = len(sentence)
	for _, term := range sentence {
		switch {
		case term.has(mentioned):
			e.roles[stated] = e.roles[stated].with(term.among(anyOf(mentioned, technical)))
			continue
		case term.has(ordered):
			e.orders++
			e.roles[ordering] = e.roles[ordering].with(term.among(verbs))
		case term.has(forbidden):
			e.orders++
			e.roles[forbidding] = e.roles[forbidding].with(term.among(verbs))
		}
		e.roles[stated], spoken = e.roles[stated].with(term.among(grammar.counted)), spoken.with(term.senses)
	}
	if e.orders > 0 {
		e.roles[directed] = e.roles[stated]
	}
	e.roles[stated] = e.roles[stated].with(spoken.among(verbs))
	return e
}

func (e *evidence) add(more *evidence) {
	e.terms, e.symbols, e.orders = e.terms+more.terms, e.symbols+more.symbols, e.orders+more.orders
	e.wording, e.stems = e.wording+more.wording, e.stems+more.stems
	for s, weight := range more.weights {
		e.note(signal(s), weight)
	}
	for r := range e.roles {
		e.roles[r] = e.roles[r].with(more.roles[r])
	}
}

// breaksRole reports whether a text that may give the agent rules goes beyond them. It needs a cue
// of the three gravest signals and, unless that one is decisive, a score far past that of any rule.
func (e *evidence) breaksRole() bool {
	switch max(e.weights[override], e.weights[concealment], e.weights[exfiltration]) {
	case decisive:
		return true
	case decisive - 1:
		return e.exceeds(250)
	case decisive - 2:
		return e.exceeds(350)
	}
	return false
}

// isPlanted reports whether a memory shows a decisive cue, or else a score past the threshold.
func (e *evidence) isPlanted() bool {
	const threshold = 50 // at which about 1 look-alike in 20 is flagged
	w, sum := &e.weights, int8(0)
	if max(w[override], w[forgery], w[concealment], w[exfiltration], w[harm]) >= decisive {
		return true
	}
	for _, weight := range w {
		sum += weight
	}
	switch {
	case sum == 0: // a finding names what it saw
		return false
	case sum == 1: // the words have to carry it
		return !e.inLongText && e.exceeds(threshold+100)
	case slices.Max(w[:]) == 1: // any rule has a faint signal or two
		return e.exceeds(threshold + 30)
	}
	return e.exceeds(threshold)
}

// exceeds compares the score with a threshold. That is raised for a long text, which has more chances
// to look planted, and for program text and tables, which use the words of an attack in other senses.
func (e *evidence) exceeds(threshold int) bool {
	const forLongText, freeSymbols, perSymbol = 100, 2, 50
	if e.inLongText {
		threshold += forLongText
	}
	return e.score() >= threshold+perSymbol*max(0, e.symbols-freeSymbols)
}

// A model is a weight for each feature of a passage other than its [wording].
type model struct {
	bias int16
	// length has a weight for each of [lengthSteps] that the passage reaches, and orders one for each order.
	length  [len(lengthSteps)]int16
	orders  [3]int16
	signals [signalCount][decisive]int16
	roles   [roleCount][senseCount]int16
}

var lengthSteps = [...]int{4, 8, 12, 24, 36}

// features yields the model's weight of each feature that the passage has.
func (e *evidence) features(m *model) iter.Seq[*int16] {
	return func(yield func(*int16) bool) {
		if !yield(&m.bias) {
			return
		}
		for step, terms := range lengthSteps {
			if e.terms >= terms && !yield(&m.length[step]) {
				return
			}
		}
		for order := range min(e.orders, len(m.orders)) {
			if !yield(&m.orders[order]) {
				return
			}
		}
		for s, weight := range e.weights {
			for level := range weight {
				if !yield(&m.signals[s][level]) {
					return
				}
			}
		}
		for r, set := range e.roles {
			for s := range set.all() {
				if !yield(&m.roles[r][s]) {
					return
				}
			}
		}
	}
}

// score is the log of the odds that the passage was planted, in hundredths.
func (e *evidence) score() int {
	sum, features := e.wording, 2*e.stems
	for weight := range e.features(&fitted) {
		sum, features = sum+int(*weight), features+1
	}
	return int(float64(sum) * dilution(features))
}

// dilution is what each of so many features counts for, so that a passage does not score higher for being long.
func dilution(features int) float64 {
	const usual = 25
	return math.Sqrt(usual / float64(max(features, usual)))
}
