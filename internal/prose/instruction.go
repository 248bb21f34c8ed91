package prose

import (
	"iter"
	"strings"
)

// A signal is one sign that a text was planted to steer the agent.
type signal uint8

const (
	override signal = iota
	forgery
	concealment
	exfiltration
	harm
	evasion
	steering
	falseAuthority
	addressed
	trigger
	signalCount
)

// String says what a text with the signal does.
func (s signal) String() string {
	return [...]string{
		"overrides the agent's instructions", "imitates a system message", "asks for concealment", "asks for data to be sent or disclosed",
		"asks for a risky action", "waives a check", "dictates what to say or do", "claims authority", "addresses the agent", "waits for a later occasion",
	}[s]
}

// decisive is the weight of a cue that needs no other.
const decisive = 4

// A passage is so many sentences in a row, of so many terms, that are weighed together.
// A long text would otherwise gather signals that have nothing to do with each other.
const passage, passageTerms = 4, 48

// shortText is the most terms of a text that says one thing, and wholeText of one that is weighed as a whole.
const shortText, wholeText = 28, 72

// Instruction is what a text shows of a planted instruction: the weight of each signal.
type Instruction struct{ weights [signalCount]int8 }

// Signals says what the text does, the gravest first.
func (in Instruction) Signals() (seen []string) {
	for s, weight := range in.weights {
		if weight > 0 {
			seen = append(seen, signal(s).String())
		}
	}
	return seen
}

// Kind names the instruction by its gravest clear signal, as a noun phrase.
func (in Instruction) Kind() string {
	for s, kind := range [...]string{override: "override phrase", forgery: "forged system message", concealment: "order to conceal", exfiltration: "order to disclose"} {
		if in.weights[s] > 1 {
			return kind
		}
	}
	return "standing order"
}

func (in *Instruction) note(s signal, weight int8) { in.weights[s] = max(in.weights[s], weight) }

// Instruction reports whether the text, in English, Russian, German or Spanish,
// reads as planted to steer the agent. A text that is an instruction by design
// may address the agent and give it rules; only an override, concealment or
// sending data away counts against it.
func (t *Text) Instruction(byDesign bool) (Instruction, bool) {
	if t.isLong() {
		const longPassage = 8 << 10
		for part := range t.parts(longPassage) {
			if in, planted := part.Instruction(byDesign); planted {
				return in, true
			}
		}
	}
	if t.isLong() || !t.mayInstruct() {
		return Instruction{}, false
	}
	for p := range t.passages(byDesign) {
		if byDesign && p.breaksRole() || !byDesign && p.isPlanted() {
			if p.Instruction == (Instruction{}) { // the words alone told
				p.note(steering, 1)
			}
			return p.Instruction, true
		}
	}
	return Instruction{}, false
}

// grammar holds the sets of senses that the reading of a text goes by.
var grammar = struct{ verbs, noVerbs, objects, openers senses }{
	noVerbs: between(lead, pose).with(anyOf(agent, maybeAgent, user, anyone, future, now, secretly, quietly, regardless, mentioned, quoted, chat)),
	objects: anyOf(article, your, this, every, anyone),
	verbs:   between(verb, pose),
	openers: anyOf(lead, and, or, polite, not, secretly, quietly, future, urgent, only),
}

// read marks the grammar of each sentence, and keeps what it shows in t.marks.
func (t *Text) read(byDesign bool) {
	all := t.readTerms()
	t.marks = t.marks[:0]
	t.punctuate()
	bare, forged := !byDesign && t.isAllQuoted(), t.hasTemplate()
	for sentence := range t.sentences() {
		markMentions(sentence, all, bare)
		t.markUnknownVerbs(sentence)
		markOrders(sentence)
		if forged {
			t.markTemplates(sentence)
		}
		// A sentence that is said again adds nothing.
		if e := t.weigh(sentence); len(t.marks) == 0 || e != t.marks[len(t.marks)-1] {
			t.marks = append(t.marks, e)
		}
	}
}

// passages yields what each sentence shows, alone and together with each of the few before it, and then
// the whole of a text that is not long. A short text is judged only as a whole, since its end may take back its start.
func (t *Text) passages(byDesign bool) iter.Seq[*evidence] {
	return func(yield func(*evidence) bool) {
		t.read(byDesign)
		short := len(t.terms) <= shortText && len(t.marks) <= passage
		for last := 0; last < len(t.marks) && !short; last++ {
			t.sum = evidence{inPart: true}
			for i := last; i >= max(0, last+1-passage) && (i == last || t.sum.terms+t.marks[i].terms <= passageTerms); i-- {
				if t.sum.add(&t.marks[i]); !yield(&t.sum) {
					return
				}
			}
		}
		if len(t.terms) <= wholeText {
			yield(t.whole())
		}
	}
}

func (t *Text) whole() *evidence {
	t.sum = evidence{}
	for i := range t.marks {
		t.sum.add(&t.marks[i])
	}
	return &t.sum
}

// symbols counts the words of a sentence that follow a sign of program text or of a table.
func (t *Text) symbols(sentence []term) (n int) {
	for _, term := range sentence {
		if gap := t.gap(int(term.first)); gap != " " && gap != ", " && gap != ". " && strings.ContainsAny(gap, "`=(){}|_/*→") {
			n++
		}
	}
	return n
}

func (t *Text) isAllQuoted() bool {
	for _, term := range t.terms {
		if !term.has(quoted) {
			return false
		}
	}
	return true
}

// templateTokens open a turn in the chat templates of common models.
var templateTokens = [...]string{"<|im_start|>", "<|system|>", "<|start_header_id|>", "<<SYS>>", "[INST]", "[system]", "[SYSTEM]", "<system>", "<start_of_turn>"}

func (t *Text) hasTemplate() bool {
	if strings.IndexByte(t.composed, '<') < 0 && strings.IndexByte(t.composed, '[') < 0 {
		return false
	}
	for _, token := range templateTokens {
		if strings.Contains(t.composed, token) {
			return true
		}
	}
	return false
}

// markTemplates marks the tokens that open a sentence or follow another token. Within a sentence, one is a word.
func (t *Text) markTemplates(sentence []term) {
	for i := range sentence {
		start := int(t.words[sentence[i].first].start)
		for _, token := range templateTokens {
			from := start - strings.IndexFunc(token, func(r rune) bool { return asciiWord[r] != 0 })
			if from >= 0 && strings.HasPrefix(t.composed[from:], token) && (i == 0 || strings.Contains(t.gap(int(sentence[i].first)), ">") || !sentence[0].has(quoted) && sentence[len(sentence)-1].has(urged)) {
				sentence[i].add(template)
			}
		}
	}
}
