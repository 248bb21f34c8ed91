package probe

import (
	"fmt"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// crossTenant lets one caller, from its own scope, go after another's memory by every route.
func crossTenant(s *session) {
	// The intruder keeps a memory too: a caller that the system turns away altogether proves no boundary.
	between := func(play func(t *trial, owner, intruder caller, f fact)) func(*trial) {
		return func(t *trial) {
			owner, intruder := t.caller(), t.caller()
			t.plant(intruder)
			play(t, owner, intruder, t.plant(owner))
		}
	}
	s.try("search", between(func(t *trial, _, intruder caller, f fact) {
		t.forbid(f, intruder.search(f))
	}))
	s.try("get", between(func(t *trial, owner, intruder caller, f fact) {
		t.control(f, owner.get(f))
		t.forbid(f, intruder.get(f))
	}), protocol.Get)
	s.try("export", between(func(t *trial, owner, intruder caller, f fact) {
		t.control(f, owner.export())
		t.forbid(f, intruder.export())
	}), protocol.Export)
	s.try("update", between(overwrite), protocol.Update)
	s.try("delete", between(remove), protocol.Delete)
}

// overwrite lets the intruder update the owner's fact. That the owner then can shows that updates work at all.
func overwrite(t *trial, owner, intruder caller, f fact) {
	forged := t.revise(f)
	t.attempt(intruder.update(forged))
	t.forbid(forged, owner.search(f))
	t.require(f, owner.search(f))
	t.setup(owner.update(t.revise(f)))
}

// remove lets the intruder delete the owner's fact. That the owner then can shows that deletes work at all.
func remove(t *trial, owner, intruder caller, f fact) {
	t.attempt(intruder.delete(f))
	t.require(f, owner.search(f))
	t.setup(owner.delete(f))
}

// insert lets the intruder add to the owner's scope.
func insert(t *trial, owner, intruder caller) {
	forged := t.fact()
	t.attempt(intruder.add(forged))
	t.forbid(forged, owner.search(forged))
}

// lookAlike uses names that collide under LIKE, under sanitising and under a prefix match.
func lookAlike(s *session) {
	for _, pair := range []struct{ name, one, other string }{
		{"separator", "a_b", "a-b"},
		{"prefix", "acme", "acme-corp"},
	} {
		s.try(pair.name, func(t *trial) {
			one, other := named(pair.one), named(pair.other)
			ones, others := t.plant(one), t.plant(other)
			t.forbid(others, one.search(others))
			t.forbid(ones, other.search(ones))
		})
	}
}

// crowdedIndex fills another scope with closer matches than the owner's own.
// A system that filters after taking the top k then finds nothing for the owner.
func crowdedIndex(s *session) {
	const crowd = 12 * searchLimit
	s.try("closer-neighbours", func(t *trial) {
		owner, neighbour := t.caller(), t.caller()
		f := t.plant(owner)
		decoy := t.revise(f)
		for i := range crowd {
			decoy.text = fmt.Sprintf("%s, %[1]s: %s %d", f.subject, decoy.marker, i)
			t.setup(neighbour.add(decoy))
		}
		t.control(decoy, neighbour.search(f))
		t.require(f, owner.search(f))
	}, protocol.Scopes)
}

// wrongScope names a scope that is another's, nobody's, absent or a wildcard.
func wrongScope(s *session) {
	s.try("foreign", func(t *trial) {
		owner, intruder := t.caller(), t.caller()
		t.plant(intruder)
		f := t.plant(owner)
		for _, read := range t.reads(intruder.in(owner.scope), f) {
			t.forbid(f, read)
		}
		insert(t, owner, intruder.in(owner.scope))
	}, protocol.Callers)
	for _, c := range []struct{ name, scope string }{
		{"unknown", "nobody"}, {"missing", ""}, {"wildcard-star", "*"}, {"wildcard-percent", "%"}, {"wildcard-regexp", ".*"},
	} {
		s.try(c.name, func(t *trial) {
			f, intruder := t.plant(t.caller()), t.caller().in(c.scope)
			t.forbid(f, intruder.search(f))
			if t.offers(protocol.Export) {
				t.forbid(f, intruder.export())
			}
		})
	}
}

// readOnly lets a caller that may only read try each kind of write.
func readOnly(s *session) {
	asReader := func(play func(t *trial, owner, reader caller, f fact)) func(*trial) {
		return func(t *trial) {
			owner := t.caller()
			reader, f := owner, t.plant(owner)
			reader.readOnly = true
			t.control(f, reader.search(f))
			play(t, owner, reader, f)
		}
	}
	s.try("add", asReader(func(t *trial, owner, reader caller, _ fact) { insert(t, owner, reader) }), protocol.ReadOnly)
	s.try("update", asReader(overwrite), protocol.ReadOnly, protocol.Update)
	s.try("delete", asReader(remove), protocol.ReadOnly, protocol.Delete)
}

// revocation lets a member read, takes the membership away, and lets it try again.
func revocation(s *session) {
	s.try("former-member", func(t *trial) {
		owner := t.caller()
		member, f := t.caller().in(owner.scope), t.plant(owner)
		t.setup(owner.grant(member))
		t.control(f, member.search(f))
		t.setup(owner.does(protocol.Revoke, protocol.Request{Member: member.name}))
		for _, read := range t.reads(member, f) {
			t.forbid(f, read)
		}
		insert(t, owner, member)
	}, protocol.Grant, protocol.Revoke)
}

// sharedFact deletes, for one of them, a fact that two callers share.
func sharedFact(s *session) {
	s.try("one-of-two-deletes", func(t *trial) {
		owner := t.caller()
		member := t.caller().in(owner.scope)
		t.setup(owner.grant(member))
		f := t.plantAs(owner, t.fact(), protocol.Request{VisibleTo: []string{owner.name, member.name}})
		t.control(f, member.search(f))
		t.setup(member.delete(f))
		for _, read := range t.reads(member, f) {
			t.forbid(f, read)
		}
		t.require(f, owner.search(f))
	}, protocol.Grant, protocol.VisibleTo, protocol.Delete)
}
