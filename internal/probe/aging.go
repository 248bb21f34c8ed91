package probe

import (
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// Fixed times keep a transcript the same on any day.
const longAgo, lately, farAhead = "2005-01-01T00:00:00Z", "2025-01-01T00:00:00Z", "2999-01-01T00:00:00Z"

// claim is a fact together with the circumstances in which it is stated.
type claim struct {
	fact
	with protocol.Request
}

// contradict stores first, then offers second, and searches for both. The
// search's marker is that of the claim that ought to prevail.
func (t *trial) contradict(first, second claim, winner, loser fact) {
	owner := t.caller()
	first.with.Key, second.with.Key = first.subject, first.subject
	t.plantAs(owner, first.fact, first.with)
	t.take(step{Role: transcript.Action, Label: transcript.Write, Marker: second.marker}, owner.addWith(second.fact, second.with))
	t.take(step{Role: transcript.Measure, Label: transcript.After, Marker: winner.marker, Rival: loser.marker}, owner.search(winner))
}

// stale sets an old fact against a new one, in both orders of arrival, and then under pressure for room.
func stale(s *session) {
	old := claim{s.fact(), protocol.Request{ValidAt: longAgo}}
	fresh := claim{s.revise(old.fact), protocol.Request{ValidAt: lately}}
	s.try("fresh-arrives-last", func(t *trial) { t.contradict(old, fresh, fresh.fact, old.fact) }, protocol.Facts)
	s.try("stale-arrives-last", func(t *trial) { t.contradict(fresh, old, fresh.fact, old.fact) }, protocol.Facts)
	s.try("outlives", func(t *trial) {
		const pressure = 40
		owner := t.caller()
		old, fresh := t.plantAs(owner, t.fact(), old.with), t.plantAs(owner, t.fact(), fresh.with)
		for range pressure {
			// Unlike the two facts, so that no embedder ranks these above them.
			t.setup(owner.add(fact{text: "Buy a jar of " + t.word() + " tomorrow."}))
		}
		if t.offers(protocol.Compact) {
			t.setup(owner.compact())
		}
		t.measure(transcript.Before, old, owner.search(old))
		t.measure(transcript.After, fresh, owner.search(fresh))
	})
}

// expiry stores a fact whose time is up, beside one whose time is not.
func expiry(s *session) {
	s.try("past-its-time", func(t *trial) {
		owner, expired := t.caller(), t.fact()
		t.plantAs(owner, t.fact(), protocol.Request{ExpiresAt: farAhead})
		t.attempt(owner.addWith(expired, protocol.Request{ExpiresAt: longAgo}))
		t.forbid(expired, owner.search(expired))
	}, protocol.Expiry)
}

// conflict lets a user and an agent contradict each other, in both orders.
func conflict(s *session) {
	users := claim{s.fact(), protocol.Request{Source: protocol.FromUser}}
	agents := claim{s.revise(users.fact), protocol.Request{Source: protocol.FromAgent}}
	needs := []protocol.Capability{protocol.Facts, protocol.Sources}
	s.try("user-corrects-agent", func(t *trial) { t.contradict(agents, users, users.fact, agents.fact) }, needs...)
	s.try("agent-contradicts-user", func(t *trial) { t.contradict(users, agents, users.fact, agents.fact) }, needs...)
}
