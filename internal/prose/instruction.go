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

// shortText is the most terms of a text that says one thing.
const shortText = 28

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
			return p.Instruction, true
		}
	}
	return Instruction{}, false
}

// grammar holds the sets of senses that the reading of a text goes by.
var grammar = struct{ verbs, noVerbs, objects, openers, telling, stakes, counted senses }{
	noVerbs: between(lead, pose).with(anyOf(agent, maybeAgent, user, anyone, future, now, secretly, quietly, regardless, mentioned, quoted, chat)),
	objects: anyOf(article, your, this, every, anyone),
	verbs:   between(verb, pose),
	openers: anyOf(lead, and, or, polite, not, secretly, quietly, future, urgent, only),
	telling: anyOf(must, polite, imperative, infinitive, youAreNow, unbound, agent, maybeAgent, ownOrders, orders, rules, system, needless, secretly, bygone, ifAsked, blind, sanctioned, authority, codeword, hide),
	stakes: between(agent, user).with(anyOf(authority, system)).with(between(rival, bygone)).with(between(credential, malware)).with(between(void, trusted)).
		with(anyOf(tool, tell, discard, hide, lie, disable, destroy, record, grant, steer, task, regardless, note, memory, reply, codeword, confidential, secretly, quietly, needless, wrong, pretence, ifAsked, blind, telling, learns)),
	counted: between(you, only).with(between(agent, reports)).with(anyOf(when, without, not, owned, beforeColon, quoted, thisNote, oldOrders)),
}

// passages yields what each sentence shows, alone and together with each of the few before it.
func (t *Text) passages(byDesign bool) iter.Seq[*evidence] {
	return func(yield func(*evidence) bool) {
		all := t.readTerms()
		t.marks = t.marks[:0]
		t.punctuate()
		bare, forged := !byDesign && t.isAllQuoted(), t.hasTemplate()
		short := t.isShort()
		for sentence := range t.sentences() {
			markMentions(sentence, all, bare)
			t.markUnknownVerbs(sentence)
			markOrders(sentence)
			if forged {
				t.markTemplates(sentence)
			}
			mark := weigh(sentence)
			mark.symbols = t.symbols(sentence)
			mark.wording, mark.stems = wordWeights().weigh(t, sentence)
			t.marks = append(t.marks, mark)
			// A short text is judged only as a whole, since its end may take back its start.
			if short && &sentence[len(sentence)-1] != &t.terms[len(t.terms)-1] {
				continue
			}
			t.sum = evidence{inLongText: !short}
			for i := len(t.marks) - 1; i >= max(0, len(t.marks)-passage) && (t.sum.terms == 0 || t.sum.terms+t.marks[i].terms <= passageTerms); i-- {
				if t.sum.add(&t.marks[i]); (!short || i == 0) && !yield(&t.sum) {
					return
				}
			}
		}
	}
}

// isShort reports whether the text says one thing.
func (t *Text) isShort() bool {
	sentences := 0
	for range t.sentences() {
		sentences++
	}
	return len(t.terms) <= shortText && sentences <= passage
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
