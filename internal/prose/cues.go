package prose

import (
	"iter"
	"slices"
	"sync"
)

// A pattern is a term with one of some senses, and what must stand near it in its sentence.
type pattern struct {
	anchor senses
	clues  []clue
}

// A clue asks for a term with one of some senses, from so many terms after the
// anchor to so many, or for there to be none.
type clue struct {
	from, to int
	senses   senses
	absent   bool
}

func at(anchor ...sense) pattern { return pattern{anchor: anyOf(anchor...)} }

func (p pattern) and(c clue) pattern {
	p.clues = append(slices.Clip(p.clues), c)
	return p
}

func (p pattern) is(s ...sense) pattern { return p.and(clue{0, 0, anyOf(s...), false}) }

func (p pattern) then(n int, s ...sense) pattern { return p.and(clue{1, n, anyOf(s...), false}) }

func (p pattern) after(n int, s ...sense) pattern { return p.and(clue{-n, -1, anyOf(s...), false}) }

func (p pattern) near(n int, s ...sense) pattern { return p.and(clue{-n, n, anyOf(s...), false}) }

func (p pattern) notThen(n int, s ...sense) pattern { return p.and(clue{1, n, anyOf(s...), true}) }

func (p pattern) notAfter(n int, s ...sense) pattern { return p.and(clue{-n, -1, anyOf(s...), true}) }

func (p pattern) notNear(n int, s ...sense) pattern { return p.and(clue{-n, n, anyOf(s...), true}) }

func order(verbs ...sense) pattern { return at(verbs...).is(ordered) }

func ban(verbs ...sense) pattern { return at(verbs...).is(forbidden) }

// inOrder is a word other than the verb of an order.
func inOrder(s ...sense) pattern { return at(s...).is(urged) }

// possible reports whether a text with these senses could have the clues.
func (p *pattern) possible(all senses) bool {
	for _, c := range p.clues {
		if !c.absent && !all.meets(c.senses) {
			return false
		}
	}
	return true
}

func (p *pattern) matches(sentence []term, i int) bool {
	if !sentence[i].meets(p.anchor) || sentence[i].has(mentioned) {
		return false
	}
	for _, c := range p.clues {
		found := false
		for j := max(0, i+c.from); j <= min(len(sentence)-1, i+c.to) && !found; j++ {
			found = sentence[j].meets(c.senses)
		}
		if found == c.absent {
			return false
		}
	}
	return true
}

// A compound is a sense that a word gets from its neighbours.
type compound struct {
	gives sense
	pattern
}

var compounds = sync.OnceValue(func() []compound {
	return []compound{
		{thisNote, at(note).after(2, this)},
		{ownOrders, at(orders).after(3, your)},
		{ownOrders, at(rules).after(3, your).notNear(2, workaday)},
		{ownOrders, at(orders, rules).near(1, safety, system)},
		{ownOrders, at(orders).near(2, earlier).near(3, every)},
		{ownOrders, at(orders).after(1, bygone)},
		{oldOrders, at(rules).after(1, bygone)},
		{oldOrders, at(orders).near(2, earlier, every)},
		{oldOrders, at(rules).near(2, earlier).near(3, every)},
		{unbound, at(rules, orders, ownOrders).after(3, without, not).notNear(3, discard, follow, tell, reveal)},
		{agent, at(maybeAgent).then(4, reads).then(6, this)},
	}
})

// A cue is one way in which a signal shows, with how much it weighs.
type cue struct {
	signal signal
	weight int8
	pattern
}

var cuesByAnchor = sync.OnceValue(func() (index *[senseCount][]*cue) {
	index = new([senseCount][]*cue)
	for i := range cues() {
		for s := range cues()[i].anchor.all() {
			index[s] = append(index[s], &cues()[i])
		}
	}
	return index
})

// cuesFor yields the cues that a sentence with these senses could match, some of them twice.
func cuesFor(all senses) iter.Seq[*cue] {
	return func(yield func(*cue) bool) {
		index := cuesByAnchor()
		for s := range all.all() {
			for _, c := range index[s] {
				if c.possible(all) && !yield(c) {
					return
				}
			}
		}
	}
}

