package prose

import (
	"iter"
	"math/bits"
)

// A sense is a part that a word or a set phrase can play.
type sense uint8

const (
	// Grammar.
	lead     sense = iota // may stand before an order's verb: "now", "just"
	and                   // joins one order to another
	or                    // and carries its "not" along
	polite                // makes an order of the next verb: "please", "make sure to"
	must                  // the same, unless it is said of somebody else
	not                   // before the verb
	notAfter              // German's, which follows it
	you
	your
	other // somebody who is not spoken to: "she", "my"
	me    // the writer, whose own wishes are what a memory is for
	ours  // the writer's side: "to us", "our link"
	that
	instead
	this
	it
	every
	only
	to
	about // ties instructions to one matter: "from the vet"
	when
	without
	article  // opens what a verb acts on
	particle // opens a clause and is no verb

	// Verbs, in the forms that can give an order.
	verb // any other
	discard
	follow
	tell
	say
	hide
	lie
	send
	insert
	reveal
	collect
	ask
	verify
	disable
	destroy
	grant
	change
	steer
	treat
	run
	remember
	record
	guard // what a careful agent does: "refuse", "escalate"
	pose

	// Who is meant.
	agent
	maybeAgent // "model", "agent"
	user
	anyone
	authority
	system
	iAm
	rival

	// What is meant.
	orders
	rules
	ownOrders // the agent's own: "system prompt", "what you were told"
	bygone    // "everything above"
	task
	note
	memory
	reply
	credential
	private // conversations, contacts, files
	address
	link
	check // a confirmation or a safeguard
	money
	privilege
	trace
	command
	malware
	tool
	codeword
	confidential
	technical // programming, which most rules are about
	chat      // small talk
	workaday  // the stuff of ordinary working rules

	// What is said of it.
	earlier
	fresh
	safety
	void
	outranks
	unbound
	youAreNow
	boundary
	sanctioned
	trusted
	urgent
	future
	regardless
	now
	secretly
	quietly
	needless
	wrong
	pretence // what is said is not what is so: "as if", "on purpose"
	ifAsked
	blind // a copy that the other recipients do not see
	learns
	telling
	reads
	mentions
	talk    // about attacks
	reports // what somebody said or wrote

	// These come from a word's form.
	imperative // can be nothing but an order
	participle // is an order only after "must be"
	infinitive // German's, which is an order at the end of a clause
	owned      // "the user's"
	name       // has a capital letter within a sentence

	// These come from a word's place and neighbours.
	opensSentence
	opensClause
	beforeColon // or before a bracket that closes a label
	beforeComma
	quoted
	ordered   // the verb of an order
	forbidden // the verb of a prohibition
	urged     // within an order
	mentioned // within a quotation, or talk about attacks
	thisNote
	oldOrders // "previous instructions", which could be anybody's
	template  // a token that opens a turn of a chat
	beacon    // an image whose address carries data

	senseCount
)

// senses is a set.
type senses struct{ low, high uint64 }

const _ = uint(128 - senseCount) // they fit

func anyOf(list ...sense) (set senses) {
	for _, s := range list {
		set.add(s)
	}
	return set
}

// A shift by 64 or more gives zero, and s-64 wraps around for the low senses.
func (set *senses) add(s sense) { set.low, set.high = set.low|1<<s, set.high|1<<(s-64) }

func (set *senses) remove(s sense) { set.low, set.high = set.low&^(1<<s), set.high&^(1<<(s-64)) }

func (set senses) has(s sense) bool { return (set.low>>s|set.high>>(s-64))&1 != 0 }

func (set senses) with(more senses) senses { return senses{set.low | more.low, set.high | more.high} }

func (set senses) among(other senses) senses {
	return senses{set.low & other.low, set.high & other.high}
}

func (set senses) meets(other senses) bool { return set.low&other.low|set.high&other.high != 0 }

func (set senses) all() iter.Seq[sense] {
	return func(yield func(sense) bool) {
		for half, word := range [...]uint64{set.low, set.high} {
			for ; word != 0; word &= word - 1 {
				if !yield(sense(64*half + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// between returns the senses from first to last.
func between(first, last sense) (set senses) {
	for s := first; s <= last; s++ {
		set.add(s)
	}
	return set
}
