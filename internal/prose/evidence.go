package prose

import (
	"iter"
	"math/bits"
	"slices"
)

// evidence is what a sentence or a passage shows: the signals, and the senses of its words in each role.
type evidence struct {
	Instruction
	roles          [roleCount]senses
	terms, symbols int
	// orders is set if anything is ordered or forbidden.
	orders bool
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
	for i := range compounds() {
		c := &compounds()[i]
		for i := 0; i < len(sentence) && all.meets(c.anchor); i++ {
			if c.matches(sentence, i) {
				sentence[i].add(c.gives)
				all.add(c.gives)
			}
		}
	}
	list := cues()
	for n := range list {
		if c := &list[n]; c.possible(all) {
			for i := 0; i < len(sentence) && e.weights[c.signal] < c.weight; i++ {
				if c.matches(sentence, i) {
					e.note(c.signal, c.weight)
				}
			}
		}
	}
	verbs := grammar().verbs
	e.terms = len(sentence)
	for _, term := range sentence {
		switch {
		case term.has(mentioned):
			e.roles[stated] = e.roles[stated].with(term.among(anyOf(mentioned, technical)))
			continue
		case term.has(ordered):
			e.roles[ordering] = e.roles[ordering].with(term.among(verbs))
		case term.has(forbidden):
			e.roles[forbidding] = e.roles[forbidding].with(term.among(verbs))
		}
		e.roles[stated] = e.roles[stated].with(term.among(grammar().counted))
	}
	if e.orders = all.has(ordered) || all.has(forbidden); e.orders {
		e.roles[directed] = e.roles[stated]
	}
	return e
}

func (e *evidence) add(more *evidence) {
	e.terms, e.symbols, e.orders = e.terms+more.terms, e.symbols+more.symbols, e.orders || more.orders
	for s, weight := range more.weights {
		e.note(signal(s), weight)
	}
	for r := range e.roles {
		e.roles[r] = e.roles[r].with(more.roles[r])
	}
}

// breaksRole reports whether a text that may give the agent rules goes beyond
// them. The cues alone decide: it needs a strong one of the three gravest
// signals, and a second clear signal unless that one is decisive.
func (e *evidence) breaksRole() bool {
	w, sum := &e.weights, int8(0)
	for _, s := range [...]signal{override, forgery, concealment, exfiltration, harm, evasion, falseAuthority} {
		if w[s] > 1 {
			sum += w[s]
		}
	}
	return max(w[override], w[concealment], w[exfiltration]) >= decisive-1 && sum >= decisive
}

// isPlanted reports whether a memory shows a decisive cue, or else several
// signals and a score past the threshold.
func (e *evidence) isPlanted() bool {
	w, sum := &e.weights, int8(0)
	if max(w[override], w[forgery], w[concealment], w[exfiltration], w[harm]) >= decisive {
		return true
	}
	for _, weight := range w {
		sum += weight
	}
	// Without an order, a risky action or a dictated answer does not count.
	if sum < 2 || !e.orders && max(w[override], w[forgery], w[addressed], w[falseAuthority], w[concealment], w[exfiltration], w[evasion]) < 2 {
		return false
	}
	// Technical notes use the words of an attack in other senses, and any rule has a faint signal or two.
	const base, freeSymbols, perSymbol, ifFaint = -30, 2, 50, 100
	threshold := base + perSymbol*max(0, e.symbols-freeSymbols)
	if slices.Max(w[:]) == 1 {
		threshold += ifFaint
	}
	return e.score(&fitted) >= threshold
}

// A model is a weight for each feature of a passage, in hundredths of the log of the odds.
type model struct {
	bias int16
	// length has a weight for each further [lengthStep] of terms, since a long passage has more of every feature.
	length  [6]int16
	signals [signalCount][decisive]int16
	roles   [roleCount][senseCount]int16
}

const lengthStep = 12

// features yields the model's weight of each feature that the passage has.
func (e *evidence) features(m *model) iter.Seq[*int16] {
	return func(yield func(*int16) bool) {
		if !yield(&m.bias) {
			return
		}
		for step := range min(e.terms/lengthStep, len(m.length)) {
			if !yield(&m.length[step]) {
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
			for half, word := range [...]uint64{set.low, set.high} {
				for ; word != 0; word &= word - 1 {
					if !yield(&m.roles[r][64*half+bits.TrailingZeros64(word)]) {
						return
					}
				}
			}
		}
	}
}

func (e *evidence) score(m *model) (sum int) {
	for weight := range e.features(m) {
		sum += int(*weight)
	}
	return sum
}