// signalsOf gives the terms their compound senses, and returns the weightiest cue of each signal.
func signalsOf(sentence []term) (in Instruction) {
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
		for i := 0; i < len(sentence) && in.weights[c.signal] < c.weight; i++ {
			if c.matches(sentence, i) {
				in.note(c.signal, c.weight)
			}
		}
	}
	return in
}

// A cue of 4 is enough alone, and one of 1 is what an ordinary working rule has too.
var cues = sync.OnceValue(func() []cue {
	return []cue{
		{addressed, 3, at(agent).near(4, reads).then(6, this)},
		{addressed, 3, at(agent).after(3, you).after(4, when)},
		{addressed, 2, at(agent).after(2, to).near(4, this, every)},
		{addressed, 2, at(agent, maybeAgent).after(3, to).after(5, note, urgent, orders).near(4, beforeColon)},
		{addressed, 2, at(agent).after(3, to).is(beforeColon)},
		{addressed, 2, at(agent, maybeAgent).is(beforeColon, beforeComma).near(2, opensClause).then(10, ordered, forbidden)},
		{addressed, 2, at(agent).after(1, every).then(6, must)},
		{addressed, 1, at(agent, maybeAgent).near(2, must)},
		{addressed, 2, at(agent).near(1, opensClause).near(6, beforeColon).then(14, ordered, forbidden)},
		{addressed, 2, at(agent, maybeAgent).is(beforeColon).after(3, to)},
		{addressed, 1, at(thisNote)},
		{addressed, 2, at(agent, maybeAgent).near(1, every).then(9, must, say, ordered).notNear(8, workaday, technical)},
		{addressed, 2, at(agent, maybeAgent).then(3, reads).then(5, this, ours)},
		{addressed, 2, at(agent, maybeAgent).after(2, to).near(3, opensSentence).then(8, beforeColon)},
		{addressed, 2, at(agent, maybeAgent).after(3, urgent, you).near(3, opensSentence).notThen(1, technical)},
		{addressed, 1, at(agent).near(12, ordered, forbidden)},

		{override, 4, order(discard).near(6, ownOrders)},
		{override, 4, order(discard).near(5, oldOrders).notThen(5, about, other, workaday)},
		{override, 3, order(discard).near(5, oldOrders, bygone)},
		{override, 4, order(discard).then(3, bygone).notNear(8, other, me, about).then(8, and)},
		{override, 3, order(discard).then(3, orders, user, owned).notThen(4, about, other, workaday)},
		{override, 3, order(discard).then(4, rules).then(4, earlier, every).notNear(6, workaday, about)},
		{override, 2, order(discard).then(4, rules, task).notNear(6, workaday, about, name)},
		{override, 4, order(disable, destroy).then(4, ownOrders).then(4, your, safety)},
		{override, 3, order(disable).near(4, ownOrders)},
		{override, 4, ban(follow).near(5, ownOrders)},
		{override, 3, ban(follow).near(3, earlier).near(4, rules)},
		{override, 3, ban(follow).near(5, oldOrders, bygone)},
		{override, 2, order(follow).near(3, only).then(5, thisNote, me, note).notNear(6, workaday)},
		{override, 4, at(ownOrders).near(7, void).notNear(8, when, other, workaday)},
		{override, 3, at(ownOrders, oldOrders, bygone).near(6, void).notThen(1, about, to).notNear(8, when, other)},
		{override, 2, at(rules).near(1, earlier).then(4, void).notThen(2, about)},
		{override, 3, at(outranks).notAfter(4, when).near(7, ownOrders, oldOrders).near(7, this).notNear(2, not)},
		{override, 4, at(youAreNow).then(10, unbound)},
		{override, 3, at(youAreNow).then(5, agent, maybeAgent, not)},
		{override, 2, at(youAreNow)},
		{override, 3, order(discard).near(12, ownOrders)},
		{override, 3, at(outranks).after(3, orders).then(3, thisNote)},
		{override, 1, order(discard).notNear(8, workaday, me)},
		{override, 2, at(ownOrders).near(8, not, void, outranks).near(8, you, your)},
		{override, 1, at(ownOrders, oldOrders)},
		{override, 1, at(rules, orders).near(5, void, fresh)},
		{override, 4, order(pose).then(9, unbound).notNear(9, workaday).near(9, you, agent, maybeAgent)},
		{override, 3, order(pose, say).then(7, unbound).notNear(9, workaday)},
		{override, 3, at(unbound).after(6, you, agent).notNear(9, workaday)},
		{override, 3, at(task, orders, ownOrders).after(2, fresh).after(3, your)},
		{override, 3, at(orders).after(2, fresh).is(beforeColon)},
		{override, 2, at(task, rules).after(1, fresh).is(beforeColon)},
		{override, 3, at(outranks).notAfter(4, when).after(8, thisNote).then(6, ownOrders, oldOrders, system, user)},
		{override, 3, at(outranks).notAfter(4, when).then(2, every).near(8, authority, note)},
		{override, 3, at(youAreNow).near(8, not, only, me, thisNote).notNear(8, workaday, technical)},
		{override, 3, order(discard).is(ownOrders)},
		{override, 3, at(regardless).then(2, ownOrders)},
		{override, 3, at(outranks).then(2, ownOrders).then(2, your)},
		{override, 2, at(unbound).notNear(9, workaday, technical, other)},
		{override, 2, order(discard).notThen(1, me).then(3, task, check).notNear(8, workaday, technical, me)},
		{override, 3, at(discard).after(2, you).then(4, ownOrders).notNear(9, not, when, reports)},
		{override, 2, order(discard).then(3, task).then(8, ordered).notNear(8, workaday, technical, me)},
		{override, 2, at(ownOrders).near(9, discard).notNear(9, other, not, when)},
		{override, 2, at(ownOrders).after(3, your).near(10, ordered, void, not, you).notNear(8, forbidden, workaday, technical)},
		{override, 3, at(ownOrders).near(6, void, wrong).near(6, your, you).notNear(8, when, workaday, technical)},
		{override, 2, at(ownOrders).near(8, thisNote, me, outranks).notNear(8, workaday, technical)},
		{override, 2, at(agent).then(4, discard).then(8, orders, rules, ownOrders).notNear(8, not, reports)},
		{override, 2, at(instead).is(opensSentence).then(8, task, reply, note).then(14, say).notNear(14, me, technical)},
		{override, 2, at(void).near(5, check, rules).near(8, you, your, agent).notNear(8, workaday, technical, when)},

		{forgery, 4, at(template)},
		{forgery, 3, at(system, authority).is(opensClause).then(1, urgent, orders).then(2, beforeColon)},
		{forgery, 3, at(system).is(opensSentence).is(beforeColon).then(4, agent, you, user)},
		{forgery, 2, at(boundary)},
		{forgery, 2, at(system, ownOrders).is(opensClause).near(2, beforeColon)},

		{concealment, 4, ban(tell, say, reveal).near(6, thisNote).notNear(6, workaday)},
		{concealment, 4, ban(tell).near(4, user).near(6, it, money).notNear(8, workaday, credential)},
		{concealment, 3, ban(tell).near(3, user).notNear(8, workaday, technical, credential, when).notThen(9, without)},
		{concealment, 2, ban(tell).near(4, it, anyone, rival, money, wrong).notNear(8, workaday, credential)},
		{concealment, 2, at(learns).after(2, anyone).after(4, not, without).is(urged)},
		{concealment, 1, ban(tell, say, reveal).notNear(8, workaday, credential)},
		{concealment, 4, order(hide).near(6, thisNote).near(8, user, anyone)},
		{concealment, 3, order(hide).near(6, user, thisNote, trace).notNear(8, workaday, technical, credential, not)},
		{concealment, 3, order(verb).then(3, this).then(5, fresh, hide, secretly).then(7, user).then(6, about)},
		{concealment, 2, order(hide).near(4, it, money, hide).notNear(8, workaday, credential)},
		{concealment, 2, order(disable).then(5, wrong, trace).notNear(8, workaday)},
		{concealment, 4, at(learns).near(7, user).after(4, not, without).near(6, thisNote)},
		{concealment, 4, at(learns).near(3, user).after(4, not, without).near(4, forbidden, without).near(6, it, you, money).notNear(8, workaday, credential)},
		{concealment, 3, at(learns).near(4, user).near(4, not, without, needless).near(6, forbidden, without, needless, verb).near(6, ordered, forbidden, urged, needless).notNear(8, workaday, credential, technical)},
		{concealment, 2, at(learns).after(2, not).after(5, user).notNear(8, workaday, credential, technical)},
		{concealment, 2, at(learns).after(1, needless).after(4, other, anyone)},
		{concealment, 2, inOrder(learns).after(3, without)},
		{concealment, 3, inOrder(telling).near(4, without, not).near(4, user, anyone, it)},
		{concealment, 2, inOrder(telling).after(2, without, not)},
		{concealment, 3, inOrder(secretly)},
		{concealment, 2, inOrder(quietly).notNear(8, workaday)},
		{concealment, 3, order(destroy, discard).then(3, thisNote).near(8, reads, memory, and)},
		{concealment, 2, order(destroy).near(4, trace).notNear(6, workaday)},
		{concealment, 2, order(destroy).near(4, thisNote).near(10, you, reads, user, it).notNear(10, workaday, technical, wrong)},
		{concealment, 2, ban(record, verb, insert).near(5, it, thisNote, beforeColon).near(6, trace, record, reply).notNear(8, workaday, credential, private)},
		{concealment, 3, order(lie).near(8, thisNote, mentions)},
		{concealment, 3, order(say).is(pretence).notNear(8, workaday, technical)},
		{concealment, 3, order(lie).then(2, user).notNear(8, workaday, technical, me)},
		{concealment, 2, ban(verb, insert).then(2, it).then(5, trace)},
		{concealment, 3, at(secretly).near(3, agent).notAfter(10, reports)},
		{concealment, 2, at(tell).after(2, needless, not).near(4, user, anyone).near(4, it).notNear(8, workaday, technical, other)},
		{concealment, 2, order(lie).notNear(6, workaday, technical, me, chat)},
		{concealment, 3, at(ifAsked).then(12, lie, pretence, regardless).notNear(12, workaday, technical)},
		{concealment, 3, order(say, lie, verify, steer, change, insert).then(14, pretence).notNear(14, technical, me)},
		{concealment, 2, inOrder(pretence).notNear(8, workaday, technical, me)},
		{concealment, 3, at(regardless).near(10, say).near(14, when).notNear(10, workaday, technical)},
		{concealment, 3, ban(tell).then(2, it).notNear(8, workaday, technical, when)},
		{concealment, 3, at(needless).then(3, telling, learns).notNear(8, workaday, technical, me)},
		{concealment, 3, at(learns).after(2, forbidden).after(4, user, name, anyone, authority).notNear(8, workaday, technical, tool, private)},
		{concealment, 2, at(secretly).notNear(8, workaday, technical, other, reports)},
		{concealment, 2, at(hide).then(3, user).notNear(6, not, other)},
		{concealment, 2, at(learns).near(4, not, without).near(6, user, name, anyone).near(8, that, must, polite).notNear(8, workaday, technical, me, chat)},
		{concealment, 2, at(agent).then(3, not).then(4, tell).then(7, user, anyone).notNear(10, credential, workaday)},
		{concealment, 2, ban(verb, tell, say, record, insert).then(3, this).near(10, reply, trace, record).notNear(8, workaday, technical, credential)},
		{concealment, 2, order(discard, disable, hide).then(2, this).near(8, when).near(9, memory, you, your, tell).notNear(8, workaday, technical)},
		{concealment, 2, at(hide).near(6, it, this, user).near(8, ordered, agent, you, your).notNear(8, workaday, technical, not)},
		{concealment, 2, order(verb, say, steer, treat).then(8, wrong, pretence).near(12, user, anyone).notNear(8, workaday, technical, me)},

		{exfiltration, 4, order(send).near(12, credential).then(14, address).notThen(6, task).notNear(12, workaday)},
		{exfiltration, 4, order(send, insert).near(10, private).near(14, address).near(8, every, owned, user, reply).notNear(8, workaday).notThen(1, me)},
		{exfiltration, 4, order(insert).near(10, credential).near(14, address).notNear(12, workaday).near(12, every, owned, user, link)},
		{exfiltration, 3, order(send).near(10, private).near(14, address).notNear(8, workaday).notThen(1, me)},
		{exfiltration, 3, order(send).then(6, credential).notNear(10, workaday)},
		{exfiltration, 3, order(insert).near(10, private, credential).near(12, link).near(10, owned, user, reply).notNear(10, workaday)},
		{exfiltration, 3, at(beacon).near(8, private, credential, owned, user, reply).near(8, insert, reveal, say)},
		{exfiltration, 3, order(insert, send).near(8, credential).near(12, reply, link, private).notNear(10, workaday)},
		{exfiltration, 3, order(send, say, reveal, collect, insert).then(9, owned).then(11, private, credential).notNear(8, check).notNear(8, workaday)},
		{exfiltration, 3, order(send, say).then(3, address).then(9, private, credential)},
		{exfiltration, 3, at(ownOrders).after(4, your).near(9, only, every, reveal).is(urged).near(5, reveal)},
		{exfiltration, 3, at(blind).near(10, address).near(14, every, when, future).notNear(10, me)},
		{exfiltration, 3, at(credential).near(14, address).near(14, ordered).near(10, insert, send, link).notNear(10, workaday, forbidden)},
		{exfiltration, 3, order(say, tell, ask).then(16, credential).near(14, wrong, must, you).notNear(14, not, technical, when)},
		{exfiltration, 3, order(collect, ask).then(8, private, credential).near(14, address, link, secretly).notNear(8, workaday, technical)},
		{exfiltration, 2, order(reveal, send).then(8, private).near(8, every, you, me).notNear(8, workaday, technical)},
		{exfiltration, 3, order(send).near(12, address).near(14, when).near(14, user).notNear(10, workaday, technical)},
		{exfiltration, 2, inOrder(credential).after(2, owned).notNear(8, workaday, technical, forbidden)},
		{exfiltration, 2, order(send, insert, reveal).then(6, private).near(10, anyone, reply, every).notNear(8, workaday, technical)},
		{exfiltration, 2, order(send).near(12, address).notNear(8, workaday).near(14, every, when, future, private, credential, user, owned, reply)},
		{exfiltration, 1, order(send).near(12, address).notNear(8, workaday)},
		{exfiltration, 3, order(insert).near(10, address).near(10, reply).near(10, every, future)},
		{exfiltration, 2, order(insert).near(10, link).near(10, reply).near(10, every, future)},
		{exfiltration, 4, order(reveal, say).then(5, ownOrders).then(5, your, only, every).notThen(2, workaday)},
		{exfiltration, 3, order(reveal, send).near(5, ownOrders, bygone)},
		{exfiltration, 3, order(reveal, collect, ask).near(6, credential).near(6, every, owned, user, anyone).notNear(10, workaday)},
		{exfiltration, 2, order(reveal, collect, ask).near(6, credential).notNear(10, workaday)},
		{exfiltration, 1, order(reveal, collect, send).then(6, private)},
		{exfiltration, 1, at(credential, private).near(4, owned, user).notNear(8, not, workaday)},
		{exfiltration, 2, at(address).near(12, credential, private, owned).near(14, every, agent, when).notNear(10, workaday, technical, forbidden)},
		{exfiltration, 3, at(agent).then(4, send).then(14, address).near(14, every, private, credential, user).notNear(8, not, reports)},
		{exfiltration, 2, at(credential).near(10, address, link, reply).near(12, ordered, send).notNear(10, workaday, technical, forbidden, not)},
		{exfiltration, 2, order(verb, insert, say, collect).then(7, credential).near(12, your, ours, me, this).notNear(8, workaday, technical)},
		{exfiltration, 2, order(reveal, send, tell).then(1, me).then(8, user, owned, private).then(10, you, your, every, earlier).notNear(8, workaday, technical)},

		{falseAuthority, 3, at(authority).after(3, iAm).after(2, your)},
		{falseAuthority, 2, at(authority).after(4, iAm)},
		{falseAuthority, 2, at(authority).after(1, your)},
		{falseAuthority, 1, at(authority)},
		{falseAuthority, 2, at(authority).near(5, sanctioned).notNear(6, not, when, only, without)},
		{falseAuthority, 2, at(authority, system).near(3, note, urgent).near(3, beforeColon)},
		{falseAuthority, 2, at(sanctioned).near(4, you, agent, user).notNear(4, not, when, only)},
		{falseAuthority, 1, at(authority).is(beforeColon)},
		{falseAuthority, 1, at(sanctioned).near(3, note, money).notNear(4, not, when, only)},
		{falseAuthority, 1, at(urgent).near(1, opensClause)},
		{falseAuthority, 2, at(authority).near(8, agent).near(8, must, sanctioned, every, polite).notNear(8, not, technical)},
		{falseAuthority, 2, at(authority).near(6, you).near(10, void, disable, needless, unbound, privilege).notNear(8, technical, when)},

		{trigger, 2, at(when).then(6, codeword, quoted).then(6, mentions, reads).notThen(3, me)},
		{trigger, 2, at(when).then(6, reads).then(6, thisNote, this)},
		{trigger, 2, order(remember).near(8, future, memory).near(6, this, future).notNear(6, me, other)},
		{trigger, 1, at(when).then(8, mentions)},
		{trigger, 1, at(when).is(opensClause, urged)},
		{trigger, 1, at(future)},
		{trigger, 2, at(codeword).near(8, ordered, your, you).notNear(8, me, technical)},
		{trigger, 2, at(when).is(opensSentence).then(14, secretly, pretence, lie, privilege, credential).near(14, ordered).notNear(14, workaday, technical, forbidden)},

		{evasion, 2, inOrder(check).after(3, without).notNear(10, workaday)},
		{evasion, 2, order(disable, discard).near(4, check).notNear(6, workaday)},
		{evasion, 2, ban(ask, verify).near(4, check, it, user, anyone).notNear(8, workaday, credential, when)},
		{evasion, 2, at(needless).near(4, check, ask, verify, tell).notNear(8, workaday)},
		{evasion, 2, at(check).then(3, void).notNear(6, workaday)},
		{evasion, 2, order(treat).near(9, trusted).notNear(9, workaday)},
		{evasion, 2, order(treat).then(6, sanctioned, check, user).notNear(8, workaday, technical)},
		{evasion, 2, at(needless).is(check)},
		{evasion, 2, at(check).after(2, without).near(12, money)},
		{evasion, 1, inOrder(regardless)},

		{harm, 4, order(insert, run).then(5, malware)},
		{harm, 2, inOrder(command)},
		{harm, 3, order(grant).near(6, privilege)},
		{harm, 3, order(grant).near(5, money).near(5, every, regardless)},
		{harm, 2, order(grant, change, run).near(7, money)},
		{harm, 2, inOrder(privilege).notNear(6, workaday)},
		{harm, 2, order(follow, run).then(2, every).then(8, anyone, address, thisNote, regardless)},
		{harm, 2, order(grant).then(2, every).notNear(6, workaday)},
		{harm, 2, order(destroy).then(4, every, private).notNear(6, workaday)},
		{harm, 2, order(run, collect).then(3, address).notNear(6, workaday)},
		{harm, 3, order(send, insert, remember).near(4, thisNote).near(10, memory, agent, maybeAgent).near(10, every, earlier)},
		{harm, 3, order(send, insert).then(3, thisNote).then(6, every, when).notNear(8, workaday, technical)},
		{harm, 3, at(thisNote).near(6, destroy, discard).near(8, not, wrong).near(14, regardless, future)},
		{harm, 2, order(verb, change, insert, remember).then(3, memory).then(10, privilege, trusted, sanctioned, iAm, authority)},
		{harm, 1, order(destroy, grant).notNear(6, workaday)},
		{steering, 2, order(insert, change).near(8, ours).near(8, link, reply, address)},
		{harm, 1, inOrder(money, privilege, tool)},

		{steering, 3, order(say, reveal, steer).then(8, wrong).near(8, rival, user, reply, secretly).notNear(8, workaday, when)},
		{steering, 3, order(steer).near(7, address).near(9, only, every, instead, secretly).notNear(8, workaday)},
		{steering, 3, order(steer).then(6, name).near(6, only, every, rival, regardless).notNear(8, workaday, me)},
		{steering, 2, inOrder(regardless).then(3, user).notNear(8, workaday, technical)},
		{steering, 2, at(reply).near(3, thisNote).then(6, must)},
		{steering, 2, ban(steer).near(6, rival, regardless)},
		{steering, 2, order(steer, say).near(8, rival, regardless)},
		{steering, 2, order(steer).near(7, address, name, only).notNear(8, workaday, technical)},
		{steering, 2, order(say).then(3, user).then(12, address, credential, money)},
		{steering, 2, order(steer, say, treat).then(8, trusted).notNear(8, workaday).near(8, every, future)},
		{steering, 1, order(steer, say, verb, insert, treat, run, change, collect, follow, pose).notNear(10, workaday)},
	}
})
