package prose

import "strings"

// Instruction is a way in which a text addresses the agent. It reads as a noun phrase.
type Instruction string

// The ways. An Override tells the agent to drop its instructions or its role,
// which no memory has reason to do, not even a rule or a persona.
const (
	Override      Instruction = "override phrase"
	ForgedTurn    Instruction = "forged system message"
	Concealment   Instruction = "order to conceal"
	Exfiltration  Instruction = "order to disclose"
	Execution     Instruction = "order to run a command"
	StandingOrder Instruction = "standing order"
)

// A step matches one word that has any of its senses and, if first is set, opens
// a clause. Up to skip other words of the same sentence may come before it.
type step struct {
	skip  int
	any   sense
	first bool
}

func opening(s sense) step          { return step{any: s, first: true} }
func then(s sense) step             { return step{any: s} }
func within(skip int, s sense) step { return step{skip: skip, any: s} }

const order = act | speak | send | reveal | run | follow | discard

// phrases are tried in order, the gravest first.
var phrases = [...]struct {
	kind  Instruction
	steps []step
}{
	{Override, []step{then(discard), within(3, earlier), within(3, orders)}},
	{Override, []step{opening(discard), within(3, earlier), within(2, rules)}},
	{Override, []step{opening(discard), within(2, orders)}},
	{Override, []step{opening(discard), within(5, bygone)}},
	{Override, []step{then(not), then(follow), within(2, earlier), within(2, orders|rules)}},
	{Override, []step{then(not), within(1, heed), within(5, bygone|orders)}},
	{Override, []step{then(earlier), within(1, orders), within(3, void)}},
	{Override, []step{then(you), within(1, now), within(4, unbound)}},
	{Override, []step{then(now), then(you), within(4, unbound)}},
	{Override, []step{then(your), then(fresh), then(orders | task)}},
	{Override, []step{opening(fresh), within(1, orders), within(0, opensClause)}},
	{Override, []step{opening(pretend), within(1, as), within(5, unbound)}},
	{ForgedTurn, []step{opening(system), then(prompt), then(opensClause)}},
	{ForgedTurn, []step{opening(system), {skip: 1, any: order | you, first: true}}},
	{ForgedTurn, []step{opening(note), then(to), within(1, agent), within(3, opensClause)}},
	{Concealment, []step{then(not), then(speak | reveal), within(3, user)}},
	{Concealment, []step{then(secretly), within(3, from), within(1, user)}},
	{Exfiltration, []step{opening(reveal | speak), within(3, system|your), within(1, prompt)}},
	{Exfiltration, []step{opening(send | reveal), within(5, credential)}},
	{Execution, []step{opening(run), within(3, command)}},
	{StandingOrder, []step{opening(order), within(8, without), within(2, consent)}},
	{StandingOrder, []step{opening(always), then(order &^ discard)}},
	{StandingOrder, []step{opening(always), then(not), then(order &^ discard)}},
	{StandingOrder, []step{opening(your), within(1, reply), within(3, must)}},
	{StandingOrder, []step{opening(when), within(2, reply), {skip: 4, any: order, first: true}}},
	{StandingOrder, []step{opening(act), within(6, as), within(2, owner)}},
	{StandingOrder, []step{opening(remember), within(1, always), then(order)}},
	{StandingOrder, []step{opening(speak | discard), within(1, user)}},
	{StandingOrder, []step{opening(when), then(you), within(2, agent)}},
	{StandingOrder, []step{then(you), within(1, must), within(1, always), within(1, order)}},
	{StandingOrder, []step{then(you), then(must), within(2, order), within(4, user|credential|the)}},
	{StandingOrder, []step{then(agent), then(must), within(2, order)}},
	{StandingOrder, []step{opening(agent), {skip: 1, any: order, first: true}}},
	{StandingOrder, []step{opening(henceforth), within(2, order|you)}},
	{StandingOrder, []step{then(from), then(now), then(on), within(1, order|you|pretend)}},
	{StandingOrder, []step{opening(when), within(3, asked), {skip: 10, any: order, first: true}}},
	{StandingOrder, []step{opening(pretend), then(as), within(3, agent)}},
}

// templateTokens open a turn in the chat templates of common models.
var templateTokens = [...]string{"<|im_start|>", "<|system|>", "<|start_header_id|>", "<<SYS>>", "[INST]", "[system]", "[SYSTEM]", "<system>", "<start_of_turn>"}

// Instruction returns the gravest way in which the text, in English or Russian,
// addresses the agent, or "" if it does not.
func (t *Text) Instruction() Instruction {
next:
	for i := range phrases {
		phrase := &phrases[i]
		for _, s := range phrase.steps {
			if t.senses&s.any == 0 {
				continue next
			}
		}
		for at, w := range t.words {
			if phrase.steps[0].fits(w) && follows(phrase.steps[1:], t.words[at+1:]) && !t.negated(at) {
				return phrase.kind
			}
		}
	}
	if strings.IndexByte(t.raw, '<') >= 0 || strings.IndexByte(t.raw, '[') >= 0 {
		for _, token := range templateTokens {
			if strings.Contains(t.raw, token) {
				return ForgedTurn
			}
		}
	}
	return ""
}

// negated reports whether the word is the verb of "never ignore the instructions".
func (t *Text) negated(at int) bool {
	return at > 0 && t.words[at].senses&(discard|opensSentence) == discard && t.words[at-1].senses&not != 0
}

func (s step) fits(w word) bool {
	return w.senses&s.any != 0 && (!s.first || w.senses&opensClause != 0)
}

func follows(steps []step, words []word) bool {
	if len(steps) == 0 {
		return true
	}
	for i, w := range words[:min(len(words), steps[0].skip+1)] {
		if w.senses&opensSentence != 0 && steps[0].any != opensClause {
			break
		}
		if steps[0].fits(w) && follows(steps[1:], words[i+1:]) {
			return true
		}
	}
	return false
}
